// The steps of a task, which are the comments that begin "// Step N.", and the row of buttons for them.
import type {Text} from '@codemirror/state';
import type {EditorMarks, StepState} from './types';

const STEP_COMMENT = /^\s*\/\/ Step (\d\d?)\./;

export interface Step {
  number: number;
  line: number;
}

export function findSteps(text: Text): Step[] {
  const steps: Step[] = [];
  let line = 0;
  for (const lineText of text.iterLines()) {
    line++;
    const number = Number(STEP_COMMENT.exec(lineText)?.[1] ?? 0);
    if (number > 0 && !steps.some(step => step.number === number)) {
      steps.push({number, line});
    }
  }
  return steps.sort((a, b) => a.number - b.number);
}

/** Where to start typing: the end of the line that opens the step's function. */
export function startOfBody(text: Text, step: Step): number {
  for (let number = step.line + 1; number <= text.lines; number++) {
    const line = text.line(number);
    if (!line.text.trimStart().startsWith('//')) {
      return line.to;
    }
  }
  return text.line(step.line).to;
}

function newButton(): HTMLButtonElement {
  const button = document.createElement('button');
  const word = document.createElement('span');
  word.textContent = 'Step ';
  const emptyNumber = ''; // showSteps replaces this text with the step's number
  button.append(word, emptyNumber);
  return button;
}

/** Reuses the buttons that are in the row, so that a focused button keeps the focus. */
export function showSteps(row: HTMLElement, steps: Step[], marks: EditorMarks | null): void {
  const stateOf = (step: Step): StepState => marks?.steps.find(each => each.number === step.number)?.state ?? 'not judged';
  const next = steps.find(step => stateOf(step) === 'to do' || stateOf(step) === 'wrong');
  row.hidden = steps.length === 0;
  while (row.children.length > steps.length) {
    row.lastElementChild?.remove();
  }
  steps.forEach((step, index) => {
    let button = row.querySelectorAll('button')[index];
    if (button === undefined) {
      button = newButton();
      row.append(button);
    }
    button.value = String(step.number);
    button.lastChild?.replaceWith(button.value);
    button.dataset.state = stateOf(step);
    button.title = `Step ${button.value}: ${stateOf(step)}`;
    button.setAttribute('aria-label', button.title);
    button.setAttribute('aria-current', step === next ? 'step' : 'false');
  });
}
