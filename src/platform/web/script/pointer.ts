// The mouse, the wheel and fingers. One finger acts as the left button, and two fingers pinch.
// A long press is detected by the C program, not here.
import {canvas} from './elements';
import {hostHasInput, takeInputFromHost} from './frame';
import * as program from './program';
import {Button} from './program';

/** In CSS pixels. */
interface Position {
  clientX: number;
  clientY: number;
}

interface Pinch {
  middle: Position;
  span: number;
}

/** The C program's buttons, indexed by an event's `button`. */
const BUTTONS = [Button.Left, Button.Middle, Button.Right];

// A touch counts as a button press only once the finger has stayed down this long, moved this many CSS pixels, or
// lifted. Until then a second finger may arrive to start a pinch, which must not draw a box.
const PRESS_DELAY_MS = 200;
const PRESS_DISTANCE = 10;

const LINES_PER_NOTCH = 3;
const PIXELS_PER_NOTCH = 100;
const TOUCHPAD_PINCH_PIXELS_PER_NOTCH = 25;

const fingers = new Map<number, Position>();
let lastPointerType = '';
let heldButton: Button | null = null;
let heldButtonsBit = 0; // that button's bit in an event's `buttons`
let delayedPress: {position: Position; timer: number} | null = null;

function distance(a: Position, b: Position): number {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

function moveTo(position: Position): void {
  const area = canvas.getBoundingClientRect();
  program.movePointer(position.clientX * canvas.width / area.width, position.clientY * canvas.height / area.height);
}

function cancelDelayedPress(): void {
  if (delayedPress !== null) {
    clearTimeout(delayedPress.timer);
    delayedPress = null;
  }
}

function press(button: Button): void {
  cancelDelayedPress();
  heldButton = button;
  program.pressButton(button);
}

function release(): void {
  cancelDelayedPress();
  if (heldButton !== null) {
    program.releaseButton(heldButton);
    heldButton = null;
  }
}

/** Ends a press with no click, so that the start of a pinch never taps or deletes what is under the first finger. */
function cancelPress(): void {
  cancelDelayedPress();
  if (heldButton !== null) {
    program.cancelPress();
    heldButton = null;
  }
}

function notePointerType(event: PointerEvent): void {
  if (event.pointerType !== lastPointerType) {
    lastPointerType = event.pointerType;
    program.setPointerKind(event.pointerType === 'touch');
  }
}

/** Null unless two fingers are down. */
function measurePinch(): Pinch | null {
  const [a, b] = fingers.values();
  if (a === undefined || b === undefined) {
    return null;
  }
  return {
    middle: {clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2},
    span: Math.max(distance(a, b), 1),
  };
}

function sendPinch(before: Pinch, after: Pinch): void {
  const density = canvas.width / canvas.getBoundingClientRect().width;
  const dx = (after.middle.clientX - before.middle.clientX) * density;
  const dy = (after.middle.clientY - before.middle.clientY) * density;
  moveTo(after.middle);
  program.pinch(after.span / before.span, dx, dy);
}

/**
 * Until the iframe has been tapped, a touch does nothing before the finger lifts. If the finger swipes instead, the
 * browser cancels the touch and scrolls the host page.
 */
function mayScrollHost(event: PointerEvent): boolean {
  return event.pointerType === 'touch' && hostHasInput();
}

function onPointerDown(event: PointerEvent): void {
  if (mayScrollHost(event)) {
    return;
  }
  takeInputFromHost();
  heldButtonsBit = event.buttons;
  const isFinger = event.pointerType === 'touch';
  if (isFinger) {
    fingers.set(event.pointerId, event);
  } else {
    canvas.setPointerCapture(event.pointerId); // a finger is captured already
  }
  if (fingers.size > 1) {
    cancelPress();
    return;
  }
  release();
  notePointerType(event);
  moveTo(event);
  const button = BUTTONS[event.button];
  if (isFinger) {
    const timer = setTimeout(press, PRESS_DELAY_MS, Button.Left);
    delayedPress = {position: event, timer};
  } else if (button === Button.Left && event.shiftKey) {
    press(Button.Middle); // so that a mouse with no middle button can pan
  } else if (button !== undefined) {
    press(button);
  }
}

function onPointerMove(event: PointerEvent): void {
  if (mayScrollHost(event)) {
    return;
  }
  notePointerType(event);
  if (fingers.has(event.pointerId)) {
    const before = measurePinch();
    fingers.set(event.pointerId, event);
    const after = measurePinch();
    if (before !== null && after !== null) {
      sendPinch(before, after);
      return;
    }
  }
  if (delayedPress !== null) {
    if (distance(event, delayedPress.position) < PRESS_DISTANCE) {
      return;
    }
    press(Button.Left);
  }
  moveTo(event);
  // While another button is down, a browser reports a release as a move.
  const isHeldButtonUp = (event.buttons & heldButtonsBit) === 0;
  if (event.pointerType !== 'touch' && isHeldButtonUp) {
    release();
  }
}

function endPointer(event: PointerEvent): void {
  release();
  if (fingers.has(event.pointerId)) {
    fingers.delete(event.pointerId);
    program.removePointer(); // a lifted finger hovers over nothing
  }
}

function onPointerUp(event: PointerEvent): void {
  if (mayScrollHost(event) && !fingers.has(event.pointerId)) {
    takeInputFromHost();
    onPointerDown(event); // it was a tap
  }
  if (delayedPress !== null) {
    press(Button.Left);
  }
  endPointer(event);
}

function onPointerCancel(event: PointerEvent): void {
  cancelPress();
  endPointer(event);
}

function deltaPerNotch(event: WheelEvent): number {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) {
    return LINES_PER_NOTCH;
  }
  // A browser reports a pinch on a touchpad as the wheel with Ctrl.
  return event.ctrlKey ? TOUCHPAD_PINCH_PIXELS_PER_NOTCH : PIXELS_PER_NOTCH;
}

function onWheel(event: WheelEvent): void {
  if (hostHasInput()) {
    return;
  }
  event.preventDefault();
  moveTo(event);
  program.turnWheel(-event.deltaY / deltaPerNotch(event));
}

export function listenToPointers(): void {
  canvas.addEventListener('pointerdown', onPointerDown);
  canvas.addEventListener('pointermove', onPointerMove);
  canvas.addEventListener('pointerup', onPointerUp);
  canvas.addEventListener('pointercancel', onPointerCancel);
  canvas.addEventListener('pointerleave', program.removePointer);
  canvas.addEventListener('wheel', onWheel, {passive: false});
  // The click that follows a tap would land on whatever the tap has opened, such as the editor. It is needed only to
  // give a frame the focus.
  canvas.addEventListener('touchend', event => {
    if (event.cancelable && document.hasFocus()) {
      event.preventDefault();
    }
  });
  canvas.addEventListener('contextmenu', event => {
    event.preventDefault();
  });
}
