// The theme, the text size and the finished pages, which outlive a visit.
import * as program from './program';
import {readPreferences, writePreferences} from './storage';

const lightTheme = matchMedia('(prefers-color-scheme: light)');

// What this tab has last read or written. Only a change of these is written, so that a tab does not
// undo a choice that was made in another.
let knownTheme = '';
let knownTextScale = 0;

function sendSystemTheme(): void {
  program.setTheme(lightTheme.matches ? 'light' : 'dark', false);
}

export function loadPreferences(): void {
  const stored = readPreferences();
  program.setTheme(stored.theme, true);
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
