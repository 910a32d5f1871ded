// Start-up. The demo is the C program; this script only passes events in, and pictures and files out.
// What this file exports is the global `page`, which the C program calls.
import {listenForFiles, makeFolders} from './files';
import {listenToKeys} from './keys';
import {readLink, rewordForLink, toCommandLine} from './link';
import {listenToPointers} from './pointer';
import * as program from './program';
import {followSystemTheme, followWindowSize, showFailure} from './screen';

export {chooseFile, downloadSavedFiles} from './files';
export {addToLink, beginLink, copyLink} from './link';
export {show} from './screen';

/** The tests wait for this. */
export let hasStarted = false;

let lastErrorLine = '';

/** The C program calls this once it has accepted its command line. */
export function start(): void {
  hasStarted = true;
}

/** Starts the C program on the link's view. Returns why it cannot, or null if it has. */
function startFromLink(link: URLSearchParams): string | null {
  const commandLine = toCommandLine(link);
  if ('error' in commandLine) {
    return commandLine.error;
  }
  callMain(commandLine.words);
  return hasStarted ? null : rewordForLink(lastErrorLine);
}

function onProgramLoaded(): void {
  makeFolders();
  const link = readLink();
  const linkError = startFromLink(link);
  if (linkError !== null) {
    callMain([]);
  }
  const linkSetsTheme = linkError === null && link.has('theme');
  if (!linkSetsTheme) {
    followSystemTheme();
  }
  followWindowSize();
  if (linkError !== null) {
    program.notifyOfError(`This link cannot be opened: ${linkError}`);
  }
  listenToPointers();
  listenToKeys();
  listenForFiles();
  addEventListener('hashchange', () => {
    location.reload();
  });
}

window.Module = {
  noInitialRun: true,
  onRuntimeInitialized: onProgramLoaded,
  printErr(line): void {
    lastErrorLine = line;
  },
  onAbort(cause): void {
    showFailure(`The demo has stopped (${String(cause)}). It needs a browser with WebAssembly SIMD. ` +
                'Reload the page to try again.');
  },
};
