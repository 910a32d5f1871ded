// The boxes that a student's code is given. They are frozen, and so is their array.
import {fail} from './monitor';
import {suggestion} from './spelling';

export const BOX_FIELDS = ['minX', 'minY', 'maxX', 'maxY'];

export class Box {
  constructor(readonly minX: number, readonly minY: number, readonly maxX: number, readonly maxY: number) {
    Object.freeze(this);
  }
}

export function describeMissingBoxField(name: string): string {
  const advice = suggestion(name, BOX_FIELDS) || '; it has only minX, minY, maxX and maxY';
  return `a box has no field ${name}${advice}`;
}

/**
 * Each of these names gets a getter on Box that fails with advice. That catches the mistake even where the read is not
 * instrumented, as in `const {min_x} = box`.
 */
export const USUAL_MISSPELLINGS = ['min_x', 'min_y', 'max_x', 'max_y', 'minx', 'miny', 'maxx', 'maxy', 'x', 'y', 'width', 'height'];

for (const name of USUAL_MISSPELLINGS) {
  Object.defineProperty(Box.prototype, name, {get: () => fail(describeMissingBoxField(name))});
}

/** The boxes of the run in progress. */
export let boxes: readonly Box[] = [];

/** Copies an array of `bp_box` in the C program's memory. */
export function readBoxes(address: number, count: number): Box[] {
  const edges = new Float32Array(HEAPU8.buffer, address, 4 * count);
  const copies = [];
  for (let i = 0; i < edges.length; i += 4) {
    copies.push(new Box(edges[i] ?? 0, edges[i + 1] ?? 0, edges[i + 2] ?? 0, edges[i + 3] ?? 0));
  }
  return copies;
}

export function setBoxes(all: Box[]): void {
  boxes = Object.freeze(all);
}

/** Words for a message, such as `a box`, `the string "3"` or `2.5`. */
export function describeValue(value: unknown): string {
  if (value instanceof Box) {
    return 'a box';
  }
  if (Array.isArray(value)) {
    return 'an array';
  }
  switch (typeof value) {
    case 'string':
      return `the string ${JSON.stringify(value.slice(0, 20))}`;
    case 'object':
      return value === null ? 'null' : 'an object';
    case 'function':
    case 'bigint':
    case 'symbol':
      return `a ${typeof value}`;
    default:
      return String(value);
  }
}
