// One call of a student's findPairs, and how it ended.
import {describeValue, readBoxes, setBoxes, boxes} from './boxes';
import {bulkChecks} from './bulk';
import {listening} from './calls';
import {fieldChecks, setSites} from './fields';
import {provided, restartRandom} from './globals';
import type {Library} from './library';
import {Ending, endlessRecursion, endOfRun, fail, Failure, failureAt, monitor, spend, startMonitor} from './monitor';
import {hideOutput} from './printing';

/** Making a box takes about as long as this many steps. */
const STEPS_OF_BOX = 12;

/** A stack overflow with fewer active calls than this comes from too many arguments, not from recursion. */
const MIN_RECURSION_DEPTH = 100;
const MAX_SHOWN_MESSAGE = 140;

export interface Request {
  answered: number; // a bit for each function that is replaced by its answer
  boxesAddress: number;
  count: number;
  worldAddress: number;
  maxSteps: number;
  isFrame: boolean; // the run blocks the page, so making boxes and recording calls cost steps too
  reloads: boolean; // the file's top level is run again, which resets its variables
  hidesOutput: boolean;
  isDrawn: boolean;
  isNarrated: boolean;
}

const hooks = Object.assign(monitor, fieldChecks, bulkChecks);

/** The library that was last loaded. Its globals keep their values from one run to the next. */
let loaded: {library: Library; answered: number; findPairs: unknown} | undefined;

/** Rewords common errors, because each browser words them differently and may quote the instrumented code. */
function explainError({name, message}: Error): string {
  const variableName = /access (?:lexical declaration )?'(.+)' before init/.exec(message)?.[1];
  if (name === 'ReferenceError' && /before init|uninitialized/.test(message)) {
    return `${variableName ?? 'a variable'} is used before the let or const that declares it has run`;
  }
  if (name === 'TypeError' && /constant variable|assignment to const|assign to readonly/.test(message)) {
    return 'it assigns to a constant; declare a variable that changes with let';
  }
  if (name === 'RangeError' && /array (length|size)/i.test(message)) {
    return 'the length of an array must be a whole number, and not negative';
  }
  // The message quotes instrumented code, where `$$` is the monitor, or a value that has no name.
  if (name === 'TypeError' && /\$\$|intermediate value/.test(message)) {
    return 'a value is undefined, or is not the array, object or function that is needed there';
  }
  return `it threw ${name}: ${message.slice(0, MAX_SHOWN_MESSAGE).replace(/\.$/, '')}`;
}

function explainThrown(thrown: unknown): Failure {
  if (!(thrown instanceof Error)) {
    return failureAt(monitor.line, `it threw ${describeValue(thrown)}`, Ending.Crash);
  }
  const isDeep = monitor.depth > MIN_RECURSION_DEPTH;
  if (isDeep && /call stack|too much recursion/i.test(thrown.message)) {
    return endlessRecursion();
  }
  if (/call stack|too many (function )?arguments|string length|allocation|out of memory/i.test(thrown.message)) {
    return failureAt(monitor.line, 'an array or a string is far longer than the boxes could need', Ending.OutOfMemory);
  }
  return failureAt(monitor.line, explainError(thrown), Ending.Crash);
}

function callFindPairs(library: Library, request: Request): void {
  const {answered, count} = request;
  listening.isCalled = false;
  setBoxes([]);
  spend(request.isFrame ? count * STEPS_OF_BOX : 0);
  const isSameCode = loaded?.library === library && loaded.answered === answered;
  if (request.reloads || !isSameCode) {
    loaded = undefined; // in case loading throws
    restartRandom();
    loaded = {library, answered, findPairs: library.load(hooks, provided, answered)};
  }
  const findPairs = loaded?.findPairs;
  if (typeof findPairs !== 'function') {
    fail(`findPairs must be a function, but is ${describeValue(findPairs)}`, 0);
  }
  setBoxes(readBoxes(request.boxesAddress, count));
  listening.isCalled = true;
  monitor.line = 0;
  const [world] = readBoxes(request.worldAddress, 1);
  (findPairs as (...values: unknown[]) => unknown)(boxes, world);
}

/**
 * Runs findPairs once. Returns why it failed, or undefined if it returned normally. If the C program ended the run by
 * longjmp, that exception is thrown on to the caller.
 */
export function runLibrary(library: Library, request: Request): Failure | undefined {
  startMonitor(request.maxSteps);
  setSites(library.sites);
  hideOutput(request.hidesOutput);
  Object.assign(listening, {isDrawn: request.isDrawn, isNarrated: request.isNarrated, chargesRecords: request.isFrame});
  try {
    callFindPairs(library, request);
    return undefined;
  } catch (thrown) {
    loaded = undefined; // its globals may be half updated
    const end = endOfRun();
    if (!end) {
      return explainThrown(thrown);
    }
    if (end.thrown instanceof Failure) {
      return end.thrown;
    }
    throw end.thrown;
  }
}
