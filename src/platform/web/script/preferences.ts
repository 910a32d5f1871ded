// The theme, the text size and the finished pages, which outlive a visit, and the settings of the user's device.
import * as program from './program';
import {readPreferences, writePreferences} from './storage';

const lightTheme = matchMedia('(prefers-color-scheme: light)');
const touchScreen = matchMedia('(pointer: coarse)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

// The theme and text scale that this tab last read or wrote. Each is stored again only when it changes in this tab, so
// that this tab does not undo a choice made in another.
let knownTheme = '';
let knownTextScale = 0;

function sendSystemTheme(): void {
  program.setTheme(lightTheme.matches ? 'light' : 'dark', {isUsersChoice: false});
}

export function followDevice(): void {
  const sendPointer = (): void => {
    program.setPrefersTouch(touchScreen.matches);
  };
  const sendMotion = (): void => {
    program.setPrefersReducedMotion(reducedMotion.matches);
  };
  sendPointer();
  sendMotion();
  touchScreen.addEventListener('change', sendPointer);
  reducedMotion.addEventListener('change', sendMotion);
}

export function loadPreferences(): void {
  const stored = readPreferences();
  program.setTheme(stored.theme, {isUsersChoice: true});
  program.setTextScale(stored.textScale);
  program.addFinishedPages(stored.finishedPages);
  knownTheme = program.chosenTheme();
  knownTextScale = program.chosenTextScale();
  sendSystemTheme();
  lightTheme.addEventListener('change', sendSystemTheme);
}

export function savePreferences(): void {
  const stored = readPreferences();
  const updated = {...stored, finishedPages: stored.finishedPages | program.finishedPages()};
  const theme = program.chosenTheme();
  const textScale = program.chosenTextScale();
  if (theme !== '' && theme !== knownTheme) {
    updated.theme = theme;
  }
  if (textScale !== 0 && textScale !== knownTextScale) {
    updated.textScale = textScale;
  }
  knownTheme = theme;
  knownTextScale = textScale;
  if (JSON.stringify(updated) !== JSON.stringify(stored)) {
    writePreferences(updated);
  }
}
