// Highlights the lines that the grader's message refers to. The highlight follows those lines through edits.
import {type ChangeDesc, type EditorState, RangeSet, StateEffect, StateField, type Text} from '@codemirror/state';
import {Decoration, EditorView, gutterLineClass, GutterMarker} from '@codemirror/view';

/** Offsets in the text. */
export interface Span {
  from: number;
  to: number;
}

// Where a position goes when text is inserted exactly at it.
const AFTER_INSERTED_TEXT = 1;
const BEFORE_INSERTED_TEXT = -1;

export const setMark = StateEffect.define<Span | null>();

const markedLine = Decoration.line({class: 'marked'});
const markedNumber = new class extends GutterMarker {
  override elementClass = 'marked';
}();

function startsOfMarkedLines(state: EditorState): number[] {
  const span = state.field(mark);
  if (span === null) {
    return [];
  }
  const starts = [];
  for (let number = state.doc.lineAt(span.from).number; number <= state.doc.lineAt(span.to).number; number++) {
    starts.push(state.doc.line(number).from);
  }
  return starts;
}

function hasCommentAbove(text: Text, line: number): boolean {
  return line > 1 && text.line(line - 1).text.startsWith('//');
}

/**
 * The span from `line` to `lastLine`, or null if the text has no such `line`. The grader names several lines only
 * when they are a whole function, so such a span also includes the comment above that function.
 */
export function spanOfLines(text: Text, line: number, lastLine: number): Span | null {
  if (line < 1 || line > text.lines) {
    return null;
  }
  const last = Math.min(Math.max(line, lastLine), text.lines);
  let first = line;
  const isFunction = last > line;
  while (isFunction && hasCommentAbove(text, first)) {
    first--;
  }
  return {from: text.line(first).from, to: text.line(last).to};
}

/** Where the span is after the changes, or null if they deleted all of it. */
export function moveSpan(span: Span | null, changes: ChangeDesc): Span | null {
  if (span === null) {
    return null;
  }
  const from = changes.mapPos(span.from, AFTER_INSERTED_TEXT);
  const to = changes.mapPos(span.to, BEFORE_INSERTED_TEXT);
  const wasEmpty = span.from === span.to;
  const isDeleted = wasEmpty ? from > to : from >= to;
  return isDeleted ? null : {from, to};
}

export const mark: StateField<Span | null> = StateField.define<Span | null>({
  create: () => null,
  update(span, transaction) {
    for (const effect of transaction.effects) {
      if (effect.is(setMark)) {
        return effect.value;
      }
    }
    return transaction.docChanged ? moveSpan(span, transaction.changes) : span;
  },
  provide: field => [
    EditorView.decorations.compute([field, 'doc'],
        state => RangeSet.of(startsOfMarkedLines(state).map(start => markedLine.range(start)))),
    gutterLineClass.compute([field, 'doc'],
        state => RangeSet.of(startsOfMarkedLines(state).map(start => markedNumber.range(start)))),
  ],
});
