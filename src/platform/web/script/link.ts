// The part of the address after #. Reading it gives a command line; view_link.c makes a new one.
import {OPENED_FOLDER} from './files';
import * as program from './program';

const OPTIONS = ['method', 'versus', 'scene', 'boxes', 'box-size', 'seed', 'grid', 'capacity', 'max-depth',
                 'axis', 'kernel', 'lesson', 'theme', 'text-scale'];
const FLAGS = ['paused', 'strict', 'no-overlay', 'no-timings'];
const KNOWN_NAMES = [...OPTIONS, ...FLAGS];

const LINKED_FILE = OPENED_FOLDER + 'link.csv';
const MAX_SHOWN_NAME = 40;

export function readLink(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** A link's boxes are written to a file, which the command line names. */
export function toCommandLine(link: URLSearchParams): {words: string[]} | {error: string} {
  const words = [];
  for (const [name, value] of link) {
    if (name === 'file') {
      FS.writeFile(LINKED_FILE, value);
      words.push(LINKED_FILE);
    } else if (FLAGS.includes(name) && value === '') {
      words.push(`--${name}`);
    } else if (KNOWN_NAMES.includes(name)) {
      words.push(`--${name}=${value}`);
    } else {
      return {error: `there is no option "${name.slice(0, MAX_SHOWN_NAME)}"; choose from ${KNOWN_NAMES.join(', ')}`};
    }
  }
  return {words};
}

/** Takes from the C program's error what a link does not have: its name, dashes and folder. */
export function rewordForLink(error: string): string {
  return error.replace(new RegExp(`^broadphase: (--|${OPENED_FOLDER})?`), '');
}

let newLink = new URLSearchParams();

export function beginLink(): void {
  newLink = new URLSearchParams();
}

/** A flag has an empty value. A later value replaces an earlier one of the same name. */
export function addToLink(name: string, value: string): void {
  newLink.set(name, value);
}

/** It is shorter and easier to read with no = after a flag, and with plain commas. */
function toText(link: URLSearchParams): string {
  const parts = link.toString().split('&');
  const shortParts = parts.map(part => part.replace(/=$/, ''));
  return shortParts.join('&').replaceAll('%2C', ',');
}

/** Puts the new link in the address bar and on the clipboard. `note` ends the message that says so. */
export async function copyLink(note: string): Promise<void> {
  history.replaceState(null, '', '#' + toText(newLink));
  try {
    await navigator.clipboard.writeText(location.href);
    program.notify('The link is copied.' + note);
  } catch {
    program.notify('The link is in the address bar; copy it from there.' + note);
  }
}
