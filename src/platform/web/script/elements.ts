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

export const demo = find('#demo', HTMLElement);
export const mirror = find('#mirror', HTMLElement);
export const statusRegion = find('#announcements', HTMLElement);
export const alertRegion = find('#errors', HTMLElement);

export const placeholder = find('#placeholder', HTMLElement);
export const placeholderText = find('#status', HTMLParagraphElement);

export const dialog = find('dialog', HTMLDialogElement);
export const dialogTitle = find('dialog h2', HTMLHeadingElement);
export const dialogReason = find('dialog p', HTMLParagraphElement);
export const dialogText = find('dialog textarea', HTMLTextAreaElement);
export const dialogCloser = find('dialog button', HTMLButtonElement);
