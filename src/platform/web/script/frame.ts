// Being a part of someone else's page, which is called the host.
import {isFramed} from './address';
import {canvas} from './elements';
import * as program from './program';

let isClicked = false;

/** The wheel, swipes and Tab are the host's until the frame is clicked or tapped. */
export function hostHasInput(): boolean {
  return isFramed && !isClicked;
}

function setClicked(value: boolean): void {
  isClicked = value;
  canvas.classList.toggle('scrolls-host', hostHasInput());
}

/** Only for the user's own click or tap. Without the focus, the frame would never hear that it has left. */
export function takeInputFromHost(): void {
  if (hostHasInput()) {
    setClicked(true);
    focus();
  }
}

/** A finger that scrolls the host moves no focus, so going out of view gives the input back too. */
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
