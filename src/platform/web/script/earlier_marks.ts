// Keeps the score and the steps' states of each task's last run, and shows them again after a reload.
import type {StepState} from '../editor/types';
import * as program from './program';
import {readMarks, writeMarks} from './storage';
import {showEarlierMarksInEditor} from './write';

const LETTERS: Record<StepState, string> = {'to do': 't', 'done': 'd', 'wrong': 'w', 'not judged': 'n'};
const STATES = Object.keys(LETTERS) as StepState[];

export function keepMarks(task: string, source: string, {score, steps}: program.MarkedLines): void {
  const lastStep = Math.max(0, ...steps.map(step => step.number));
  const letters = new Array<string>(lastStep).fill(LETTERS['not judged']);
  for (const step of steps) {
    letters[step.number - 1] = LETTERS[step.state];
  }
  writeMarks(task, {source, score, steps: letters.join('')});
}

export function showEarlierMarks(task: string): void {
  const stored = readMarks(task);
  if (stored === null) {
    return;
  }
  program.showEarlierScore(stored.score);
  const steps = Array.from(stored.steps, (letter, index) => {
    const state = STATES.find(each => LETTERS[each] === letter) ?? 'not judged';
    return {number: index + 1, line: 0, lastLine: 0, state};
  });
  showEarlierMarksInEditor({task, source: stored.source, steps, isMarking: false, line: 0, lastLine: 0, printed: '',
                            printedIsFromSmallCase: false});
}
