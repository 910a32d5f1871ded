// A "library" is a student's file that has been checked and instrumented, and is ready to load. Making one runs none of
// the student's code.
import type {Program} from 'acorn';
import type {Site} from './fields';
import {GLOBAL_NAMES, provided} from './globals';
import {Instrumenter} from './instrument';
import {checkNames} from './names';
import {functionsOf, keepsParameters} from './outline';
import {parseSource, Refusal} from './syntax';

export interface Library {
  sites: Site[];
  /** Runs the top level of the file, with fresh globals, and returns its findPairs. */
  load(monitor: object, globals: typeof provided, answered: number): unknown;
}

export interface Answer {
  skeleton: string;
  source: string;
}

/**
 * Returns code that swaps the student's functions for the answer's, so that the grader can find which one is wrong. It
 * has one statement for each function of the skeleton: function number i is replaced if bit i of `$$answered` is set
 * when the library loads. Where the answer lacks a function, the skeleton's version is used.
 */
function replacements(answer: Answer, written: Program, sites: Site[]): string {
  const given = parseSource(answer.skeleton);
  if (!keepsParameters(given, written)) {
    throw new Refusal('its functions do not have the parameters of the skeleton', 0);
  }
  const answers = functionsOf(parseSource(answer.source));
  const statements = functionsOf(given).map((original, index) => {
    const answerVersion = answers.find(each => each.id.name === original.id.name);
    const instrumenter = new Instrumenter(answerVersion ? answer.source : answer.skeleton, sites, {hasLines: false});
    return `if($$answered&${String(1 << index)})${original.id.name}=${instrumenter.functionValue(answerVersion ?? original)};`;
  });
  return statements.join('');
}

/** Checks and instruments the source. Throws a Refusal if it cannot be run. */
export function makeLibrary(source: string, answer?: Answer): Library {
  const program = parseSource(source);
  checkNames(program, GLOBAL_NAMES);
  const sites: Site[] = [];
  const replaced = answer ? replacements(answer, program, sites) : '';
  const code = new Instrumenter(source, sites, {hasLines: true}).program(program.body);
  // `body` is the text of `load`. It declares the provided globals, runs the replacements and the student's code, and
  // returns findPairs. The replacements can come first because function declarations are hoisted. The code is in an
  // inner function so that the student can declare a name, such as maxDepth, that is also provided.
  const body = `"use strict";const{${Object.keys(provided).join()}}=$$globals;return(()=>{${replaced}${code};return findPairs})()`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- running the student's code is the purpose
  return {sites, load: new Function('$$', '$$globals', '$$answered', body) as Library['load']};
}
