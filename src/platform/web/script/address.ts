// Keeps the address bar up to date with the view, and gives each page of the lesson an entry in the browser's history.
// In an iframe neither is done, because the history and the tab belong to the page around it.
import {savePreferences} from './preferences';
import * as program from './program';
import {readTabState, writeTabState} from './storage';
import type {TabState} from './storage';

const MIN_MS_BETWEEN_UPDATES = 1000;
const USER_BOXES_PAGE = 0;

/**
 * The state that is stored with an entry of the browser's history. `visit` is a random id shared by all the entries
 * from the opening of one link until the opening of the next.
 */
interface Entry {
  visit: string;
  lessonPage: number; // 0 for the user's own boxes, and -1 for the code editor
  isUnsaved?: boolean; // the entry's address holds a drawing that has not been saved
}

export const isFramed = window.top !== window;

let current: Entry = {visit: '', lessonPage: USER_BOXES_PAGE};
let updatedAtMs = -Infinity;
let updateTimer: number | null = null;

/** A link that could not be opened stays in the address until the view changes, so that the user can correct it. */
let holdsBadLink = false;

/**
 * The user's boxes as they were when each earlier visit was left, by the visit's id. They are kept here because the
 * visit's address is updated only once a second, and may lack the last edits.
 */
const leftVisits = new Map<string, {userView: string; isUnsaved: boolean}>();

function isEntry(state: unknown): state is Entry {
  return typeof state === 'object' && state !== null && 'visit' in state && 'lessonPage' in state;
}

function nameOf(part: string): string {
  return (part.split('=')[0] ?? '').toLowerCase();
}

function partsOfQuery(): string[] {
  return location.search.slice(1).split('&').filter(part => part !== '');
}

/** A link's fields may follow ? as well as #. Any other parameters after ? belong to the site, and are ignored. */
function linkInAddress(): string {
  const fromQuery = partsOfQuery().filter(part => program.isLinkField(nameOf(part)));
  return [...fromQuery, location.hash.slice(1)].filter(part => part !== '').join('&');
}

/** This page's address, with `link` in place of the link that it has now. */
export function addressOf(link: string): string {
  const address = new URL(location.href);
  address.search = partsOfQuery().filter(part => !program.isLinkField(nameOf(part))).join('&');
  address.hash = link;
  return address.href;
}

// ---- From the view to the address ----

function writeAddress(how: 'pushState' | 'replaceState'): void {
  try {
    const entry: Entry = {...current, isUnsaved: program.isUserDrawingUnsaved()};
    history[how](entry, '', addressOf(program.address()));
  } catch {
    // The browser has refused, and the page works without it.
  }
}

function saveTabState(): void {
  writeTabState({
    visit: current.visit,
    address: linkInAddress(),
    view: program.lessonPage() === USER_BOXES_PAGE ? '' : program.storedView(),
    userView: program.storedUserView(),
    hasDrawing: program.hasUserDrawing(),
    isUnsaved: program.isUserDrawingUnsaved(),
  });
}

function update(): void {
  updateTimer = null;
  updatedAtMs = performance.now();
  savePreferences();
  if (!isFramed && !holdsBadLink) {
    writeAddress('replaceState');
    saveTabState();
  }
}

function onViewChanged(): void {
  holdsBadLink = false;
  const lessonPage = program.lessonPage();
  if (!isFramed && lessonPage !== current.lessonPage) {
    current = {visit: current.visit, lessonPage};
    writeAddress('pushState');
  }
  const waitMs = updatedAtMs + MIN_MS_BETWEEN_UPDATES - performance.now();
  updateTimer ??= setTimeout(update, Math.max(waitMs, 0));
}

// ---- From the address to the view ----

function openLinkInAddress(): void {
  holdsBadLink = !program.openLink(linkInAddress());
  current = {visit: String(Math.random()), lessonPage: program.lessonPage()};
}

/** Stores the current visit in the history's current entry, without changing the address. */
function markEntry(): void {
  try {
    history.replaceState(current, '');
  } catch {
    // The browser has refused, and the page works without it.
  }
}

