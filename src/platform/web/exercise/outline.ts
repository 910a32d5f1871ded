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

/** The text of each token in the node. Semicolons are left out, as a formatter may add or remove them. */
function tokensOf(source: string, node: AnyNode): string[] {
  const text = source.slice(node.start, node.end);
  const tokens = [...tokenizer(text, {ecmaVersion: 2022})].map(token => text.slice(token.start, token.end));
  return tokens.filter(token => token !== ';');
}

/** The number in a comment such as "// Step 2.", or 0 if the text has no such comment. */
function stepNumberIn(text: string): number {
  const match = /\/\/ Step (\d+)\./.exec(text);
  return match === null ? 0 : Number(match[1]);
}

/** Describes the student's version of each function of the skeleton. Returns [] if the file lacks any of them. */
export function outlineOf(skeleton: string, source: string): OutlinedFunction[] {
  const given = parseSource(skeleton);
  const written = parseSource(source);
  const givenNames = given.body.flatMap(namesDeclaredBy);
  const addedNames = written.body.flatMap(namesDeclaredBy).filter(name => !givenNames.includes(name));
  const outline = [];
  let previousEnd = 0;
  for (const original of functionsOf(given)) {
    const studentVersion = functionsOf(written).find(each => each.id.name === original.id.name);
    if (!studentVersion) {
      return [];
    }
    const tokens = tokensOf(source, studentVersion);
    const textBefore = skeleton.slice(previousEnd, original.start);
    outline.push({
      name: studentVersion.id.name,
      step: stepNumberIn(textBefore),
      line: lineOf(studentVersion),
      lastLine: studentVersion.loc?.end.line ?? 0,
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
    const studentVersion = functionsOf(written).find(each => each.id.name === original.id.name);
    if (studentVersion === undefined) {
      return false;
    }
    const isEntryPoint = original.id.name === 'findPairs'; // the answer never calls it
    return isEntryPoint || studentVersion.params.length === original.params.length;
  });
}
