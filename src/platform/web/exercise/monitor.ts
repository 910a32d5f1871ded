// The state of the run in progress: its line, its calls and its steps. It ends a run by throwing.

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

/** The loops are watched during the last of this many parts of the steps. */
const PARTS = 8;

/** An array that `push` has made this long is mentioned if the steps run out. */
const LONG_ARRAY = 20_000;

/** More than the largest case has pairs. */
const MAX_PUSHED = 5_000_000;

/** The line from which each active call was made. */
const callers = new Int32Array(MAX_DEPTH + 1);

let allowed = 0;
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

/** Puts the line before the reason, and the calling line after it. */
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

export function endlessRecursion(): Failure {
  const times = new Map<number, number>();
  for (const line of callers.subarray(1, monitor.depth + 1)) {
    times.set(line, (times.get(line) ?? 0) + 1);
  }
  const repeated = [...times].filter(([line, count]) => line > 0 && count >= monitor.depth / 8).map(([line]) => line);
  const lines = repeated.sort((a, b) => a - b).slice(0, MAX_LINES_NAMED);
  const first = lines[0] ?? monitor.line;
  const last = String(lines.pop() ?? first);
  const where = lines.length > 0 ? `lines ${lines.join(', ')} and ${last}` : `line ${last}`;
  return new Failure(Ending.OutOfStack, `the calls on ${where} go on for ever, or over ${withCommas(MAX_DEPTH)} deep`, first);
}

function endIfOutOfSteps(): void {
  if (monitor.stepsLeft >= -watchedSteps) {
    return;
  }
  const line = outermostLoop.line || monitor.line;
  let reason = `it never returns, or is far too slow: it keeps running ${outermostLoop.line ? 'the loop on ' : ''}line ${String(line)}`;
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
  return allowed - watchedSteps - monitor.stepsLeft;
}

export function startMonitor(maxSteps: number): void {
  allowed = Math.min(maxSteps, 2 ** 30 - 1) | 0; // so that the count stays a small integer
  watchedSteps = Math.floor(allowed / PARTS);
  monitor.stepsLeft = (allowed - watchedSteps) | 0;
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
  stepsLeft: 0, // until the loops are watched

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

  /** The loops around an endless one no longer turn, so it is the outermost that does. */
  lateTurn(line: number, nesting: number): void {
    const depth = monitor.depth;
    if (depth < outermostLoop.depth || (depth === outermostLoop.depth && nesting < outermostLoop.nesting)) {
      outermostLoop = {line, depth, nesting};
    }
    endIfOutOfSteps();
  },

  /** Begins each `catch`. Throwing takes as long as some hundreds of steps. */
  caught(depth: number): void {
    if (end) {
      throw end.thrown;
    }
    monitor.depth = depth;
    spend(500);
  },

  /** A `finally` may interrupt an exception, whose place must not be lost. */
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
