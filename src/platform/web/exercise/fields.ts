// What instrumented code calls when a field is missing, or may not be changed.
import {Box, BOX_FIELDS, boxes, describeMissingBoxField, describeValue} from './boxes';
import {fail} from './monitor';
import {nearestName, plainSpelling, suggestion} from './spelling';

/** What is done with a field. A `default` is the left side of `||` or `??`. */
export type Use = 'value' | 'target' | 'test' | 'default' | 'arithmetic' | 'comparison';

/** A place in the code, such as `node.area.minX`, whose subject is `node.area`. */
export interface Site {
  line: number;
  text: string;
  subject: string;
  use: Use;
}

const MAX_FIELDS_SEARCHED = 100;

let sites: Site[] = [];

// The last read that gave undefined, which may be why something later is.
let lastObject: unknown;
let lastKey: unknown;
let lastSite = -1;

export function setSites(all: Site[]): void {
  sites = all;
  lastSite = -1;
}

function siteAt(index: number): Site {
  return sites[index] ?? {line: 0, text: '', subject: '', use: 'value'};
}

function fieldNames(object: unknown): string[] {
  const own = Array.isArray(object) || typeof object === 'string' ? [] : Object.getOwnPropertyNames(object);
  const inherited = Object.getOwnPropertyNames(Object.getPrototypeOf(object) ?? {});
  return [...own.slice(0, MAX_FIELDS_SEARCHED), ...inherited];
}

/** As in `for (const child in children) child.members`. */
function isFieldOfIndex(object: unknown, key: unknown): boolean {
  return typeof object === 'string' && /^\d+$/.test(object) && typeof key === 'string';
}

function whyMissing(object: unknown, key: unknown, {text, subject}: Site): string {
  if (isFieldOfIndex(object, key)) {
    return `${subject} is ${describeValue(object)}, so ${text} is undefined; to loop over an array's items, use for...of, and not for...in`;
  }
  if (typeof object === 'number') {
    const advice = BOX_FIELDS.includes(key as string) ? `; if it is a box's number, the box is boxes[${subject}]` : '';
    return `${subject} is a number, so ${text} is undefined${advice}`;
  }
  if (typeof key === 'string') {
    if (object instanceof Box) {
      return describeMissingBoxField(key);
    }
    if (key in Object(object)) {
      return `${text} is undefined`;
    }
    return `${subject} has no field ${key.slice(0, 40)}${suggestion(key, fieldNames(object))}`;
  }
  if (!Number.isInteger(key)) {
    const advice = Number.isFinite(key) ? '; Math.floor makes a whole number' : '';
    return `the index in ${text} is ${describeValue(key)}${advice}`;
  }
  const length = Array.isArray(object) ? `, and its length is ${String(object.length)}` : '';
  return `${subject} has nothing at index ${String(key)}${length}`;
}

/** "node.kids is undefined", with the reason if that is known. */
function describeNothing(value: unknown, subject: string): string {
  const statement = `${subject} is ${describeValue(value)}`;
  if (value !== undefined || lastSite < 0 || siteAt(lastSite).text !== subject) {
    return statement;
  }
  const reason = whyMissing(lastObject, lastKey, siteAt(lastSite));
  return reason === statement ? statement : `${statement}: ${reason}`;
}

function isMistake(object: unknown, key: unknown, use: Use): boolean {
  if (use === 'arithmetic' || use === 'comparison') {
    return true;
  }
  const isExpected = use === 'test' || use === 'default';
  if (object instanceof Box) {
    return !isExpected || (typeof key === 'string' && nearestName(key, BOX_FIELDS) !== undefined);
  }
  return !isExpected && (typeof object === 'number' || isFieldOfIndex(object, key) || (object === boxes && !Number.isInteger(key)));
}

export const fieldChecks = {
  missing(object: unknown, key: unknown, index: number): undefined {
    const site = siteAt(index);
    if (isMistake(object, key, site.use)) {
      fail(whyMissing(object, key, site), site.line);
    }
    lastObject = object;
    lastKey = key;
    lastSite = index;
    return undefined;
  },

  noObject(value: unknown, index: number): never {
    const site = siteAt(index);
    fail(`there is no ${site.text.replace(/^a value$/, 'such field')}, because ${describeNothing(value, site.subject)}`, site.line);
  },

  noMethod(object: unknown, key: unknown, index: number): never {
    const site = siteAt(index);
    const advice = typeof key === 'string' ? suggestion(key, fieldNames(object)) : '';
    fail(`${site.text} is not a function${advice || `; ${site.subject} is ${describeValue(object)}`}`, site.line);
  },

  uncalled(index: number): never {
    const {text, line} = siteAt(index);
    fail(`${text} is a function, but is used as a number; call it with brackets, as in ${text}()`, line);
  },

  writable(object: unknown, index: number): unknown {
    if (object instanceof Box) {
      fail('it changes a box, which is not allowed; keep your own data in an array or an object of your own', siteAt(index).line);
    }
    if (object === boxes) {
      fail('it changes boxes, which is not allowed; work on an array of their numbers, such as [...boxes.keys()]', siteAt(index).line);
    }
    return object ?? fieldChecks.noObject(object, index);
  },

  /** A field may be missing on purpose, unless it is a box's, or one differs from it only in capitals or _. */
  lacksSome(object: unknown, names: string[], index: number): unknown {
    const site = siteAt(index);
    if (object === undefined || object === null) {
      fail(`no fields can be taken, because ${describeNothing(object, site.subject)}`, site.line);
    }
    for (const name of names.filter(each => !(each in Object(object)))) {
      const others = typeof object === 'object' ? Object.keys(object).filter(key => !names.includes(key)) : [];
      const isMisspelt = others.some(key => plainSpelling(key) === plainSpelling(name));
      if (isMisspelt || object instanceof Box || typeof object === 'number' || isFieldOfIndex(object, name)) {
        fail(whyMissing(object, name, {...site, text: name}), site.line);
      }
    }
    return object;
  },

  iterable(value: unknown, index: number): unknown {
    if (!Array.isArray(value) && !(Symbol.iterator in Object(value))) {
      const site = siteAt(index);
      fail(`an array is needed, but ${describeNothing(value, site.subject)}`, site.line);
    }
    return value;
  },
};
