// Joins the editor's panel to the demo. The panel is another bundle, which is not run until it is needed.
import type {EditorMarks, Page, Panel} from '../editor/types';
import {canvas, editorScript, mirror} from './elements';
import {download} from './files';
import {hostHasInput, mayBeSandboxed, takeInputFromHost} from './frame';
import {runCode} from './marking';
import * as program from './program';
import {readCode, writeCode} from './storage';

export type {EditorMarks};

declare const editor: {EditorPanel: new (page: Page) => Panel};

/** In the order of the C program's faces. */
const FONTS = [
  {family: 'broadphase text', weight: '400'},
  {family: 'broadphase text', weight: '500'},
  {family: 'broadphase text', weight: '600'},
  {family: 'broadphase code', weight: '400'},
];

let panel: Panel | null = null;

function makePanel(): Panel {
  FONTS.forEach(({family, weight}, face) => {
    document.fonts.add(new FontFace(family, program.fontBytes(face), {weight}));
  });
  const script = document.createElement('script');
  script.textContent = editorScript.textContent;
  document.body.append(script);
  const newPanel = new editor.EditorPanel({...program, runCode, readCode, writeCode, download, mayBeSandboxed});
  mirror.append(newPanel.element); // mirror.ts then moves it to its place in the reading order
  newPanel.element.addEventListener('click', takeInputFromHost);
  canvas.addEventListener('pointerdown', () => {
    if (document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    }
    getSelection()?.removeAllRanges(); // otherwise some browsers would keep typing into the editor
  });
  return newPanel;
}

/** On a small screen the marks replace the editor. A keyboard's focus then goes to the button that brings it back. */
function hideEditor(): void {
  const focused = panel?.element.querySelector(':focus-visible');
  if (focused instanceof HTMLElement) {
    queueMicrotask(() => { // the C program is in the middle of a frame
      focused.blur(); // otherwise the browser would blur it later, which would clear the program's focus
      program.focusControl('edit-code');
    });
  }
  panel?.hide();
}

/**
 * Shows the editor at a position and size in CSS pixels, or hides it if `width` is 0. `scale` is the number of CSS
 * pixels in one of the theme's units.
 */
export function placeEditor(task: string, x: number, y: number, width: number, height: number, scale: number,
                            isLight: boolean): void {
  if (width === 0) {
    hideEditor();
    return;
  }
  panel ??= makePanel();
  const isOpening = panel.element.hidden;
  panel.show(task, {x, y, width, height, scale}, isLight);
  if (isOpening && !hostHasInput()) {
    panel.focus();
  }
}

export function showMarksInEditor(marks: EditorMarks): void {
  panel?.showMarks(marks);
}

export function showEarlierMarksInEditor(marks: EditorMarks): void {
  panel?.showEarlierMarks(marks);
}

export async function openCodeFile(file: File): Promise<void> {
  panel ??= makePanel();
  await panel.openFile(file);
}
