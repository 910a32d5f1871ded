// A file that has been checked and instrumented, and is ready to load. Making one runs none of its code.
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

/** Statements that replace each function whose bit is set in `$$answered`. */
function replacements(answer: Answer, written: Program, sites: Site[]): string {
  const given = parseSource(answer.skeleton);
  if (!keepsParameters(given, written)) {
    throw new Refusal('its functions do not have the parameters of the skeleton', 0);
  }
  const answers = functionsOf(parseSource(answer.source));
  const statements = functionsOf(given).map((original, index) => {
    const right = answers.find(each => each.id.name === original.id.name);
    const instrumenter = new Instrumenter(right ? answer.source : answer.skeleton, sites, false);
    return `if($$answered&${String(1 << index)})${original.id.name}=${instrumenter.functionValue(right ?? original)};`;
  });
  return statements.join('');
}

/** Throws a Refusal. */
export function makeLibrary(source: string, answer?: Answer): Library {
  const program = parseSource(source);
  checkNames(program, GLOBAL_NAMES);
  const sites: Site[] = [];
  const replaced = answer ? replacements(answer, program, sites) : '';
  const code = new Instrumenter(source, sites, true).program(program.body);
  // The inner function lets the student declare a name, such as maxDepth, that is also provided.
  const body = `"use strict";const{${Object.keys(provided).join()}}=$$globals;return(()=>{${replaced}${code};return findPairs})()`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- running the student's code is the purpose
  return {sites, load: new Function('$$', '$$globals', '$$answered', body) as Library['load']};
}
