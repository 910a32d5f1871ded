// The address follows the view, and each page of the lesson is a step of the browser's history.
// In a frame none of this is done, as the history and the tab are the host's.
import {savePreferences} from './preferences';
import * as program from './program';
import {readTabState, writeTabState} from './storage';

const MIN_MS_BETWEEN_UPDATES = 1000;

/** What this page puts in an entry of the history. A visit lasts until another link is opened. */
interface Entry {
  visit: string;
  lessonPage: number; // 0 for the user's own boxes, and -1 for the code editor
  isUnsaved?: boolean; // the drawing in its address
}

export const isFramed = window.top !== window;

let current: Entry = {visit: '', lessonPage: 0};
let updatedAtMs = -Infinity;
let updateTimer: number | null = null;

/** A link that could not be opened stays in the address until the user goes on, to be mended. */
let holdsBadLink = false;

/** The user's boxes in each visit that this page has left. An address may be a second behind them. */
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

/** Fields may follow ? as well as #. Other names after ? are the site's, and are left alone. */
function linkInAddress(): string {
  const fromQuery = partsOfQuery().filter(part => program.isLinkField(nameOf(part)));
  return [...fromQuery, location.hash.slice(1)].filter(part => part !== '').join('&');
}

/** This page's address with another link. */
export function addressOf(link: string): string {
  const address = new URL(location.href);
  address.search = partsOfQuery().filter(part => !program.isLinkField(nameOf(part))).join('&');
  address.hash = link;
  return address.href;
}

// ---- From the view to the address ----

function writeAddress(how: 'pushState' | 'replaceState'): void {
  try {
    history[how]({...current, isUnsaved: program.isUserDrawingUnsaved()}, '', addressOf(program.address()));
  } catch {
    // The browser has refused, and the page works without it.
  }
}

function saveTabState(): void {
  writeTabState({
    visit: current.visit,
    address: linkInAddress(),
    view: program.lessonPage() === 0 ? '' : program.storedView(),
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

/** Gives the entry its visit, and leaves its address as it is. */
function markEntry(): void {
  try {
    history.replaceState(current, '');
  } catch {
    // The browser has refused, and the page works without it.
  }
}

/** The drawing that a visit had when it was left or, after a reload, the unsaved one in its address. */
function restoreDrawing(entry: Entry): boolean {
  const left = leftVisits.get(entry.visit);
  if (left !== undefined) {
    return program.openStoredView(left.userView, left.isUnsaved);
  }
  return entry.isUnsaved === true && entry.lessonPage === 0 && program.openStoredView(linkInAddress(), true);
}

function returnToVisit(entry: Entry): void {
  const isRestored = restoreDrawing(entry);
  holdsBadLink = false;
  if (!isRestored || entry.lessonPage !== 0) {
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

/** After a reload, the tab's state is newer than the address, and holds more boxes. */
function restoreAfterReload(): boolean {
  const stored = readTabState();
  if (stored === null) {
    return false;
  }
  const entry: unknown = history.state;
  const isReload = isEntry(entry) && entry.visit === stored.visit && stored.address === linkInAddress();
  if (!isReload) {
    // Another link was opened in this tab. Undo brings the drawing back from behind it.
    if (stored.hasDrawing && stored.isUnsaved) {
      program.openStoredView(stored.userView, true);
    }
    return false;
  }
  if (!program.openStoredView(stored.userView, stored.isUnsaved)) {
    return false;
  }
  if (stored.view !== '' && !program.openStoredView(stored.view, false)) {
    return false;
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
  }
  if (isFramed || !restoreAfterReload()) {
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
