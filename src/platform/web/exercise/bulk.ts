// Built-in functions can do much work, or take much memory, in one call. So they cost steps too, and
// one that would make a huge array or string is refused before it runs.
import {describeValue} from './boxes';
import {Ending, fail, spend, withCommas} from './monitor';

/** The longest array or string allowed. It has room for every pair of the largest case's 3,000 boxes. */
const MAX_LENGTH = 2 ** 24;

const ITEMS_PER_STEP = 4;
const MOVED_ITEMS_PER_STEP = 64;
const COSTLY_ITEMS_PER_STEP = 1; // for Array.from, and for a sort with no comparison function

export const CHANGING_METHODS = new Set(['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill', 'copyWithin']);

// The built-in methods that cost steps, grouped by how the cost is worked out.
const MOVING = new Set(['shift', 'unshift', 'splice', 'copyWithin']);
const SEARCHING = new Set(['includes', 'indexOf']);
const SORTING = new Set(['sort', 'toSorted']);
const ONE_PASS = new Set(['fill', 'reverse', 'toReversed', 'join', 'lastIndexOf']);
const ALLOCATING = new Set([
  'slice', 'concat', 'flat', 'flatMap', 'split', 'repeat', 'padStart', 'padEnd', 'from', 'keys', 'values', 'entries', 'stringify',
]);

export const BULK_METHODS = new Set([...MOVING, ...SEARCHING, ...SORTING, ...ONE_PASS, ...ALLOCATING]);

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
    spend(Math.floor(count / perStep));
  }
}

/** Makes a comparison fail unless it returns a number. Browsers sort differently otherwise, so marks would vary. */
function withResultCheck(compare: Method): Method {
  return (a, b) => {
    const order = compare(a, b);
    if (typeof order !== 'number') {
      fail(`the function given to sort returns ${describeValue(order)}, but must return a number, such as a - b`);
    }
    return order;
  };
}

function chargeBeforeCall(receiver: unknown, name: string, values: unknown[]): void {
  const length = lengthOf(receiver);
  const first = values[0];
  if (MOVING.has(name)) {
    spendOnItems(length, MOVED_ITEMS_PER_STEP);
  } else if (SORTING.has(name) && typeof first === 'function') {
    refuseIfHuge(length);
    values[0] = withResultCheck(first as Method);
  } else if (SORTING.has(name)) {
    spendOnItems(length, COSTLY_ITEMS_PER_STEP);
  } else if (ONE_PASS.has(name) && values.length < 2) {
    // A second argument, as in fill(value, start), limits the pass to a part, so such a call is not charged.
    spendOnItems(length);
  } else if (name === 'from') {
    spendOnItems(lengthOf(first), COSTLY_ITEMS_PER_STEP);
  } else if (name === 'repeat') {
    refuseIfHuge(length * Number(first));
  } else if (name.startsWith('pad')) {
    refuseIfHuge(Number(first));
  } else {
    refuseIfHuge(length);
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
    chargeBeforeCall(receiver, name, values);
    const result = method.apply(receiver, values);
    if (ALLOCATING.has(name)) {
      spendOnItems(lengthOf(result));
    } else if (SEARCHING.has(name)) {
      const isFoundIndex = typeof result === 'number' && result >= 0;
      spendOnItems(isFoundIndex ? result : lengthOf(receiver));
    }
    return result;
  },

  /** Charges for the size of `value` in `...value` or `new Array(value)`. */
  sized(value: unknown): unknown {
    spendOnItems(typeof value === 'number' ? value : lengthOf(value));
    return value;
  },

  /** Refuses a huge string made by + or by a template. */
  joined(value: unknown): unknown {
    if (typeof value === 'string') {
      refuseIfHuge(value.length);
    }
    return value;
  },
};
