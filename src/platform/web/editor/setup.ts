// How CodeMirror behaves. Its colours and sizes are in page.html.
import {defaultKeymap, history, historyKeymap, indentWithTab} from '@codemirror/commands';
import {javascriptLanguage} from '@codemirror/lang-javascript';
import {bracketMatching, indentOnInput, syntaxHighlighting} from '@codemirror/language';
import {Annotation, type Extension} from '@codemirror/state';
import {EditorView, highlightSpecialChars, keymap, lineNumbers} from '@codemirror/view';
import {tagHighlighter, tags} from '@lezer/highlight';
import {mark} from './mark';

const UNDO_DEPTH = 300;

/** Labels a change that was copied from another tab. */
export const fromOtherTab = Annotation.define<boolean>();

const highlighter = tagHighlighter([
  {tag: [tags.keyword, tags.bool, tags.null], class: 'keyword'},
  {tag: tags.comment, class: 'comment'},
  {tag: tags.string, class: 'string'},
  {tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], class: 'call'},
]);

function hasFiles(drop: DragEvent): boolean {
  return drop.dataTransfer !== null && drop.dataTransfer.files.length > 0;
}

export const setup: Extension = [
  javascriptLanguage,
  syntaxHighlighting(highlighter),
  history({
    minDepth: UNDO_DEPTH,
    joinToEvent: (transaction, isAdjacent) => isAdjacent || transaction.annotation(fromOtherTab) === true,
  }),
  lineNumbers(),
  bracketMatching(),
  indentOnInput(),
  highlightSpecialChars(),
  mark,
  keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({'tabindex': '0', 'aria-label': 'Your code', 'aria-describedby': 'editor-keys'}),
  // The page opens a dropped file. Returning true here stops CodeMirror from inserting the file's text as well.
  EditorView.domEventHandlers({drop: hasFiles}),
];
