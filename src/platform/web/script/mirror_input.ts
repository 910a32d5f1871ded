// Keeps the browser's focus and the C program's on the same control, and passes on what a screen reader does to the
// mirror's elements. Keys go to the C program directly; see keys.ts.
import {dialog, mirror} from './elements';
import {SLIDER_MAX} from './item_element';
import * as program from './program';

/** A screen reader moves a slider by up to a tenth of its length, when it is asked for one step. */
const LONGEST_STEP = SLIDER_MAX / 10;

/** The name that is used where there is no control. */
const NO_CONTROL = '';

let isIgnoringFocus = false;

/** The name of the control that the target stands for, or NO_CONTROL. */
function controlName(target: EventTarget | null): string {
  if (!(target instanceof HTMLElement)) {
    return NO_CONTROL;
  }
  return target.dataset.name ?? NO_CONTROL;
}

/** Changes that the script makes to the focus are not the user's, and must not be sent back to the C program. */
export function whileIgnoringFocus(change: () => void): void {
  isIgnoringFocus = true;
  change();
  isIgnoringFocus = false;
}

/** The demo never takes the focus from the page around its frame, or from the dialog that offers text. */
export function followProgramFocus(name: string): void {
  const active = document.activeElement;
  if (name === controlName(active) || !document.hasFocus() || dialog.open) {
    return;
  }
  const wanted = mirror.querySelector(`[data-name="${CSS.escape(name)}"]`);
  if (wanted instanceof HTMLElement) {
    wanted.focus({preventScroll: true});
  } else if (active instanceof HTMLElement && controlName(active) !== NO_CONTROL) {
    active.blur();
  }
}

function onFocusIn(event: FocusEvent): void {
  if (!isIgnoringFocus) {
    program.focusControl(controlName(event.target));
  }
}

function onFocusOut(event: FocusEvent): void {
  if (!isIgnoringFocus && controlName(event.relatedTarget) === NO_CONTROL) {
    program.focusControl(NO_CONTROL);
  }
}

function onClick({target}: MouseEvent): void {
  if (target instanceof HTMLButtonElement && controlName(target) !== NO_CONTROL) {
    program.activateControl(controlName(target));
  }
}

function onInput({target}: Event): void {
  const name = controlName(target);
  if (!(target instanceof HTMLInputElement) || name === NO_CONTROL) {
    return;
  }
  const oldValue = Number(target.defaultValue); // the `value` attribute, which only updateSlider sets
  const change = target.valueAsNumber - oldValue;
  if (Math.abs(change) <= LONGEST_STEP) {
    program.stepSlider(name, Math.sign(change));
  } else {
    program.setSlider(name, target.valueAsNumber / SLIDER_MAX);
  }
}

export function listenToMirror(): void {
  mirror.addEventListener('focusin', onFocusIn);
  mirror.addEventListener('focusout', onFocusOut);
  mirror.addEventListener('click', onClick);
  mirror.addEventListener('input', onInput);
}
