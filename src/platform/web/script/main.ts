// Start-up. The demo is the C program; this script only passes events in, and pictures and files out.
// What this file exports is the global `page`, which the C program calls.
import {followAddress} from './address';
import {listenForFiles, makeFolders} from './files';
import {listenToKeys} from './keys';
import {listenToPointers} from './pointer';
import {loadPreferences} from './preferences';
import {followWindowSize, showFailure} from './screen';

export {chooseFile, downloadSavedFiles} from './files';
export {copyFigure, copyLink, openInFull} from './clipboard';
export {show} from './screen';

/** The tests wait for this. */
export let hasStarted = false;

function onProgramLoaded(): void {
  makeFolders();
  callMain([]);
  followWindowSize();
  loadPreferences();
  followAddress();
  listenToPointers();
  listenToKeys();
  listenForFiles();
  hasStarted = true;
}

window.Module = {
  noInitialRun: true,
  onRuntimeInitialized: onProgramLoaded,
  printErr(): void {
    // What the C program prints is also on its screen.
  },
  onAbort(cause): void {
    showFailure(`The demo has stopped (${String(cause)}). It needs a browser with WebAssembly SIMD. ` +
                'Reload the page to try again.');
  },
};
