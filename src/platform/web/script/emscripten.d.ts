// The names that the page's script uses from Emscripten's script. Emscripten's comes later in page.html, so these
// names exist only once `onRuntimeInitialized` has been called.

/** Emscripten reads these from `window.Module`. */
interface EmscriptenSettings {
  noInitialRun: boolean;
  printErr(line: string): void;
  onRuntimeInitialized(): void;
  onAbort(cause: unknown): void;
}

interface Window {
  Module: EmscriptenSettings;
}

/** The C program's memory. It is replaced when it grows, so never keep it. */
declare const HEAPU8: Uint8Array;

declare function UTF8ToString(address: number): string;
declare function stringToUTF8(text: string, address: number, size: number): void;
declare function lengthBytesUTF8(text: string): number;
declare function _malloc(size: number): number;
declare function _free(address: number): void;

declare function callMain(words: string[]): void;

declare function ccall(name: string, returns: 'number', types: string[], values: (string | number | boolean)[]): number;

/** The C program's files, which are held in memory. */
declare const FS: {
  chdir(path: string): void;
  mkdir(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  stat(path: string): {size: number};
  truncate(path: string, size: number): void;
  writeFile(path: string, data: string | Uint8Array, options?: {canOwn: boolean}): void;
};
