// What instrumented code calls when a field is missing, or may not be changed.
import {Box, BOX_FIELDS, boxes, describeMissingBoxField, describeValue} from './boxes';
import {fail} from './monitor';
import {nearestName, plainSpelling, suggestion} from './spelling';

/**
 * How the student's code uses a field. 'target' is a write, 'test' is a condition, and 'default' is the left side of
 * `||` or `??`.
 */
export type Use = 'value' | 'target' | 'test' | 'default' | 'arithmetic' | 'comparison';

/** What a message says in place of code that is too long to quote, or is not the student's. */
export const UNQUOTED = 'a value';

/** An expression in the student's code. If `text` is `node.area.minX`, then `subject` is `node.area`. */
export interface Site {
  line: number;
  text: string;
  subject: string;
  use: Use;
}

const MAX_FIELDS_SEARCHED = 100;
const MAX_SHOWN_KEY = 40;
const NO_SITE = -1;

let sites: Site[] = [];

// The last field read that gave undefined. It explains a later error: `node.kids[0]` fails because `node.kids` did.
let lastObject: unknown;
let lastKey: unknown;
let lastSite = NO_SITE;

export function setSites(all: Site[]): void {
  sites = all;
  lastSite = NO_SITE;
}

function siteAt(index: number): Site {
  return sites[index] ?? {line: 0, text: '', subject: '', use: 'value'};
}

function fieldNames(object: unknown): string[] {
  const ownNames = Array.isArray(object) || typeof object === 'string' ? [] : Object.getOwnPropertyNames(object);
  const inherited = Object.getOwnPropertyNames(Object.getPrototypeOf(object) ?? {});
  return [...ownNames.slice(0, MAX_FIELDS_SEARCHED), ...inherited];
}

/**
 * Whether a field is read from a string of digits. That happens when for...in is mistaken for for...of, as in
 * `for (const child in children) child.members`.
 */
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
    return `${subject} has no field ${key.slice(0, MAX_SHOWN_KEY)}${suggestion(key, fieldNames(object))}`;
  }
  if (!Number.isInteger(key)) {
    const advice = Number.isFinite(key) ? '; Math.floor makes a whole number' : '';
    return `the index in ${text} is ${describeValue(key)}${advice}`;
  }
  const length = Array.isArray(object) ? `, and its length is ${String(object.length)}` : '';
  return `${subject} has nothing at index ${String(key)}${length}`;
}

/** Returns words such as "node.kids is undefined", followed by the reason if that is known. */
function describeNothing(value: unknown, subject: string): string {
  const statement = `${subject} is ${describeValue(value)}`;
  const wasLastRead = lastSite !== NO_SITE && siteAt(lastSite).text === subject;
  if (value !== undefined || !wasLastRead) {
    return statement;
  }
  const reason = whyMissing(lastObject, lastKey, siteAt(lastSite));
  return reason === statement ? statement : `${statement}: ${reason}`;
}

function isMisspeltBoxField(key: unknown): boolean {
  return typeof key === 'string' && nearestName(key, BOX_FIELDS) !== undefined;
}

/** Whether the object is of a kind to which the student's code cannot have added the field. */
function cannotHaveField(object: unknown, key: unknown): boolean {
  return object instanceof Box || typeof object === 'number' || isFieldOfIndex(object, key);
}

function isMistake(object: unknown, key: unknown, use: Use): boolean {
  if (use === 'arithmetic' || use === 'comparison') {
    return true;
  }
  const allowsForMissing = use === 'test' || use === 'default';
  if (allowsForMissing) {
    return object instanceof Box && isMisspeltBoxField(key);
  }
  const isBadBoxIndex = object === boxes && !Number.isInteger(key);
  return isBadBoxIndex || cannotHaveField(object, key);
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
    const field = site.text === UNQUOTED ? 'such field' : site.text;
    fail(`there is no ${field}, because ${describeNothing(value, site.subject)}`, site.line);
  },

  noMethod(object: unknown, key: unknown, index: number): never {
    const site = siteAt(index);
    const advice = typeof key === 'string' ? suggestion(key, fieldNames(object)) : '';
    const description = `; ${site.subject} is ${describeValue(object)}`;
    fail(`${site.text} is not a function${advice || description}`, site.line);
  },

  uncalled(index: number): never {
    const {text, line} = siteAt(index);
    fail(`${text} is a function, but is used as a number; call it with brackets, as in ${text}()`, line);
  },

  /** Returns the object if the student's code may change it, and otherwise ends the run. */
  writable(object: unknown, index: number): unknown {
    if (object instanceof Box) {
      fail('it changes a box, which is not allowed; keep your own data in an array or an object of your own', siteAt(index).line);
    }
    if (object === boxes) {
      fail('it changes boxes, which is not allowed; work on an array of their numbers, such as [...boxes.keys()]', siteAt(index).line);
    }
    return object ?? fieldChecks.noObject(object, index);
  },

  /** Checks `const {a, b} = object` when a field is missing. That is allowed unless it is clearly a mistake. */
  lacksSome(object: unknown, names: string[], index: number): unknown {
    const site = siteAt(index);
    if (object === undefined || object === null) {
      fail(`no fields can be taken, because ${describeNothing(object, site.subject)}`, site.line);
    }
    for (const name of names.filter(each => !(each in Object(object)))) {
      const others = typeof object === 'object' ? Object.keys(object).filter(key => !names.includes(key)) : [];
      const isMisspelt = others.some(key => plainSpelling(key) === plainSpelling(name));
      if (isMisspelt || cannotHaveField(object, name)) {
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
