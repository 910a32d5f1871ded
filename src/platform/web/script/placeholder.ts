// The picture and the sentence that stand in for the demo while it loads, or if it cannot run.
// page.html has the sentences for when this script does not run at all.
import {canvas, demo, placeholder, placeholderText} from './elements';

const EMPTY_MODULE = [0x00, 0x61, 0x73, 0x6D, 1, 0, 0, 0];

/** A tiny module that is valid only if the browser has SIMD: it declares a function type that returns a v128. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 0x60, 0, 1, 0x7B];

/** Matches an out-of-memory error, which each browser words differently. */
const LACK_OF_MEMORY = /out of memory|\bOOM\b|allocat/i;

/** Whether the site allows WebAssembly. Running out of memory is not a refusal, so it counts as allowed. */
function mayCompile(): boolean {
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_MODULE));
    return true;
  } catch (error) {
    return LACK_OF_MEMORY.test(String(error));
  }
}

function explain(cause: string): string {
  if (!('WebAssembly' in window)) {
    return 'The demo needs WebAssembly, which this browser lacks or has turned off.';
  }
  if (!mayCompile()) {
    return "This site's security policy forbids WebAssembly, so the demo cannot start. " +
           "The site must add 'wasm-unsafe-eval' to script-src.";
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_MODULE))) {
    return 'The demo needs WebAssembly SIMD, which this browser lacks on this device. ' +
           'Chrome has it from version 91, Firefox from 89 and Safari from 16.4.';
  }
  if (LACK_OF_MEMORY.test(cause)) {
    return 'The browser has too little memory for the demo. Close other tabs, and reload the page.';
  }
  return `The demo has stopped (${cause}). Reload the page to try again.`;
}

export function showLoading(): void {
  placeholderText.textContent = 'The demo is loading.';
}

export function showDemo(): void {
  placeholder.hidden = true;
  canvas.hidden = false;
  demo.hidden = false;
}

export function showFailure(cause: unknown): void {
  canvas.hidden = true;
  demo.hidden = true;
  placeholder.hidden = false;
  placeholder.classList.remove('delayed');
  placeholderText.textContent = explain(String(cause));
}
