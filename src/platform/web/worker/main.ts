// The worker that marks. Its script is the exercise runtime, then this, and then the C program.
import type {Reply, Request} from './messages';

declare const exerciseRuntime: {takePrinted(): string};

/** In place of a mark's index, this asks about the mark that the grader has selected by itself. */
const FIRST_FAILURE = -1;

const loaded = new Promise<void>((resolve, reject) => {
  self.Module = {
    noInitialRun: true,
    onRuntimeInitialized: resolve,
    printErr(): void {
      // Whatever matters is in the submission.
    },
    onAbort: reject,
  };
});

function reply(message: Reply): void {
  postMessage(message);
}

function sendMarks(version: number, size: number, flags: {isLast: boolean; printedIsFromSmallCase: boolean}): void {
  if (size === 0) {
    throw new Error('out of memory');
  }
  const address = ccall('worker_bytes', 'number', [], []);
  const bytes = HEAPU8.slice(address, address + size);
  reply({kind: 'marks', version, bytes, printed: exerciseRuntime.takePrinted(), ...flags});
}

function explain(version: number, index: number): void {
  let printedIsFromSmallCase = false;
  if (index === FIRST_FAILURE) {
    printedIsFromSmallCase = ccall('worker_print_small_case', 'number', [], []) !== 0;
  }
  sendMarks(version, ccall('worker_explain', 'number', ['number'], [index]), {isLast: true, printedIsFromSmallCase});
}

function answer(request: Request): void {
  if (request.kind === 'explain') {
    explain(request.version, request.index);
    return;
  }
  const size = ccall('worker_mark', 'number', ['string', 'string'], [request.task, request.source]);
  sendMarks(request.version, size, {isLast: false, printedIsFromSmallCase: false});
  explain(request.version, FIRST_FAILURE);
}

addEventListener('message', (event: MessageEvent<Request>) => {
  loaded.then(() => {
    answer(event.data);
  }).catch((error: unknown) => {
    reply({kind: 'failure', version: event.data.version, cause: String(error)});
  });
});
