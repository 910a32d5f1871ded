// The calls into the C program: one for each function that the C files of the folder above export for the page.
// Positions and sizes are in the canvas's pixels.
import type {Reading} from './reading';

/** The values of the C program's `mouse_button`. */
export enum Button {
  Left = 1,
  Middle = 2,
  Right = 3,
}

export interface Frame {
  followsAction: boolean; // the user has done something, or a result has arrived, since the frame before
  followsFocus: boolean; // the browser has moved the focus since then
  isLast: boolean; // nothing is changing, so no frame follows until there is input
}

type Argument = string | number | boolean;

/** No name that the C program knows is longer. */
const MAX_FIELD_NAME = 64;

let isFrameRequested = false;
let isResting = false;
let afterFrame: (() => void) | null = null;
let onViewChanged: (() => void) | null = null;
let onEveryFrame: ((frame: Frame) => void) | null = null;
let hasActed = false; // see Frame.followsAction
let hasFocusMoved = false;

function call(name: string, ...values: Argument[]): number {
  const types = values.map(value => typeof value);
  return ccall(name, 'number', types, values);
}

function callForText(name: string): string {
  return UTF8ToString(call(name));
}

/**
 * Like `sendInput`, but passes `text` on the heap. ccall would put it on the stack, which may be too small for a link
 * or a source file. Returns whether the C function's result is nonzero.
 */
function sendLongText(name: string, text: string, ...values: Argument[]): boolean {
  hasActed = true;
  const size = lengthBytesUTF8(text) + 1; // with room for the closing '\0'
  const address = _malloc(size);
  stringToUTF8(text, address, size);
  const result = sendInput(name, address, ...values) !== 0;
  _free(address);
  return result;
}

function requestFrame(): void {
  if (!isFrameRequested && !isResting) {
    isFrameRequested = true;
    requestAnimationFrame(runFrame);
  }
}

function runFrame(timeMs: number): void {
  isFrameRequested = false;
  const wantsAnother = call('web_frame', timeMs) !== 0;
  if (wantsAnother) {
    requestFrame();
  }
  const listener = afterFrame;
  afterFrame = null;
  listener?.();
  const frame = {followsAction: hasActed, followsFocus: hasFocusMoved, isLast: !wantsAnother};
  hasActed = false;
  hasFocusMoved = false;
  onEveryFrame?.(frame);
}

/** False if `main` has given up. */
export function isRunning(): boolean {
  return call('web_is_running') !== 0;
}

/** While the demo is resting, no frames are requested. */
export function setResting(rests: boolean): void {
  isResting = rests;
  requestFrame();
}

export function afterNextFrame(listener: (() => void) | null): void {
  afterFrame = listener;
  requestFrame();
}

export function afterEveryFrame(listener: (frame: Frame) => void): void {
  onEveryFrame = listener;
}

/** The listener is called after each frame that follows something that the user has done. */
export function whenViewChanges(listener: () => void): void {
  onViewChanged = listener;
}

/**
 * Sends input that may change what a link records, such as the method or the camera. After the next frame the
 * `whenViewChanges` listener is called, to update the address.
 */
function sendAction(name: string, ...values: Argument[]): number {
  hasActed = true;
  afterNextFrame(onViewChanged);
  return call(name, ...values);
}

/** Sends input and requests a frame to show its effect, without calling the `whenViewChanges` listener. */
function sendInput(name: string, ...values: Argument[]): number {
  const result = call(name, ...values);
  requestFrame();
  return result;
}

/** Returns whether the demo has a use for the key. */
export function pressKey(name: string, isRepeat: boolean): boolean {
  const hadActed = hasActed;
  const isTaken = sendAction('web_key', name, isRepeat) !== 0;
  // A key that the demo ignores is not an action. Otherwise Ctrl, which silences a screen reader, would make it speak.
  hasActed = hadActed || isTaken;
  return isTaken;
}

export function movePointer(x: number, y: number): void {
  sendInput('web_move', x, y);
}

export function pressButton(button: Button): void {
  sendAction('web_button', button, true);
}

export function releaseButton(button: Button): void {
  sendAction('web_button', button, false);
}

export function setPointerKind(isFinger: boolean): void {
  sendInput('web_pointer_kind', isFinger);
}

/** Ends a press with no click. */
export function cancelPress(): void {
  sendAction('web_cancel_press');
}

export function removePointer(): void {
  sendInput('web_leave');
}

export function turnWheel(notches: number): void {
  sendAction('web_wheel', notches);
}

export function pinch(factor: number, dx: number, dy: number): void {
  sendAction('web_pinch', factor, dx, dy);
}

/** `density` is how many of the canvas's pixels make one CSS pixel. */
export function resize(width: number, height: number, density: number): void {
  sendInput('web_resize', width, height, density);
}

/** `path` is the first of the `count` files that the user chose or dropped. */
export function openFile(path: string, count: number): void {
  sendAction('web_open', path, count);
}

export function notify(text: string): void {
  hasActed = true;
  sendInput('web_notify', text, false);
}

export function notifyOfError(text: string): void {
  hasActed = true;
  sendInput('web_notify', text, true);
}

