// Built-in functions can do much work, or take much memory, in one call. So they cost steps too, and
// one that would make a huge array or string is refused before it runs.
import {describeValue} from './boxes';
import {Ending, fail, spend, withCommas} from './monitor';

/** Enough for a place for each pair of the largest case's 3,000 boxes. */
const MAX_LENGTH = 2 ** 24;

const ITEMS_PER_STEP = 4;
const MOVED_ITEMS_PER_STEP = 64;

export const CHANGING_METHODS = new Set(['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill', 'copyWithin']);

const MOVING = new Set(['shift', 'unshift', 'splice', 'copyWithin']);
const SEARCHING = new Set(['includes', 'indexOf']);
const SORTING = new Set(['sort', 'toSorted']);
const PASSING = new Set(['fill', 'reverse', 'toReversed', 'join', 'lastIndexOf']);
const MAKING = new Set([
  'slice', 'concat', 'flat', 'flatMap', 'split', 'repeat', 'padStart', 'padEnd', 'from', 'keys', 'values', 'entries', 'stringify',
]);

export const BULK_METHODS = new Set([...MOVING, ...SEARCHING, ...SORTING, ...PASSING, ...MAKING]);

type Method = (...values: unknown[]) => unknown;

function lengthOf(value: unknown): number {
  if (value instanceof Set || value instanceof Map) {
    return value.size;
  }
  const length = (value as {length?: unknown} | null | undefined)?.length;
  return typeof length === 'number' ? length : 0;
}

function refuseIfHuge(length: number): void {
  if (length > MAX_LENGTH) {
    const reason = `an array or a string gets a length of ${withCommas(length)}, which is far more than the boxes could need`;
    fail(reason, undefined, Ending.OutOfMemory);
  }
}

function spendOnItems(count: number, perStep = ITEMS_PER_STEP): void {
  refuseIfHuge(count);
  if (count >= perStep) {
    spend((count / perStep) | 0);
  }
}

/** Browsers sort differently when a comparison returns anything else, so marks would vary. */
function returningNumber(compare: Method): Method {
  return (a, b) => {
    const order = compare(a, b);
    if (typeof order !== 'number') {
      fail(`the function given to sort returns ${describeValue(order)}, but must return a number, such as a - b`);
    }
    return order;
  };
}

function prepare(receiver: unknown, name: string, values: unknown[]): void {
  const length = lengthOf(receiver);
  const first = values[0];
  if (MOVING.has(name)) {
    spendOnItems(length, MOVED_ITEMS_PER_STEP);
  } else if (SORTING.has(name) && typeof first === 'function') {
    refuseIfHuge(length);
    values[0] = returningNumber(first as Method);
  } else if (SORTING.has(name)) {
    spendOnItems(length, 1);
  } else if (PASSING.has(name) && values.length < 2) {
    spendOnItems(length);
  } else if (name === 'from') {
    spendOnItems(lengthOf(first), 1);
  } else if (name === 'repeat') {
    refuseIfHuge(length * Number(first));
  } else {
    refuseIfHuge(name.startsWith('pad') ? Number(first) : length);
  }
}

function isBuiltIn(receiver: unknown): boolean {
  const isList = Array.isArray(receiver) || ArrayBuffer.isView(receiver) || typeof receiver === 'string';
  return isList || typeof receiver === 'function' || receiver === JSON;
}

export const bulkChecks = {
  bulk(receiver: unknown, name: string, values: unknown[]): unknown {
    const method = (receiver as Record<string, unknown>)[name] as Method;
    if (!isBuiltIn(receiver)) {
      return method.apply(receiver, values);
    }
    prepare(receiver, name, values);
    const result = method.apply(receiver, values);
    if (MAKING.has(name)) {
      spendOnItems(lengthOf(result));
    } else if (SEARCHING.has(name)) {
      spendOnItems(typeof result === 'number' && result >= 0 ? result : lengthOf(receiver));
    }
    return result;
  },

  /** For what is spread, or given to the constructor of an array. */
  sized(value: unknown): unknown {
    spendOnItems(typeof value === 'number' ? value : lengthOf(value));
    return value;
  },

  joined(value: unknown): unknown {
    if (typeof value === 'string') {
      refuseIfHuge(value.length);
    }
    return value;
  },
};
