// Has a screen reader say results, hints and errors, by writing them into the page's two live regions.
import {alertRegion, statusRegion} from './elements';
import type {Announcement} from './reading';

/** The text of each topic at the last call of `announce`, or null before its first call. */
let lastTexts: Map<string, string> | null = null;

function isNews({topic, text, isError}: Announcement, followsAction: boolean): boolean {
  if (lastTexts === null) {
    return isError; // a screen reader reads a newly opened page by itself
  }
  if (!lastTexts.has(topic)) {
    return true;
  }
  return followsAction && lastTexts.get(topic) !== text;
}

/** Each text gets a new element, so that it is said even if the region last held the same words. */
function say(region: HTMLElement, news: Announcement[]): void {
  if (news.length === 0) {
    return;
  }
  const texts = new Set(news.map(each => each.text));
  const paragraphs = [...texts].map(text => {
    const paragraph = document.createElement('p');
    paragraph.textContent = text;
    return paragraph;
  });
  region.replaceChildren(...paragraphs);
}

/** Removes text that is no longer true, so that someone who reads down the page does not find it. */
function removeOutdated(region: HTMLElement, current: Announcement[]): void {
  for (const paragraph of [...region.children]) {
    if (!current.some(each => each.text === paragraph.textContent)) {
      paragraph.remove();
    }
  }
}

/** `current` is all that the screen offers to announce. See ui_announce in src/ui/passages.h. */
export function announce(current: Announcement[], followsAction: boolean): void {
  const news = current.filter(each => isNews(each, followsAction));
  if (followsAction) {
    removeOutdated(statusRegion, current);
    removeOutdated(alertRegion, current);
  }
  say(statusRegion, news.filter(each => !each.isError));
  say(alertRegion, news.filter(each => each.isError));
  lastTexts = new Map(current.map(each => [each.topic, each.text]));
}
