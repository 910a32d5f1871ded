// Tracks the student's code as it runs: the current line, the active calls, and the steps used. A step here is a unit
// of work, such as one call or one iteration of a loop. The monitor ends a run by throwing.

/** How a run ends. These are the values of `js_ending` in js_plugin.c. */
export enum Ending {
  Returned,
  BadIndex,
  Crash,
  OutOfStack,
  OutOfMemory,
  OutOfSteps,
}

export class Failure extends Error {
  constructor(readonly ending: Ending, message: string, readonly line: number) {
    super(message);
  }
}

/** Every browser's stack holds more calls than this, so the limit is the same in all. */
const MAX_DEPTH = 1200;
const MAX_LINES_NAMED = 4;

/** During this last fraction of the allowed steps, the monitor notes which loops are still running. */
const WATCHED_FRACTION = 1 / 8;

/** In endless recursion, a line is named if it made at least this fraction of the active calls. */
const REPEATED_FRACTION = 1 / 8;

/** Throwing and catching an exception takes about as long as this many steps. */
const STEPS_OF_CATCH = 500;

/** An array that `push` has made this long is mentioned if the steps run out. */
const LONG_ARRAY = 20_000;

/** The longest array that `push` may make. The largest case has fewer pairs than this. */
const MAX_PUSHED = 5_000_000;

/** The line from which each active call was made, indexed by the call's depth. Depth 0 is the top level. */
const callers = new Int32Array(MAX_DEPTH + 1);

let allowedSteps = 0;
let watchedSteps = 0;
let outermostLoop = {line: 0, depth: Infinity, nesting: 0};
let longestArray = 0;
let lineOfLongest = 0;
/** What has ended the run, which the student's code may not catch. */
let end: {thrown: unknown} | undefined;

export function withCommas(number: number): string {
  return number.toLocaleString('en-US');
}

export function endRun(thrown: unknown): never {
  end ??= {thrown};
  throw end.thrown;
}

export function endOfRun(): {thrown: unknown} | undefined {
  return end;
}

/** Makes a Failure that reads "on line 7, REASON. That was called from line 20". Unknown lines are left out. */
export function failureAt(line: number, reason: string, ending: Ending): Failure {
  if (line === 0) {
    return new Failure(ending, reason, 0);
  }
  const caller = callers[monitor.depth] ?? 0;
  const from = caller > 0 && caller !== line ? `. That was called from line ${String(caller)}` : '';
  return new Failure(ending, `on line ${String(line)}, ${reason}${from}`, line);
}

export function fail(reason: string, line = monitor.line, ending = Ending.Crash): never {
  endRun(failureAt(line, reason, ending));
}

/** The lines that made many of the active calls, in order. */
function repeatedCallers(): number[] {
  const callsFromLine = new Map<number, number>();
  for (const line of callers.subarray(1, monitor.depth + 1)) {
    callsFromLine.set(line, (callsFromLine.get(line) ?? 0) + 1);
  }
  const lines = [];
  for (const [line, count] of callsFromLine) {
    if (line > 0 && count >= monitor.depth * REPEATED_FRACTION) {
      lines.push(line);
    }
  }
  return lines.sort((a, b) => a - b);
}

export function endlessRecursion(): Failure {
  const lines = repeatedCallers().slice(0, MAX_LINES_NAMED);
  const first = lines[0] ?? monitor.line;
  let where = `line ${String(first)}`;
  if (lines.length > 1) {
    where = `lines ${lines.slice(0, -1).join(', ')} and ${String(lines[lines.length - 1])}`;
  }
  return new Failure(Ending.OutOfStack, `the calls on ${where} go on for ever, or over ${withCommas(MAX_DEPTH)} deep`, first);
}

function endIfOutOfSteps(): void {
  if (monitor.stepsLeft >= -watchedSteps) {
    return;
  }
  const line = outermostLoop.line || monitor.line;
  const place = outermostLoop.line > 0 ? 'the loop on line' : 'line';
  let reason = `it never returns, or is far too slow: it keeps running ${place} ${String(line)}`;
  if (longestArray > LONG_ARRAY) {
    reason += `, and the array on line ${String(lineOfLongest)} keeps growing`;
  }
  endRun(new Failure(Ending.OutOfSteps, reason, line));
}

export function spend(steps: number): void {
  monitor.stepsLeft -= steps;
  if (monitor.stepsLeft < 0) {
    endIfOutOfSteps();
  }
}

export function stepsTaken(): number {
  return allowedSteps - watchedSteps - monitor.stepsLeft;
}

export function startMonitor(maxSteps: number): void {
  allowedSteps = Math.min(maxSteps, 2 ** 30 - 1) | 0; // so that the count stays a small integer
  watchedSteps = Math.floor(allowedSteps * WATCHED_FRACTION);
  monitor.stepsLeft = (allowedSteps - watchedSteps) | 0;
  monitor.line = 0;
  monitor.depth = 0;
  outermostLoop = {line: 0, depth: Infinity, nesting: 0};
  longestArray = 0;
  end = undefined;
}

/** What instrumented code uses. */
export const monitor = {
  line: 0,
  depth: 0,
  stepsLeft: 0, // steps before the watched ones begin (see WATCHED_FRACTION); negative during them

  enter(): number {
    if (monitor.depth === MAX_DEPTH) {
      endRun(endlessRecursion());
    }
    monitor.depth++;
    callers[monitor.depth] = monitor.line;
    spend(1);
    return monitor.depth;
  },

  leave(depth: number): void {
    monitor.line = callers[depth] ?? 0;
    monitor.depth = depth - 1;
  },

  /**
   * Called on each iteration of a loop during the watched steps. The loops around an endless loop never get to
   * their next iteration, so the endless loop is the outermost one that calls this.
   */
  watchLoop(line: number, nesting: number): void {
    const depth = monitor.depth;
    const isInOuterCall = depth < outermostLoop.depth;
    const isOuterInSameCall = depth === outermostLoop.depth && nesting < outermostLoop.nesting;
    if (isInOuterCall || isOuterInSameCall) {
      outermostLoop = {line, depth, nesting};
    }
    endIfOutOfSteps();
  },

  /** Begins each `catch`. */
  caught(depth: number): void {
    if (end) {
      throw end.thrown;
    }
    monitor.depth = depth;
    spend(STEPS_OF_CATCH);
  },

  /**
   * Begins each `finally`, which may run while an exception is on its way out. Returns the current line and depth for
   * `endFinally` to restore, so that the exception is still blamed on the line that threw it.
   */
  beginFinally(depth: number): [number, number] {
    if (end) {
      throw end.thrown;
    }
    const place: [number, number] = [monitor.line, monitor.depth];
    monitor.depth = depth;
    return place;
  },

  endFinally(place: [number, number]): void {
    [monitor.line, monitor.depth] = place;
  },

  pushed(length: unknown): unknown {
    if (typeof length === 'number' && length > longestArray) {
      longestArray = length;
      lineOfLongest = monitor.line;
    }
    if (longestArray > MAX_PUSHED) {
      fail(`an array keeps growing, past ${withCommas(MAX_PUSHED)} items`, monitor.line, Ending.OutOfMemory);
    }
    return length;
  },
};
