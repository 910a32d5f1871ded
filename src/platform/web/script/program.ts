// The calls into the C program: one for each function that loop.c exports for the page.
// Positions and sizes are in the canvas's pixels.

/** The values of the C program's `mouse_button`. */
export enum Button {
  Left = 1,
  Middle = 2,
  Right = 3,
}

type Argument = string | number | boolean;

let isFrameRequested = false;

function call(name: string, ...values: Argument[]): number {
  const types = values.map(value => typeof value);
  return ccall(name, 'number', types, values);
}

function requestFrame(): void {
  if (!isFrameRequested) {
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
}

/** Input may change the picture, so a frame follows it. */
function sendInput(name: string, ...values: Argument[]): number {
  const result = call(name, ...values);
  requestFrame();
  return result;
}

/** Returns whether the demo has a use for the key. */
export function pressKey(name: string, isRepeat: boolean): boolean {
  return sendInput('web_key', name, isRepeat) !== 0;
}

export function movePointer(x: number, y: number): void {
  sendInput('web_move', x, y);
}

export function pressButton(button: Button): void {
  sendInput('web_button', button, true);
}

export function releaseButton(button: Button): void {
  sendInput('web_button', button, false);
}

export function removePointer(): void {
  sendInput('web_leave');
}

export function turnWheel(notches: number): void {
  sendInput('web_wheel', notches);
}

export function pinch(factor: number, dx: number, dy: number): void {
  sendInput('web_pinch', factor, dx, dy);
}

/** `density` is how many of the canvas's pixels make one CSS pixel. */
export function resize(width: number, height: number, density: number): void {
  sendInput('web_resize', width, height, density);
}

export function setTheme(isLight: boolean): void {
  sendInput('web_theme', isLight);
}

export function openFile(path: string): void {
  sendInput('web_open', path);
}

export function notify(text: string): void {
  sendInput('web_notify', text, false);
}

export function notifyOfError(text: string): void {
  sendInput('web_notify', text, true);
}

export function hasUnsavedWork(): boolean {
  return call('web_has_unsaved') !== 0;
}
