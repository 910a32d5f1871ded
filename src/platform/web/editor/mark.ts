// The lines that a message names. They stay marked while text is added or removed around them.
import {type ChangeDesc, type EditorState, RangeSet, StateEffect, StateField, type Text} from '@codemirror/state';
import {Decoration, EditorView, gutterLineClass, GutterMarker} from '@codemirror/view';

/** Offsets in the text. */
export interface Span {
  from: number;
  to: number;
}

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

/** Null if the text has no such line. Several lines are a function, and take in the comment above it. */
export function spanOfLines(text: Text, line: number, lastLine: number): Span | null {
  if (line < 1 || line > text.lines) {
    return null;
  }
  const last = Math.min(Math.max(line, lastLine), text.lines);
  let first = line;
  while (last > line && first > 1 && text.line(first - 1).text.startsWith('//')) {
    first--;
  }
  return {from: text.line(first).from, to: text.line(last).to};
}

/** Null if all of it was deleted. */
export function moveSpan(span: Span | null, changes: ChangeDesc): Span | null {
  if (span === null) {
    return null;
  }
  const from = changes.mapPos(span.from, 1);
  const to = changes.mapPos(span.to, -1);
  const isDeleted = from > to || (from === to && span.from < span.to);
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
