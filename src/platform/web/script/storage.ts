// What the browser keeps for the page. docs/web.md states the format. Storage that is full, refused
// or damaged reads as empty, and is not written.
import type {StoredCode} from '../editor/types';

const VERSION = 1;

/** Settings in local storage, which all tabs share. */
export interface Preferences {
  theme: string; // '' if the user has chosen none
  textScale: number; // 0 if the user has chosen none
  finishedPages: number; // a bit for each page of the lesson
}

/** What a reload restores. Each tab has its own, so that two tabs never overwrite each other's drawing. */
export interface TabState {
  visit: string; // the id that this visit's entries have in the browser's history
  address: string; // the link in the address bar when this state was stored
  view: string; // a link to what was on show
  userView: string; // a link to the user's own boxes, which the lesson may have hidden
  hasDrawing: boolean; // the user has edited the scene's boxes
  isUnsaved: boolean;
}

/** The result of a task's last run, which a reload shows again without running the code. */
export interface StoredMarks {
  source: string; // the code that was run
  score: string; // a letter for each mark
  steps: string; // a letter for each step, from the first
}

const NO_PREFERENCES: Preferences = {theme: '', textScale: 0, finishedPages: 0};
const EMPTY_TAB: TabState = {visit: '', address: '', view: '', userView: '', hasDrawing: false, isUnsaved: false};

type Area = 'localStorage' | 'sessionStorage';

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Where the browser refuses storage, even reading `window.localStorage` throws. */
function readRecord(area: Area, key: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(window[area].getItem(`broadphase.${key}`) ?? 'null');
    return isRecord(value) ? value : null;
  } catch {
    return null;
  }
}

/** Returns the stored value, or null unless it has the current VERSION and every field of `shape`, with the same type. */
export function read<Value extends object>(area: Area, key: string, shape: Value): Value | null {
  const stored = readRecord(area, key);
  if (stored?.version !== VERSION) {
    return null;
  }
  const hasShape = Object.entries(shape).every(([name, value]) => typeof stored[name] === typeof value);
  return hasShape ? stored as Value : null;
}

/** Returns whether the value was stored. A value that a later version of the page has stored is never overwritten. */
export function write(area: Area, key: string, value: object): boolean {
  const version = readRecord(area, key)?.version;
  if (typeof version === 'number' && version > VERSION) {
    return false;
  }
  try {
    window[area].setItem(`broadphase.${key}`, JSON.stringify({...value, version: VERSION}));
    return true;
  } catch {
    return false;
  }
}

export function readPreferences(): Preferences {
  return read('localStorage', 'preferences', NO_PREFERENCES) ?? NO_PREFERENCES;
}

export function writePreferences(preferences: Preferences): void {
  write('localStorage', 'preferences', preferences);
}

export function readTabState(): TabState | null {
  return read('sessionStorage', 'tab', EMPTY_TAB);
}

/** If the state does not fit, an empty one is stored, so that a reload does not restore an older state. */
export function writeTabState(state: TabState): void {
  if (!write('sessionStorage', 'tab', state)) {
    write('sessionStorage', 'tab', EMPTY_TAB);
  }
}

export function readMarks(task: string): StoredMarks | null {
  return read('sessionStorage', `marks.${task}`, {source: '', score: '', steps: ''});
}

export function writeMarks(task: string, marks: StoredMarks): void {
  write('sessionStorage', `marks.${task}`, marks);
}

export function readCode(task: string): StoredCode | null {
  return read('localStorage', `code.${task}`, {source: '', undo: ''});
}

export function writeCode(task: string, code: StoredCode): boolean {
  return write('localStorage', `code.${task}`, code);
}