/**
 * Reopens the drawing that the user had on leaving the entry's visit, and returns whether it could. A reload empties
 * `leftVisits`; after that, only an unsaved drawing that the address itself holds is restored.
 */
function restoreDrawing(entry: Entry): boolean {
  const left = leftVisits.get(entry.visit);
  if (left !== undefined) {
    return program.openStoredView(left.userView, {isUnsaved: left.isUnsaved});
  }
  if (entry.isUnsaved !== true || entry.lessonPage !== USER_BOXES_PAGE) {
    return false;
  }
  return program.openStoredView(linkInAddress(), {isUnsaved: true});
}

function returnToVisit(entry: Entry): void {
  const isRestored = restoreDrawing(entry);
  holdsBadLink = false;
  if (!isRestored || entry.lessonPage !== USER_BOXES_PAGE) {
    holdsBadLink = !program.openLink(linkInAddress());
  }
  current = {visit: entry.visit, lessonPage: program.lessonPage()};
  program.afterNextFrame(holdsBadLink ? null : onViewChanged);
}

function leaveVisit(): void {
  if (updateTimer !== null) {
    clearTimeout(updateTimer);
    updateTimer = null;
  }
  if (!holdsBadLink) {
    leftVisits.set(current.visit, {userView: program.storedUserView(), isUnsaved: program.isUserDrawingUnsaved()});
  }
}

/** Back and Forward within a visit only turn the lesson's pages, and keep the user's boxes. */
function onPopState(event: PopStateEvent): void {
  const entry: unknown = event.state;
  if (!isEntry(entry)) {
    leaveVisit();
    openLinkInAddress();
    markEntry();
    return;
  }
  if (entry.visit !== current.visit) {
    leaveVisit();
    returnToVisit(entry);
    return;
  }
  current = entry;
  if (!program.returnToPage(entry.lessonPage)) {
    program.openLink(linkInAddress());
  }
  program.afterNextFrame(onViewChanged);
}

/**
 * Whether the page has opened at the place in the history where `stored` was written. After a reload the addresses may
 * differ even so, because the old page can update its address while the new one is loading.
 */
function isReturnTo(stored: TabState): boolean {
  const entry: unknown = history.state;
  if (!isEntry(entry) || entry.visit !== stored.visit) {
    return false;
  }
  const [navigation] = performance.getEntriesByType('navigation');
  const isReload = navigation instanceof PerformanceNavigationTiming && navigation.type === 'reload';
  return isReload || stored.address === linkInAddress();
}

/**
 * If the page was reloaded, restores the state in session storage and returns true. That state is preferred to the
 * address, because it is newer and can hold more boxes.
 */
function restoreAfterReload(): boolean {
  const stored = readTabState();
  if (stored === null) {
    return false;
  }
  if (!isReturnTo(stored)) {
    // Another link was opened in this tab. Opening the unsaved drawing first lets Undo bring it back.
    if (stored.hasDrawing && stored.isUnsaved) {
      program.openStoredView(stored.userView, {isUnsaved: true});
    }
    return false;
  }
  if (!program.openStoredView(stored.userView, {isUnsaved: stored.isUnsaved})) {
    return false;
  }
  if (stored.view !== '') {
    if (!program.openStoredView(stored.view, {isUnsaved: false})) {
      return false;
    }
  }
  current = {visit: stored.visit, lessonPage: program.lessonPage()};
  return true;
}

function onLeaving(): void {
  savePreferences();
  if (!isFramed && !holdsBadLink) {
    saveTabState();
  }
}

export function followAddress(): void {
  if (isFramed) {
    program.setFramed();
    openLinkInAddress();
  } else if (!restoreAfterReload()) {
    openLinkInAddress();
  }
  program.whenViewChanges(onViewChanged);
  addEventListener('pagehide', onLeaving);
  if (isFramed) {
    addEventListener('hashchange', openLinkInAddress);
    return;
  }
  markEntry();
  addEventListener('popstate', onPopState);
}
