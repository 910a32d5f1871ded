// The dialog that offers text to select, which a canvas cannot do.
import {dialog, dialogCloser, dialogReason, dialogText, dialogTitle} from './elements';
import * as program from './program';

export function offerText(title: string, reason: string, text: string): void {
  dialog.className = program.themeName();
  dialogTitle.textContent = title;
  dialogReason.textContent = reason;
  dialogText.value = text;
  if (!dialog.open) {
    dialog.showModal();
  }
  dialogText.select();
  dialogText.scrollTop = 0;
}

export function listenToDialog(): void {
  dialogCloser.addEventListener('click', () => {
    dialog.close();
  });
}
