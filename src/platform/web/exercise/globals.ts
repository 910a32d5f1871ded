// Every name that a student's file may use without declaring it. Math.random and the clock are replaced, so
// that the same file always gets the same marks.
import {calls} from './calls';
import {stepsTaken} from './monitor';
import {print} from './printing';

const STEPS_PER_MS = 50_000;

const STANDARD = [
  'undefined', 'NaN', 'Infinity', 'isNaN', 'isFinite', 'parseInt', 'parseFloat', 'Object', 'Array',
  'Number', 'String', 'Boolean', 'Symbol', 'BigInt', 'RegExp', 'JSON', 'Map', 'Set', 'WeakMap', 'WeakSet', 'Error',
  'RangeError', 'TypeError', 'ArrayBuffer', 'DataView', 'Int8Array', 'Uint8Array', 'Uint8ClampedArray', 'Int16Array',
  'Uint16Array', 'Int32Array', 'Uint32Array', 'Float32Array', 'Float64Array', 'BigInt64Array', 'BigUint64Array',
];

let randomState = 0;

export function restartRandom(): void {
  randomState = 1;
}

/** The Lehmer generator that is known as MINSTD. */
function random(): number {
  const modulus = 2 ** 31 - 1;
  randomState = (randomState * 48271) % modulus;
  return randomState / modulus;
}

function now(): number {
  return stepsTaken() / STEPS_PER_MS;
}

class SteppedDate extends Date {
  constructor(time: number = now()) {
    super(time);
  }

  static override now(): number {
    return Math.floor(now());
  }
}

function doNothing(): void {
  // This replaces console.time and console.timeEnd, which would print a different time on each run.
}

const mathFields = Object.getOwnPropertyNames(Math).map(name => [name, Math[name as keyof Math]] as const);

/** The globals that are added to the browser's, or replace them. */
export const provided = {
  ...calls,
  Math: Object.freeze({...Object.fromEntries(mathFields), random}),
  Date: Object.freeze(SteppedDate),
  performance: Object.freeze({now}),
  console: Object.freeze({
    log: print, info: print, warn: print, error: print, debug: print, table: print, dir: print, time: doNothing, timeEnd: doNothing,
    assert(isTrue: unknown, ...values: unknown[]): void {
      if (!isTrue) {
        print('Assertion failed:', ...values);
      }
    },
  }),
};

export const GLOBAL_NAMES = [...Object.keys(provided), ...STANDARD];
