// The calls that an exercise makes. Each checks its arguments, and passes them to js_plugin.c.
import {Box, BOX_FIELDS, boxes, describeValue} from './boxes';
import {Ending, endRun, fail, Failure, monitor, spend} from './monitor';
import {nearestName} from './spelling';

declare function _js_check(line: number, a: number, b: number): number;
declare function _js_report(line: number, a: number, b: number): void;
declare function _js_setting(which: number): number;
declare function _js_draw_cell(minX: number, minY: number, maxX: number, maxY: number, depth: number, count: number): void;
declare function _js_draw_sweep(alongY: number, at: number): void;

const MAX_NARRATION = 255;

/** Passing one call, such as `report`, on to the C program takes about as long as this many steps. */
const STEPS_OF_RECORD = 4;
const STEPS_OF_NARRATION = 10 * STEPS_OF_RECORD;

const NO_BOX = -1;

/** How the calls behave in the run in progress. */
export const listening = {
  isCalled: false, // findPairs has been called; false while the top level of the file runs
  isDrawn: false, // drawCell is passed on to the C program
  isNarrated: false, // drawSweep and narrate are passed on to the C program
  chargesRecords: false, // a call that is passed on costs steps
};

function requireCalled(name: string): void {
  if (!listening.isCalled) {
    fail(`${name} is called as the file loads; call it from findPairs, which is called for you`);
  }
}

/**
 * Makes a call into the C program, and charges steps for it if `chargesRecords` is set. The C program may end the run
 * by longjmp, which arrives here as an exception.
 */
function record(call: () => void): void {
  if (listening.chargesRecords) {
    spend(STEPS_OF_RECORD);
  }
  try {
    call();
  } catch (thrown) {
    endRun(thrown);
  }
}

function isBoxNumber(value: unknown): value is number {
  const isInteger = typeof value === 'number' && (value | 0) === value;
  return isInteger && value >= 0 && value < boxes.length;
}

function whyNotBoxNumber(value: unknown): string {
  if (Number.isInteger(value)) {
    return boxes.length > 0 ? `there are only boxes 0 to ${String(boxes.length - 1)}` : 'there are no boxes';
  }
  const mistake = `it got ${describeValue(value)} where a box's number belongs`;
  if (value instanceof Box) {
    return `${mistake}; pass its index in the array of boxes, and not the box itself`;
  }
  if (typeof value === 'string') {
    return `${mistake}; for...in and an object's keys give strings, and for...of gives an array's items`;
  }
  return Number.isFinite(value) ? `${mistake}; Math.floor makes a whole number` : mistake;
}

function refusePair(name: string, a: unknown, b: unknown): never {
  requireCalled(name);
  let reason = 'a box does not collide with itself';
  if (!isBoxNumber(a) || !isBoxNumber(b)) {
    reason = whyNotBoxNumber(isBoxNumber(a) ? b : a);
  }
  const call = typeof a === 'number' && typeof b === 'number' ? `${name}(${String(a)}, ${String(b)})` : `of ${name}`;
  const line = monitor.line;
  endRun(new Failure(Ending.BadIndex, `${call} on line ${String(line)} has a bad index: ${reason}`, line));
}

function requireNumber(value: unknown, what: string): number {
  if (typeof value !== 'number') {
    fail(`${what} must be a number, but is ${describeValue(value)}`);
  }
  return value;
}

function edgeOf(area: Record<string, unknown>, name: string): number {
  const edge = area[name];
  if (typeof edge === 'number') {
    return edge;
  }
  const otherFields = Object.keys(area).filter(key => !BOX_FIELDS.includes(key));
  const near = edge === undefined ? nearestName(name, otherFields) : undefined;
  if (near !== undefined) {
    fail(`the area given to drawCell has a field ${near}, which must be spelt ${name}`);
  }
  return requireNumber(edge, `the ${name} of the area given to drawCell`);
}

/** `which` is the setting's place in the enum of exercise.h. */
function setting(name: string, which: number): number {
  requireCalled(name);
  return _js_setting(which);
}

export const calls = {
  check(a: unknown, b: unknown): boolean {
    if (!isBoxNumber(a) || !isBoxNumber(b)) {
      refusePair('check', a, b);
    }
    try {
      return _js_check(monitor.line, a, b) !== 0;
    } catch (thrown) {
      endRun(thrown);
    }
  },

  report(a: unknown, b: unknown): void {
    if (!isBoxNumber(a) || !isBoxNumber(b) || a === b) {
      refusePair('report', a, b);
    }
    record(() => {
      _js_report(monitor.line, a, b);
    });
  },

  gridColumns: (): number => setting('gridColumns', 0),
  gridRows: (): number => setting('gridRows', 1),
  nodeCapacity: (): number => setting('nodeCapacity', 2),
  maxDepth: (): number => setting('maxDepth', 3),
  sweepsAlongY: (): boolean => setting('sweepsAlongY', 4) !== 0,

  drawCell(area: unknown, depth: unknown, count: unknown): void {
    requireCalled('drawCell');
    if (typeof area !== 'object' || area === null) {
      fail(`the area given to drawCell must be {minX, minY, maxX, maxY}, but is ${describeValue(area)}`);
    }
    const edges = area as Record<string, unknown>;
    const minX = edgeOf(edges, 'minX');
    const minY = edgeOf(edges, 'minY');
    const maxX = edgeOf(edges, 'maxX');
    const maxY = edgeOf(edges, 'maxY');
    const level = requireNumber(depth, 'the depth given to drawCell');
    const boxCount = requireNumber(count, 'the count given to drawCell');
    if (listening.isDrawn) {
      record(() => {
        _js_draw_cell(minX, minY, maxX, maxY, level, boxCount);
      });
    }
  },

  drawSweep(alongY: unknown, at: unknown): void {
    requireCalled('drawSweep');
    const place = requireNumber(at, 'the second argument of drawSweep(alongY, at)');
    if (listening.isNarrated) {
      record(() => {
        _js_draw_sweep(alongY ? 1 : 0, place);
      });
    }
  },

  narrate(about: unknown, text: unknown): void {
    requireCalled('narrate');
    if (typeof text !== 'string') {
      fail(`the text of narrate(about, text) must be a string, but is ${describeValue(text)}`);
    }
    if (listening.isNarrated) {
      const values = [monitor.line, isBoxNumber(about) ? about : NO_BOX, text.slice(0, MAX_NARRATION)];
      record(() => {
        spend(listening.chargesRecords ? STEPS_OF_NARRATION : 0);
        ccall('js_narrate', 'number', ['number', 'number', 'string'], values);
      });
    }
  },
};
