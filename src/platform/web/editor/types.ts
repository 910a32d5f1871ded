// What the page's script and the editor's bundle know of each other.

export type StepState = 'to do' | 'done' | 'wrong' | 'not judged';

/** The results of a run, as the editor shows them. Line numbers refer to `source`, and count from 1. */
export interface EditorMarks {
  task: string;
  source: string; // the code that was run
  isMarking: boolean;
  steps: {number: number; line: number; lastLine: number; state: StepState}[];
  line: number; // the first line that the message names, or 0
  lastLine: number;
  printed: string;
  printedIsFromSmallCase: boolean; // every mark passed, so `printed` comes from an extra run on a small case
}

/** The editor's position and size, in CSS pixels. `scale` is the number of CSS pixels in one of the theme's units. */
export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
  scale: number;
}

export interface StoredCode {
  source: string;
  undo: string; // CodeMirror's selection and history as JSON, or '' if there was no room
}

/** What the panel needs of the page. */
export interface Page {
  chooseTask(task: string): void;
  runCode(source: string): void;
  skeletonOf(task: string): string;
  closeEditor(): void;
  readCode(task: string): StoredCode | null;
  writeCode(task: string, code: StoredCode): boolean;
  download(name: string, bytes: Uint8Array): void;
  mayBeSandboxed(): boolean;
  notifyOfError(text: string): void;
}

export interface Panel {
  readonly element: HTMLElement;
  show(task: string, place: Place, isLight: boolean): void;
  hide(): void;
  focus(): void;
  showMarks(marks: EditorMarks): void;
  showEarlierMarks(marks: EditorMarks): void;
  openFile(file: File): Promise<void>;
}
