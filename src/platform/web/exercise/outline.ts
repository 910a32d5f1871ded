// The functions of a task's skeleton, as they stand in a student's file. See grader/outline.h.
import {type AnyNode, type FunctionDeclaration, type Program, tokenizer} from 'acorn';
import {namesDeclaredBy} from './names';
import {lineOf, parseSource} from './syntax';

export interface OutlinedFunction {
  name: string;
  step: number;
  line: number;
  lastLine: number;
  isUnchanged: boolean;
  callsOwnCode: boolean;
}

export function functionsOf(program: Program): FunctionDeclaration[] {
  return program.body.filter(node => node.type === 'FunctionDeclaration');
}

/** Semicolons are left out, as a formatter may add or remove them. */
function tokensOf(source: string, node: AnyNode): string[] {
  const text = source.slice(node.start, node.end);
  const tokens = [...tokenizer(text, {ecmaVersion: 2022})].map(token => text.slice(token.start, token.end));
  return tokens.filter(token => token !== ';');
}

/** Empty unless the file declares every function of the skeleton. */
export function outlineOf(skeleton: string, source: string): OutlinedFunction[] {
  const given = parseSource(skeleton);
  const written = parseSource(source);
  const givenNames = given.body.flatMap(namesDeclaredBy);
  const addedNames = written.body.flatMap(namesDeclaredBy).filter(name => !givenNames.includes(name));
  const outline = [];
  let previousEnd = 0;
  for (const original of functionsOf(given)) {
    const own = functionsOf(written).find(each => each.id.name === original.id.name);
    if (!own) {
      return [];
    }
    const tokens = tokensOf(source, own);
    outline.push({
      name: own.id.name,
      step: Number(/\/\/ Step (\d+)\./.exec(skeleton.slice(previousEnd, original.start))?.[1] ?? 0),
      line: lineOf(own),
      lastLine: own.loc?.end.line ?? 0,
      isUnchanged: tokens.join(' ') === tokensOf(skeleton, original).join(' '),
      callsOwnCode: addedNames.some(name => tokens.includes(name)),
    });
    previousEnd = original.end;
  }
  return outline;
}

/** False if the student has given a function more or fewer parameters, so that the answer cannot call it. */
export function keepsParameters(given: Program, written: Program): boolean {
  return functionsOf(given).every(original => {
    const own = functionsOf(written).find(each => each.id.name === original.id.name);
    return own !== undefined && (original.id.name === 'findPairs' || own.params.length === original.params.length);
  });
}
