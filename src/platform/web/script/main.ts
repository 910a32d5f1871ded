// Start-up. The demo is the C program; this script only passes events in, and pictures and files out.
// What this file exports is the global `page`, which the C program calls.
import {followAddress} from './address';
import {listenToDialog} from './dialog';
import {listenForFiles, makeFolders} from './files';
import {shareWithHost} from './frame';
import {listenToKeys} from './keys';
import {startMirror} from './mirror';
import {showDemo, showFailure, showLoading} from './placeholder';
import {listenToPointers} from './pointer';
import {followDevice, loadPreferences} from './preferences';
import * as program from './program';
import {offerRepository} from './repository';
import {followWindowSize} from './screen';

export {chooseFile, downloadSavedFiles} from './files';
export {copyFigure, copyLink, openInFull} from './clipboard';
export {explainMark, openEditorAt} from './marking';
export {openRepository} from './repository';
export {show} from './screen';

/** The tests wait for this. */
export let hasStarted = false;

let lastPrinted = '';

function onProgramLoaded(): void {
  makeFolders();
  callMain([]);
  if (!program.isRunning()) {
    showFailure(lastPrinted);
    return;
  }
  showDemo();
  shareWithHost();
  offerRepository();
  followDevice();
  followWindowSize();
  loadPreferences();
  followAddress();
  startMirror();
  listenToPointers();
  listenToKeys();
  listenForFiles();
  listenToDialog();
  hasStarted = true;
}

showLoading();

window.Module = {
  noInitialRun: true,
  onRuntimeInitialized: onProgramLoaded,
  printErr(line): void {
    lastPrinted = line; // once the demo runs, what it prints is also on its screen
  },
  onAbort: showFailure,
};
