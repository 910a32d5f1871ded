// node mark.cjs TASK SEED FILE... marks JavaScript files with the WebAssembly build that lies beside it.
// For each file, this script prints 1 if the file meets the task or else 0, and then the file's row of the mark sheet.
// grader/node_marker.c starts the script, for one file at a time.

// What this uses of Node.js.
declare const __dirname: string;
declare const process: {argv: string[]; stdout: {write(text: string): void}};
declare function require(name: 'node:fs'): {readFileSync(path: string, encoding: 'utf8'): string};
declare function require(name: 'node:vm'): {runInThisContext(code: string): void};

const fs = require('node:fs');
const vm = require('node:vm');

const [task = '', seed = '0', ...paths] = process.argv.slice(2);
let row = '';

function markFiles(): void {
  for (const path of paths) {
    const source = fs.readFileSync(path, 'utf8');
    const size = lengthBytesUTF8(source) + 1; // with room for the closing '\0'
    const address = _malloc(size);
    stringToUTF8(source, address, size);
    row = '';
    const isMet = ccall('web_mark_file', 'number', ['string', 'string', 'string', 'number'], [task, seed, path, address]);
    process.stdout.write(String(isMet) + row);
  }
}

// The program is built for a browser. It looks at `document` and `window` as it loads, and without `fetch` it
// decodes its WebAssembly itself.
Object.assign(globalThis, {
  document: {},
  window: {},
  fetch: undefined,
  Module: {
    noInitialRun: true,
    onRuntimeInitialized: markFiles,
    print(line: string): void {
      row += `${line}\n`;
    },
  },
});
vm.runInThisContext(fs.readFileSync(`${__dirname}/exercise.js`, 'utf8'));
vm.runInThisContext(fs.readFileSync(`${__dirname}/program/broadphase.js`, 'utf8'));

export {};
