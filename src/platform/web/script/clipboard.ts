// Copy link, and Copy as a figure. `link` is what follows the # of an address.
import {addressOf} from './address';
import * as program from './program';

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    program.notify(`The ${what} is copied.`);
  } catch {
    program.notifyOfError(`The browser did not let the ${what} be copied.`);
  }
}

export function copyLink(link: string): void {
  void copy(addressOf(link), 'link');
}

export function copyFigure(link: string): void {
  const frame = document.createElement('iframe');
  frame.src = addressOf(link);
  void copy(frame.outerHTML, 'figure');
}

export function openInFull(link: string): void {
  window.open(addressOf(link));
}
