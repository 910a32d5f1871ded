// How the demo behaves in an iframe on someone else's page, which is called the host.
import {isFramed} from './address';
import {canvas} from './elements';
import * as program from './program';

let isClicked = false;

/** The wheel and swipes scroll the host until the iframe is clicked or tapped. */
export function hostHasInput(): boolean {
  return isFramed && !isClicked;
}

function setClicked(value: boolean): void {
  isClicked = value;
  canvas.classList.toggle('scrolls-host', hostHasInput());
}

/**
 * Call this only when the user has clicked or tapped. The frame takes the focus, so that it gets a blur event when the
 * user leaves.
 */
export function takeInputFromHost(): void {
  if (hostHasInput()) {
    setClicked(true);
    focus();
  }
}

/**
 * Stops the animation while the demo is out of view, and gives the input back to the host. The blur event is not enough
 * for that, because scrolling the host with a finger does not move the focus.
 */
function onVisibilityChanged(entries: IntersectionObserverEntry[]): void {
  const isInView = entries[entries.length - 1]?.isIntersecting ?? true;
  program.setResting(!isInView);
  if (!isInView) {
    setClicked(false);
  }
}

/** A tab that a sandboxed frame has opened is in that sandbox too, and then has no origin. */
export function mayBeSandboxed(): boolean {
  return isFramed || (origin === 'null' && location.protocol !== 'file:');
}

export function shareWithHost(): void {
  if (mayBeSandboxed()) {
    program.setMayBeSandboxed();
  }
  if (!isFramed) {
    return;
  }
  setClicked(false);
  addEventListener('blur', () => {
    setClicked(false);
  });
  program.setResting(true);
  new IntersectionObserver(onVisibilityChanged).observe(canvas);
}
