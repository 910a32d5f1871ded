// The calls into the C program: one for each function that its files in this folder's parent export for the page.
// Positions and sizes are in the canvas's pixels.

/** The values of the C program's `mouse_button`. */
export enum Button {
  Left = 1,
  Middle = 2,
  Right = 3,
}

type Argument = string | number | boolean;

/** No name that the C program knows is longer. */
const MAX_FIELD_NAME = 64;

let isFrameRequested = false;
let isResting = false;
let afterFrame: (() => void) | null = null;
let onViewChanged: (() => void) | null = null;

function call(name: string, ...values: Argument[]): number {
  const types = values.map(value => typeof value);
  return ccall(name, 'number', types, values);
}

function callForText(name: string): string {
  return UTF8ToString(call(name));
}

/** A link or a source may be too long for the stack, which is where ccall puts text. */
function sendLongText(name: string, text: string, ...values: Argument[]): boolean {
  const size = lengthBytesUTF8(text) + 1;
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
}

/** False if `main` has given up. */
export function isRunning(): boolean {
  return call('web_is_running') !== 0;
}

/** While it rests, no frames are requested. */
export function setResting(rests: boolean): void {
  isResting = rests;
  requestFrame();
}

export function afterNextFrame(listener: (() => void) | null): void {
  afterFrame = listener;
  requestFrame();
}

/** The listener is called after each frame that follows something that the user has done. */
export function whenViewChanges(listener: () => void): void {
  onViewChanged = listener;
}

/** For input that may change the view, and not only the picture. */
function sendAction(name: string, ...values: Argument[]): number {
  afterNextFrame(onViewChanged);
  return call(name, ...values);
}

/** Input may change the picture, so a frame follows it. */
function sendInput(name: string, ...values: Argument[]): number {
  const result = call(name, ...values);
  requestFrame();
  return result;
}

/** Returns whether the demo has a use for the key. */
export function pressKey(name: string, isRepeat: boolean): boolean {
  return sendAction('web_key', name, isRepeat) !== 0;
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

/** It is the first of `count` files that the user gave. */
export function openFile(path: string, count: number): void {
  sendAction('web_open', path, count);
}

export function notify(text: string): void {
  sendInput('web_notify', text, false);
}

export function notifyOfError(text: string): void {
  sendInput('web_notify', text, true);
}

export function setMayBeSandboxed(): void {
  call('web_set_may_be_sandboxed');
}

export function hasUnsavedWork(): boolean {
  return call('web_has_unsaved') !== 0;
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

export function setFramed(): void {
  call('web_set_framed');
}

/** If it cannot, the demo says why. */
export function openLink(link: string): boolean {
  return sendLongText('web_open_link', link);
}

export function openStoredView(link: string, isUnsaved: boolean): boolean {
  return sendLongText('web_open_stored_view', link, isUnsaved);
}

// ---- The lesson. Pages count from 1, and 0 is the user's own boxes ----

export function lessonPage(): number {
  return call('web_lesson_page');
}

/** False if the lesson has kept nothing of that page. */
export function returnToPage(page: number): boolean {
  return sendInput('web_return_to_page', page) !== 0;
}

export function finishedPages(): number {
  return call('web_finished_pages');
}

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

export function setTheme(name: string, isUsersChoice: boolean): void {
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
}

/** Opens the editor on it. */
export function chooseTask(task: string): void {
  sendAction('web_choose_task', task.slice(0, MAX_FIELD_NAME));
}

export function skeletonOf(task: string): string {
  return UTF8ToString(call('web_skeleton', task.slice(0, MAX_FIELD_NAME)));
}

export function closeEditor(): void {
  sendAction('web_close_editor');
}

/** 0 is regular, 1 medium, 2 bold and 3 code. */
export function fontBytes(face: number): Uint8Array {
  const address = call('web_font', face);
  return HEAPU8.slice(address, address + call('web_font_size', face));
}

/** Returns the task to mark for. */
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

export function markedLines(): MarkedLines {
  return JSON.parse(callForText('web_marked_lines')) as MarkedLines;
}
