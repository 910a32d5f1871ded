// Marking the editor's code in a worker, so that keys and clicks never wait for it.
import type {Reply, Request} from '../worker/messages';
import {keepMarks, showEarlierMarks} from './earlier_marks';
import * as program from './program';
import {placeEditor, showMarksInEditor} from './write';

/** The step limit ends most slow code. The timeout ends code that is stuck in one step, as in a regular expression. */
const TIMEOUT_MS = 20_000;

const NO_WORKER = 'The browser did not start the worker that marks. A site\'s security policy blocks it unless it has ' +
    'worker-src blob: and \'unsafe-eval\'.';

let worker: Worker | null = null;
let hasRuntime = false;
let taskInEditor = '';
let timeoutTimer: number | undefined;

/** The latest run. A reply to an earlier one is dropped. */
let run = {version: 0, task: '', source: '', isMarking: false};

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}

/**
 * Loads the exercise runtime into the page, once. The page needs it as well as the worker, because it runs the
 * student's code as the method `mine` and in the replay.
 */
function loadRuntime(): void {
  if (!hasRuntime) {
    const script = document.createElement('script');
    script.textContent = textOf('exercise-script');
    document.body.append(script);
    hasRuntime = true;
  }
}

function stopWorker(): void {
  clearTimeout(timeoutTimer);
  worker?.terminate();
  worker = null;
}

function showInEditor(printed: string, printedIsFromSmallCase = false): void {
  const {task, source, isMarking} = run;
  const marked = program.markedLines();
  keepMarks(task, source, marked);
  showMarksInEditor({...marked, task, source, isMarking, printed, printedIsFromSmallCase});
}

function fail(cause: string): void {
  stopWorker();
  if (run.isMarking) {
    run.isMarking = false;
    program.failMarking(run.source, cause, run.version);
    showInEditor('');
  }
}

function onReply(event: MessageEvent<Reply>): void {
  const reply = event.data;
  if (reply.version !== run.version) {
    return;
  }
  if (reply.kind === 'failure') {
    fail(`The marking stopped: ${reply.cause}`);
    return;
  }
  if (reply.isLast) {
    clearTimeout(timeoutTimer);
    run.isMarking = false;
  }
  loadRuntime();
  program.takeMarks(run.source, reply.bytes, run.version, reply.isLast);
  showInEditor(reply.printed, reply.printedIsFromSmallCase);
}

/** Returns null if the browser refuses to start a worker. */
function startWorker(): Worker | null {
  const parts = ['exercise-script', 'worker-script', 'program-script'].map(id => `${textOf(id)}\n`);
  const url = URL.createObjectURL(new Blob(parts, {type: 'text/javascript'}));
  try {
    const started = new Worker(url);
    started.addEventListener('message', onReply);
    started.addEventListener('error', () => {
      fail(NO_WORKER);
    });
    return started;
  } catch {
    return null;
  }
}

function send(request: Request): void {
  run.isMarking = true;
  worker ??= startWorker();
  if (worker === null) {
    fail(NO_WORKER);
    return;
  }
  clearTimeout(timeoutTimer);
  timeoutTimer = setTimeout(fail, TIMEOUT_MS, 'It was stopped after 20 seconds. Does one line take very long?');
  worker.postMessage(request);
}

/** Only the editor's Run calls this. */
export function runCode(source: string): void {
  if (run.isMarking) {
    stopWorker();
  }
  run = {version: run.version + 1, task: program.beginMarking(), source, isMarking: true};
  showMarksInEditor({...run, steps: [], line: 0, lastLine: 0, printed: '', printedIsFromSmallCase: false});
  send({kind: 'mark', version: run.version, task: run.task, source});
}

export function explainMark(index: number): void {
  if (worker !== null) {
    send({kind: 'explain', version: run.version, index});
  }
}

/** The worker starts with the editor, so that the first Run need not wait for it. */
export function openEditorAt(task: string, x: number, y: number, width: number, height: number, scale: number,
                             isLight: boolean): void {
  if (task !== run.task) {
    if (run.isMarking) {
      stopWorker();
    }
    run = {version: run.version + 1, task, source: '', isMarking: false};
  }
  placeEditor(task, x, y, width, height, scale, isLight);
  const isEditorOnShow = width > 0;
  if (isEditorOnShow) {
    worker ??= startWorker();
  }
  if (isEditorOnShow && task !== taskInEditor) {
    taskInEditor = task;
    // The C program is in the middle of a frame, and must not be called until that is over.
    queueMicrotask(() => {
      showEarlierMarks(task);
    });
  }
}
