// Files that the user opens or downloads. The C program sees them in Emscripten's file system.
import {fileChooser} from './elements';
import * as program from './program';
import {openCodeFile} from './write';

const OPENED_FOLDER = '/opened/';
const SAVED_FOLDER = '/saved/';

const MAX_SHOWN_NAME = 200;
const DOWNLOAD_LIFETIME_MS = 60_000;

let lastOpenedPath: string | null = null;

/** The C program saves into its working folder. */
export function makeFolders(): void {
  FS.mkdir(OPENED_FOLDER);
  FS.mkdir(SAVED_FOLDER);
  FS.chdir(SAVED_FOLDER);
}

async function openFile(file: File, count: number): Promise<void> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (lastOpenedPath !== null) {
      FS.truncate(lastOpenedPath, 0); // to free its memory
    }
    lastOpenedPath = OPENED_FOLDER + file.name;
    FS.writeFile(lastOpenedPath, bytes, {canOwn: true});
    program.openFile(lastOpenedPath, count);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    program.notifyOfError(`${file.name.slice(0, MAX_SHOWN_NAME)}: cannot read: ${cause}`);
  }
}

function openFirst(files: FileList | null | undefined): void {
  if (files?.[0] === undefined) {
    return;
  }
  if (files[0].name.toLowerCase().endsWith('.js')) {
    void openCodeFile(files[0]);
  } else {
    void openFile(files[0], files.length);
  }
}

export function chooseFile(): void {
  fileChooser.value = ''; // otherwise choosing the same file again would send no event
  fileChooser.click();
}

export function download(name: string, bytes: Uint8Array): void {
  const url = URL.createObjectURL(new Blob([bytes]));
  const anchor = document.createElement('a');
  anchor.href = url;
  anchor.download = name;
  anchor.click();
  setTimeout(() => {
    URL.revokeObjectURL(url);
  }, DOWNLOAD_LIFETIME_MS);
}

/**
 * Downloads each file that the C program has saved. The file is then emptied but not deleted, so that the program gives
 * its next file a new number.
 */
export function downloadSavedFiles(): void {
  for (const name of FS.readdir(SAVED_FOLDER)) {
    const path = SAVED_FOLDER + name;
    if (!name.startsWith('.') && FS.stat(path).size > 0) {
      download(name, FS.readFile(path));
      FS.truncate(path, 0);
    }
  }
}

export function listenForFiles(): void {
  fileChooser.addEventListener('change', () => {
    openFirst(fileChooser.files);
  });
  addEventListener('dragover', event => {
    event.preventDefault();
  });
  addEventListener('drop', event => {
    event.preventDefault();
    openFirst(event.dataTransfer?.files);
  });
  addEventListener('beforeunload', event => {
    if (program.hasUnsavedWork()) {
      event.preventDefault(); // the browser then asks before it leaves
    }
  });
}
