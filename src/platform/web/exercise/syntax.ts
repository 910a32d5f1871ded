// Parsing a student's file, and the helpers for its syntax tree.
import {type AnyNode, parse, type Program} from 'acorn';

/** Why a file cannot be run at all. */
export class Refusal extends Error {
  constructor(message: string, readonly line: number) {
    super(message);
  }
}

export function lineOf(node: AnyNode): number {
  return node.loc?.start.line ?? 0;
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

/**
 * The node's children, in source order. In a shorthand such as `{minX}`, the key and the value are the same text, so
 * only the value is returned.
 */
export function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === 'Property' && node.shorthand) {
    return [node.value];
  }
  const children = Object.values(node).flat().filter(isNode);
  return children.sort((a, b) => a.start - b.start);
}

interface ParseError extends SyntaxError {
  pos: number;
  loc: {line: number};
}

/** How many characters before a syntax error are searched for the name of a C type, as in `int i`. */
const MAX_LOOK_BACK = 20;

const CLOSERS: Record<string, string> = {'{': '}', '(': ')', '[': ']'};

interface Bracket {
  text: string;
  line: number;
  indent: number; // of its line
}

/** Follows the brackets as they are parsed, to say which one was not closed. */
class Brackets {
  readonly open: Bracket[] = [];
  /** The first { whose } is indented less than the line of the {. That } was probably meant for an outer block. */
  suspect: Bracket | undefined;

  constructor(private readonly lines: string[]) {}

  note(label: string, line: number, column: number): void {
    const indent = this.lines[line - 1]?.search(/\S/) ?? 0;
    if (label in CLOSERS || label === '${') {
      this.open.push({text: label.slice(-1), line, indent});
    } else if (Object.values(CLOSERS).includes(label)) {
      const opener = this.open.pop();
      const isBraceAtLineStart = label === '}' && column === indent;
      if (opener && isBraceAtLineStart && indent < opener.indent) {
        this.suspect ??= opener;
      }
    }
  }
}

function explainSyntaxError(source: string, error: ParseError, brackets: Brackets): Refusal {
  const reason = error.message.replace(/ \(\d+:\d+\)$/, '');
  const line = error.loc.line;
  if (reason !== 'Unexpected token') {
    return new Refusal(reason.charAt(0).toLowerCase() + reason.slice(1), line);
  }
  const token = /^(?:[\w$]{1,40}|\S)/u.exec(source.slice(error.pos))?.[0];
  const unclosed = brackets.open[brackets.open.length - 1];
  if (token === undefined) {
    const blamed = brackets.suspect ?? unclosed;
    if (blamed) {
      return new Refusal(`this ${blamed.text} is never closed`, blamed.line);
    }
    return new Refusal('the file ends in the middle of a statement', line);
  }
  const textBefore = source.slice(Math.max(0, error.pos - MAX_LOOK_BACK), error.pos);
  const type = /\b(int|float|double|bool|void)\s+$/.exec(textBefore)?.[1];
  if (type !== undefined) {
    return new Refusal(`JavaScript has no ${type}: declare things with let, const or function`, line);
  }
  if (unclosed && unclosed.text !== '{' && ';{}'.includes(token)) {
    const closer = CLOSERS[unclosed.text] ?? '';
    return new Refusal(
      `"${token}" was not expected here; the ${unclosed.text} on line ${String(unclosed.line)} may lack its ${closer}`, line);
  }
  return new Refusal(`"${token}" was not expected here`, line);
}

/** Parses the source as a module, which is always in strict mode. Throws a Refusal. */
export function parseSource(source: string): Program {
  const brackets = new Brackets(source.split('\n'));
  try {
    return parse(source, {
      ecmaVersion: 2022,
      sourceType: 'module',
      locations: true,
      preserveParens: true,
      onToken(token) {
        brackets.note(token.type.label, token.loc?.start.line ?? 0, token.loc?.start.column ?? 0);
      },
    });
  } catch (error) {
    if (error instanceof SyntaxError && 'loc' in error) {
      throw explainSyntaxError(source, error as ParseError, brackets);
    }
    throw error;
  }
}
