// The elements of page.html.

function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

export const canvas = find('canvas', HTMLCanvasElement);
export const fileChooser = find('input', HTMLInputElement);
export const editorScript = find('#editor-script', HTMLScriptElement);

export const placeholder = find('main', HTMLElement);
export const placeholderText = find('#status', HTMLParagraphElement);

export const dialog = find('dialog', HTMLDialogElement);
export const dialogTitle = find('dialog h2', HTMLHeadingElement);
export const dialogReason = find('dialog p', HTMLParagraphElement);
export const dialogText = find('dialog textarea', HTMLTextAreaElement);
export const dialogCloser = find('dialog button', HTMLButtonElement);
