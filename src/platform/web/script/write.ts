// Joins the editor's panel to the demo. The panel is another bundle, which is not run until it is needed.
import type {EditorMarks, Page, Panel} from '../editor/types';
import {canvas, editorScript} from './elements';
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
  const made = new editor.EditorPanel({...program, runCode, readCode, writeCode, download, mayBeSandboxed});
  made.element.addEventListener('click', takeInputFromHost);
  canvas.addEventListener('pointerdown', () => {
    if (document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    }
    getSelection()?.removeAllRanges(); // or a browser may type on at the cursor
  });
  return made;
}

/** In CSS pixels, of which `scale` make one of the theme's units. A width of 0 hides it. */
export function placeEditor(task: string, x: number, y: number, width: number, height: number, scale: number,
                            isLight: boolean): void {
  if (width === 0) {
    panel?.hide();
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

export async function openCodeFile(file: File): Promise<void> {
  panel ??= makePanel();
  await panel.openFile(file);
}