export function setMayBeSandboxed(): void {
  call('web_set_may_be_sandboxed');
}

export function hasUnsavedWork(): boolean {
  return call('web_has_unsaved') !== 0;
}

// ---- The mirror. A control is known by its name ----

export function updateWithoutDrawing(): void {
  call('web_update');
}

/** Null if memory has run out. */
export function readScreen(): Reading | null {
  return JSON.parse(callForText('web_reading')) as Reading | null;
}

/** An empty name takes the focus off the controls. */
export function focusControl(name: string): void {
  hasFocusMoved = true;
  sendInput('web_focus', name);
}

export function activateControl(name: string): void {
  sendAction('web_activate', name);
}

export function stepSlider(name: string, steps: number): void {
  sendAction('web_step_slider', name, steps);
}

export function setSlider(name: string, fraction: number): void {
  sendAction('web_set_slider', name, fraction);
}

// ---- The user's device ----

export function setPrefersTouch(prefers: boolean): void {
  sendInput('web_set_prefers_touch', prefers);
}

export function setPrefersReducedMotion(prefers: boolean): void {
  call('web_set_prefers_reduced_motion', prefers);
}

// ---- Links, which are what follows the # of an address ----

export function address(): string {
  return callForText('web_address');
}

export function storedView(): string {
  return callForText('web_stored_view');
}

export function storedUserView(): string {
  return callForText('web_stored_user_view');
}

export function hasUserDrawing(): boolean {
  return call('web_has_user_drawing') !== 0;
}

export function isUserDrawingUnsaved(): boolean {
  return call('web_is_user_drawing_unsaved') !== 0;
}

export function isLinkField(name: string): boolean {
  return call('web_is_link_field', name.slice(0, MAX_FIELD_NAME)) !== 0;
}

export function offerRepository(): void {
  call('web_offer_repository');
}

export function setFramed(): void {
  call('web_set_framed');
}

/** Returns false if the link cannot be opened; the demo then shows why. */
export function openLink(link: string): boolean {
  return sendLongText('web_open_link', link);
}

export function openStoredView(link: string, {isUnsaved}: {isUnsaved: boolean}): boolean {
  return sendLongText('web_open_stored_view', link, isUnsaved);
}

// ---- The lesson. Pages count from 1; 0 is the user's own boxes, and -1 is the code editor ----

export function lessonPage(): number {
  return call('web_lesson_page');
}

/** False if the lesson has kept nothing of that page. */
export function returnToPage(page: number): boolean {
  return sendInput('web_return_to_page', page) !== 0;
}

/** The pages of the lesson that the user has finished, as a bit set with one bit for each page. */
export function finishedPages(): number {
  return call('web_finished_pages');
}

/** Marks more pages as finished. `pages` is a bit set, as `finishedPages` returns. */
export function addFinishedPages(pages: number): void {
  sendInput('web_add_finished_pages', pages);
}

// ---- The theme and the text size ----

export function themeName(): string {
  return callForText('web_theme_name');
}

export function chosenTheme(): string {
  return callForText('web_chosen_theme');
}

export function chosenTextScale(): number {
  return call('web_chosen_text_scale');
}

export function setTheme(name: string, {isUsersChoice}: {isUsersChoice: boolean}): void {
  sendInput('web_set_theme', name.slice(0, MAX_FIELD_NAME), isUsersChoice);
}

export function setTextScale(scale: number): void {
  sendInput('web_set_text_scale', scale);
}

// ---- The code editor. A task is 'grid', 'quadtree', 'sweep' or 'empty' ----

export interface MarkedLines {
  steps: {number: number; line: number; lastLine: number; state: 'to do' | 'done' | 'wrong' | 'not judged'}[];
  line: number;
  lastLine: number;
  score: string; // a letter for each mark
}

/** Opens the editor on the task. */
export function chooseTask(task: string): void {
  sendAction('web_choose_task', task.slice(0, MAX_FIELD_NAME));
}

export function skeletonOf(task: string): string {
  return UTF8ToString(call('web_skeleton', task.slice(0, MAX_FIELD_NAME)));
}

export function closeEditor(): void {
  sendAction('web_close_editor');
}

/** A copy of an embedded font file. `face` is 0 for regular, 1 for medium, 2 for bold and 3 for code. */
export function fontBytes(face: number): Uint8Array {
  const address = call('web_font', face);
  return HEAPU8.slice(address, address + call('web_font_size', face));
}

/** Returns the name of the task against which the code is to be marked. */
export function beginMarking(): string {
  return UTF8ToString(sendInput('web_begin_marking'));
}

export function takeMarks(source: string, bytes: Uint8Array, version: number, isLast: boolean): void {
  const address = _malloc(bytes.length);
  HEAPU8.set(bytes, address);
  sendLongText('web_take_marks', source, address, version, isLast);
  _free(address);
}

export function failMarking(source: string, cause: string, version: number): void {
  sendLongText('web_fail_marking', source, cause, version);
}

export function showEarlierScore(score: string): void {
  sendLongText('web_show_earlier_score', score);
}

export function markedLines(): MarkedLines {
  return JSON.parse(callForText('web_marked_lines')) as MarkedLines;
}
