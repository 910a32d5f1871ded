// One task's code, with its own view, undo history and marks. Every edit is stored at once.
import {historyField, isolateHistory, undo, undoDepth} from '@codemirror/commands';
import {type ChangeDesc, type ChangeSpec, EditorSelection, EditorState, type Text, Transaction} from '@codemirror/state';
import {EditorView, type ViewUpdate} from '@codemirror/view';
import {moveSpan, setMark, spanOfLines} from './mark';
import {fromOtherTab, setup} from './setup';
import {findSteps, startOfBody} from './steps';
import type {EditorMarks, Page, StoredCode} from './types';

const STORED_FIELDS = {history: historyField};
const SCROLL_MARGIN = 24;

/** The edit that turns `before` into `after`. It skips their common start and end, so a cursor or mark there stays put. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) {
    start++;
  }
  let sameAtEnd = 0;
  while (start + sameAtEnd < shorter && before[before.length - 1 - sameAtEnd] === after[after.length - 1 - sameAtEnd]) {
    sameAtEnd++;
  }
  return {from: start, to: before.length - sameAtEnd, insert: after.slice(start, after.length - sameAtEnd)};
}

export class TaskCode {
  readonly view: EditorView;
  marks: EditorMarks | null = null;

  /** False while the last edit could not be stored. */
  isStored = true;

  private storedSource: string | null; // as this tab last read or wrote it
  private lastRun: {text: Text; editsSince: ChangeDesc} | null = null;
  private otherTabEditTime: number | null = null; // when another tab first edited; null once this tab edits

  constructor(readonly task: string, private readonly page: Page, private readonly onEdit: () => void) {
    const stored = page.readCode(task);
    this.storedSource = stored?.source ?? null;
    this.view = new EditorView({state: this.restore(stored ?? {source: page.skeletonOf(task), undo: ''})});
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  get hasStartedOver(): boolean {
    return undoDepth(this.view.state) > 0 && this.source === this.page.skeletonOf(this.task);
  }

  /** Replaces all the code, as one step of Undo. Returns whether that changed anything. */
  replace(source: string): boolean {
    const {state} = this.view;
    const text = state.toText(source);
    if (text.eq(state.doc)) {
      return false;
    }
    this.forgetMarks();
    this.view.dispatch({
      changes: {from: 0, to: state.doc.length, insert: text},
      selection: {anchor: 0},
      annotations: isolateHistory.of('full'),
      scrollIntoView: true,
    });
    return true;
  }

  undo(): void {
    undo(this.view);
  }

  /**
   * Loads the code that another tab has stored, and returns whether that changed anything. Successive edits from other
   * tabs all get the same timestamp, so that CodeMirror joins them into one step of Undo.
   */
  followOtherTab(): boolean {
    const stored = this.page.readCode(this.task);
    if (stored === null || stored.source === this.storedSource) {
      return false;
    }
    this.storedSource = stored.source;
    this.isStored = true;
    const annotations = this.otherTabEditTime === null ? [isolateHistory.of('before')] : [];
    this.otherTabEditTime ??= Date.now();
    const before = this.source;
    this.view.dispatch({
      changes: difference(before, stored.source),
      annotations: [...annotations, fromOtherTab.of(true), Transaction.time.of(this.otherTabEditTime)],
    });
    return this.source !== before;
  }

  run(): void {
    const {state} = this.view;
    const noEdits = state.changes().desc;
    this.lastRun = {text: state.doc, editsSince: noEdits};
    this.page.runCode(this.source);
  }

  /** Highlights the lines that the marks name, and scrolls to them unless the student is typing. */
  showMarks(marks: EditorMarks): void {
    if (this.lastRun?.text.toString() !== marks.source) {
      return; // the marks are for code that has been replaced
    }
    const before = this.marks;
    this.marks = {...marks};
    const isWaitingForSteps = marks.isMarking && marks.steps.length === 0;
    if (isWaitingForSteps && before !== null) {
      this.marks.steps = before.steps;
    }
    const {text, editsSince} = this.lastRun;
    const span = moveSpan(spanOfLines(text, marks.line, marks.lastLine), editsSince);
    this.view.dispatch({effects: setMark.of(span)});
    // Printed output shrinks the view, so new output can hide lines that were visible.
    const isNew = before?.line !== marks.line || before.printed !== marks.printed;
    const isTyping = this.view.hasFocus && !editsSince.empty;
    if (span !== null && isNew && !isTyping) {
      // The range runs backwards, so that a span taller than the view shows its first lines.
      const range = EditorSelection.range(span.to, span.from);
      this.view.dispatch({effects: EditorView.scrollIntoView(range, {yMargin: SCROLL_MARGIN})});
    }
  }

  forgetMarks(): void {
    this.marks = null;
    this.lastRun = null;
    this.view.dispatch({effects: setMark.of(null)});
  }

  goToStep(number: number): void {
    const {doc} = this.view.state;
    const step = findSteps(doc).find(each => each.number === number);
    if (step !== undefined) {
      this.view.dispatch({
        selection: {anchor: startOfBody(doc, step)},
        effects: EditorView.scrollIntoView(doc.line(step.line).from, {y: 'start', yMargin: SCROLL_MARGIN}),
      });
    }
  }

  private restore(stored: StoredCode): EditorState {
    const extensions = [setup, EditorView.updateListener.of(this.onUpdate.bind(this))];
    try {
      const json = {...JSON.parse(stored.undo) as object, doc: stored.source};
      return EditorState.fromJSON(json, {extensions}, STORED_FIELDS);
    } catch {
      return EditorState.create({doc: stored.source, extensions}); // the code matters more than its history
    }
  }

  private store(): void {
    const {doc: source, ...rest} = this.view.state.toJSON(STORED_FIELDS) as {doc: string};
    this.isStored = this.page.writeCode(this.task, {source, undo: JSON.stringify(rest)});
    if (!this.isStored) {
      // The storage may be full, so try again without the undo history.
      this.isStored = this.page.writeCode(this.task, {source, undo: ''});
    }
    if (this.isStored) {
      this.storedSource = source;
    }
  }

  private onUpdate(update: ViewUpdate): void {
    if (!update.docChanged) {
      return;
    }
    if (this.lastRun !== null) {
      this.lastRun.editsSince = this.lastRun.editsSince.composeDesc(update.changes.desc);
    }
    if (!update.transactions.some(transaction => transaction.annotation(fromOtherTab) === true)) {
      this.otherTabEditTime = null;
      this.store();
    }
    this.onEdit();
  }
}
