// Checks a file before it runs: every name must be declared, and async, await and import are refused. So a variable
// whose `let` was forgotten is an error, even if the browser has a global of that name, such as `top` or `name`.
import type {AnyNode, Identifier, Program} from 'acorn';
import {suggestion} from './spelling';
import {childrenOf, lineOf, Refusal} from './syntax';

const NOT_OFFERED = new Set([
  'window', 'document', 'globalThis', 'process', 'require', 'module', 'exports', 'fetch', 'eval', 'Function', 'Promise',
  'setTimeout', 'setInterval', 'queueMicrotask', 'requestAnimationFrame', 'alert', 'prompt', 'localStorage', 'Proxy',
  'structuredClone',
]);

function namesInPattern(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'AssignmentPattern':
      return namesInPattern(node.left);
    case 'Property':
      return namesInPattern(node.value);
    case 'ObjectPattern':
    case 'ArrayPattern':
    case 'RestElement':
      return childrenOf(node).flatMap(namesInPattern);
    default:
      return [];
  }
}

export function namesDeclaredBy(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') {
    return node.declarations.flatMap(each => namesInPattern(each.id));
  }
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
    return namesInPattern(node.id);
  }
  return node.type === 'SwitchCase' ? node.consequent.flatMap(namesDeclaredBy) : [];
}

/** The names declared with `var` anywhere in the node, except in other functions. */
function hoistedNames(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration' && node.kind === 'var') {
    return namesDeclaredBy(node);
  }
  return 'params' in node ? [] : childrenOf(node).flatMap(hoistedNames);
}

/** The names that a node declares for the code inside it. */
function scopeOf(node: AnyNode): string[] {
  if ('params' in node) {
    const declared = node.type === 'ArrowFunctionExpression' ? [] : ['arguments', ...namesInPattern(node.id)];
    return [...declared, ...node.params.flatMap(namesInPattern), ...hoistedNames(node.body)];
  }
  switch (node.type) {
    case 'Program':
    case 'StaticBlock':
      return [...node.body.flatMap(namesDeclaredBy), ...hoistedNames(node)];
    case 'CatchClause':
      return namesInPattern(node.param);
    case 'ClassExpression':
      return namesInPattern(node.id);
    default:
      return childrenOf(node).flatMap(namesDeclaredBy);
  }
}

/** Whether an identifier in the child's place would be a variable. The name of a field or a label is not one. */
function canNameVariable(child: AnyNode, parent: AnyNode): boolean {
  if (parent.type === 'MemberExpression') {
    return parent.computed || child !== parent.property;
  }
  if ('key' in parent && 'computed' in parent) {
    return parent.computed || child !== parent.key || child === parent.value;
  }
  const isLabel = 'label' in parent && child === parent.label;
  return parent.type !== 'MetaProperty' && !isLabel;
}

function refuseUnsupported(node: AnyNode): void {
  const isImportMeta = node.type === 'MetaProperty' && node.meta.name === 'import';
  if (/^(Import|Export)/.test(node.type) || isImportMeta) {
    throw new Refusal('import and export cannot be used: the exercise is one plain file', lineOf(node));
  }
  const isAsyncFunction = 'async' in node && node.async;
  const isForAwait = 'await' in node && node.await;
  if (node.type === 'AwaitExpression' || isAsyncFunction || isForAwait) {
    throw new Refusal('async and await cannot be used: findPairs must report every pair before it returns', lineOf(node));
  }
  if (node.type === 'IfStatement' && node.consequent.type === 'EmptyStatement' && !node.alternate) {
    throw new Refusal('the ; straight after if (...) ends the if, so it controls nothing; remove the ;', lineOf(node.consequent));
  }
}

/** The names that are called anywhere in the node, or given to sort. */
function functionNamesUsed(node: AnyNode): string[] {
  const names = childrenOf(node).flatMap(functionNamesUsed);
  if (node.type !== 'CallExpression') {
    return names;
  }
  const isSort = node.callee.type === 'MemberExpression' && namesInPattern(node.callee.property).includes('sort');
  return [...names, ...namesInPattern(isSort ? node.arguments[0] : node.callee)];
}

function adviceOnUndeclared(name: string, visible: string[], program: Program): string {
  if (name === 'boxes' || name === 'world') {
    return '; it is a parameter of findPairs, so pass it on to the functions that need it';
  }
  const spelling = suggestion(name, visible);
  if (spelling !== '') {
    return spelling;
  }
  if (functionNamesUsed(program).includes(name)) {
    return '; check its spelling, or write a function of that name outside all the others';
  }
  return '; declare it with let or const, in a block that this line is inside';
}

function checkVariable(node: Identifier, visible: string[], program: Program): void {
  const name = node.name;
  if (name.startsWith('$$')) {
    throw new Refusal('names that begin with $$ are kept for the marking', lineOf(node));
  }
  if (visible.includes(name)) {
    return;
  }
  if (NOT_OFFERED.has(name)) {
    throw new Refusal(`${name} cannot be used in an exercise`, lineOf(node));
  }
  throw new Refusal(`${name} is not declared here${adviceOnUndeclared(name, visible, program)}`, lineOf(node));
}

function checkNode(node: AnyNode, outer: string[], program: Program): void {
  refuseUnsupported(node);
  if (node.type === 'Identifier') {
    checkVariable(node, outer, program);
    return;
  }
  const declared = scopeOf(node);
  const visible = declared.length > 0 ? [...declared, ...outer] : outer;
  for (const child of childrenOf(node)) {
    if (canNameVariable(child, node)) {
      checkNode(child, visible, program);
    }
  }
}

/** Throws a Refusal if the program uses an undeclared name or an unsupported feature, or has no findPairs. */
export function checkNames(program: Program, globals: string[]): void {
  checkNode(program, globals, program);
  const declared = scopeOf(program);
  if (!declared.includes('findPairs')) {
    const near = program.body.find(each => namesDeclaredBy(each).some(name => suggestion(name, ['findPairs'])));
    throw new Refusal('there is no function findPairs(boxes, world) at the top level of the file', near ? lineOf(near) : 0);
  }
}
