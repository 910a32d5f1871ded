// From the browser's key events to the C program's names for keys.
import {dialog} from './elements';
import * as program from './program';

/** These are matched by the character typed, because each layout puts them on different keys, some with Shift or AltGr. */
const SHORTCUT_SYMBOLS = ['[', ']', '+', '-', '='];

const DIGIT_CODE = /^Digit\d$/;
const LETTER_CODE = /^Key[A-Z]$/;
const PRINTABLE_ASCII = /^[ -~]+$/;

/** The code of the key that was last pressed, if the demo took it. */
let takenKey: string | null = null;

/**
 * The demo ignores keys with Alt (such as Alt+Left, for Back), characters that are typed with AltGr, and Tab, which moves
 * the focus through the elements of mirror.ts.
 */
function isForBrowser(event: KeyboardEvent): boolean {
  if (SHORTCUT_SYMBOLS.includes(event.key)) {
    return false;
  }
  return event.altKey || event.key === '@' || event.key === 'Tab';
}

function nameWithoutCtrl(event: KeyboardEvent): string {
  if (SHORTCUT_SYMBOLS.includes(event.key)) {
    return event.key;
  }
  // The top row has the digits on any layout, though on some they need Shift.
  if (DIGIT_CODE.test(event.code)) {
    return event.code.replace('Digit', '');
  }
  // On a layout with no Latin letters, a key is named by what a US keyboard has in its place.
  if (LETTER_CODE.test(event.code) && !PRINTABLE_ASCII.test(event.key)) {
    return event.code.replace('Key', '');
  }
  if (event.key === ' ') {
    return 'Space';
  }
  return event.key.replace('Arrow', '');
}

function nameOf(event: KeyboardEvent): string {
  const name = nameWithoutCtrl(event);
  const hasCtrl = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!hasCtrl) {
    const isShiftArrow = event.shiftKey && event.key.startsWith('Arrow');
    return isShiftArrow ? `Shift+${name}` : name;
  }
  if (!event.shiftKey) {
    return `Ctrl+${name}`;
  }
  // Ctrl+Shift+Z is redo, as Ctrl+Y is. No other command has both Ctrl and Shift, so any other key gets a name that
  // matches no command.
  return name.toUpperCase() === 'Z' ? 'Ctrl+Y' : 'Ctrl+Shift';
}

/** A key that the demo has no use for, such as F5 or Ctrl+L, is left to the browser. */
function onKeyDown(event: KeyboardEvent): void {
  if (dialog.open || isForBrowser(event)) {
    return;
  }
  if (program.pressKey(nameOf(event), event.repeat)) {
    takenKey = event.code;
  } else if (!event.repeat) {
    takenKey = null;
  }
  // If the demo took a key's first press, keep its repeats from the browser too, even though most commands ignore them.
  // Otherwise holding Ctrl+S would open the browser's own Save dialog.
  if (event.code === takenKey) {
    event.preventDefault();
  }
}

/** Some browsers click a focused button when Space is released, even though the demo took its press. */
function onKeyUp(event: KeyboardEvent): void {
  if (event.code === takenKey) {
    event.preventDefault();
  }
}

export function listenToKeys(): void {
  addEventListener('keyup', onKeyUp);
  addEventListener('keydown', onKeyDown);
}
