// What runs a student's JavaScript, in the page, in its worker and under Node.js. What this file exports is the
// global `exerciseRuntime`, which js_compiler.c and js_plugin.c call.
import {type Answer, type Library, makeLibrary} from './library';
import {Ending} from './monitor';
import {type Request, runLibrary} from './run';
import {Refusal} from './syntax';

export {stepsTaken} from './monitor';
export {outlineOf} from './outline';
export {takePrinted} from './printing';

interface Outcome {
  result: number;
  message: string;
  line: number;
}

const libraries: Library[] = [];

/** Compiles the source. `result` is the new library's index in `libraries`, or -1 on failure. */
export function compile(source: string, answer?: Answer): Outcome {
  try {
    libraries.push(makeLibrary(source, answer));
    return {result: libraries.length - 1, message: '', line: 0};
  } catch (error) {
    // Not every error is a Refusal: the browser may reject code that acorn accepts, and either may run out of stack.
    return {result: -1, message: (error as Error).message, line: error instanceof Refusal ? error.line : 0};
  }
}

/** Runs the library whose index `compile` returned. The outcome's `result` is an Ending. */
export function run(number: number, request: Request): Outcome {
  const library = libraries[number];
  if (!library) {
    throw new RangeError(`there is no library ${String(number)}`);
  }
  const failure = runLibrary(library, request);
  return {result: failure?.ending ?? Ending.Returned, message: failure?.message ?? '', line: failure?.line ?? 0};
}
