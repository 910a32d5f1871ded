// Copy link, Copy as a figure, and Open in full. `link` is what follows the # of an address.
import {addressOf} from './address';
import {offerText} from './dialog';
import * as program from './program';

const PAGE_NAME = 'broadphase.html';

/**
 * The style of a figure's iframe. It has a minimum height because in a narrow column the demo stacks its parts
 * vertically. The border's colour suits both light and dark pages.
 */
const FIGURE_STYLE = 'display: block; box-sizing: border-box; width: 100%; height: auto; aspect-ratio: 16 / 10; ' +
                     'min-height: 440px; max-height: 600px; border: 1px solid #7f8aa566; border-radius: 8px';

const isHosted = ['http:', 'https:'].includes(location.protocol);
const isOnDisk = location.protocol === 'file:';

/** False in a frame that is made from `srcdoc`, for example. */
const hasAddress = isHosted || isOnDisk;

async function copy(text: string, what: string, remark = ''): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    offerText(`Copy the ${what}`, `The browser did not let this page use the clipboard, so copy the text below.${remark}`,
              text);
    return;
  }
  program.notify(`The ${what} is copied.${remark}`);
}

function offerEndOfLink(title: string, link: string): void {
  offerText(title, `This copy of the demo has no address of its own. To open this view, put the text below after the address of ${PAGE_NAME}.`,
            `#${link}`);
}

export function copyLink(link: string): void {
  if (hasAddress) {
    const remark = isOnDisk ? ' It names a file on this computer, so host the page to share it.' : '';
    void copy(addressOf(link), 'link', remark);
  } else {
    offerEndOfLink('Copy the link', link);
  }
}

/** A figure needs a title for screen readers, which list a page's frames by their titles. */
function titleOfFigure(link: string): string {
  const fields = new URLSearchParams(link);
  const subjects = ['method', 'versus', 'tool'].flatMap(name => fields.getAll(name));
  return ['Live figure of collision detection', ...subjects].join(', ');
}

/** The browser writes the HTML, so that no text of the link can become markup. */
function htmlOfFigure(address: string, link: string): string {
  const frame = document.createElement('iframe');
  const attributes = {
    src: address,
    title: titleOfFigure(link),
    width: '720', // for a site that removes styles
    height: '450',
    style: FIGURE_STYLE,
    loading: 'lazy',
    allow: 'clipboard-write',
  };
  for (const [name, value] of Object.entries(attributes)) {
    frame.setAttribute(name, value);
  }
  return frame.outerHTML;
}

export function copyFigure(link: string): void {
  if (isHosted) {
    void copy(htmlOfFigure(addressOf(link), link), 'figure', ' Paste it into the HTML of your page.');
    return;
  }
  const cause = isOnDisk ? 'is a file on this computer' : 'has no address of its own';
  offerText('Host the page first',
            `This copy of the demo ${cause}, so a site cannot show it. Put ${PAGE_NAME} on your site, ` +
            'and paste this into a page in the same folder.',
            htmlOfFigure(`${PAGE_NAME}#${link}`, link));
}

/** Returns whether a tab opened. In a sandbox, window.open returns null in some browsers and throws in others. */
function openTab(address: string): boolean {
  try {
    return window.open(address, '_blank') !== null;
  } catch {
    return false;
  }
}

/** Under some hosts' policies window.open returns null although a tab has opened, so the dialog says "if". */
export function openTabOrOffer(title: string, address: string): void {
  if (!openTab(address)) {
    offerText(title,
              'If no tab has opened, paste this link into a new one. A frame in a sandbox needs allow-popups to open it for you.',
              address);
  }
}

export function openInFull(link: string): void {
  if (hasAddress) {
    openTabOrOffer('Open in full', addressOf(link));
  } else {
    offerEndOfLink('Open in full', link);
  }
}
