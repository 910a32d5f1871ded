// Rewrites a student's code so that it tells the monitor, which it knows as `$$`, what it is doing.
// Every line number is written into the code, so none comes from a browser's own stack trace.
//
// The rewritten code has these variables of its own:
//   $$v         the value that was just computed
//   $$o0, $$k0  the object and the key of a field that is being read; $$o1 and $$k1 are for a read inside a key
//   $$d         the call depth of the current function
//   $$f         the line and depth to restore at the end of a `finally`
import type {
  AnyNode, AssignmentExpression, BinaryExpression, CallExpression, Function as FunctionNode, Identifier, MemberExpression,
  NewExpression, UnaryExpression, UpdateExpression,
} from 'acorn';
import {USUAL_MISSPELLINGS} from './boxes';
import {BULK_METHODS, CHANGING_METHODS} from './bulk';
import {type Site, UNQUOTED, type Use} from './fields';
import {childrenOf, lineOf} from './syntax';

const MAX_QUOTED = 40;

/** Making an object or an array, and collecting it later, takes about as long as this many steps. */
const STEPS_OF_LITERAL = 4;

const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '**']);
const COMPARISONS = new Set(['<', '<=', '>', '>=']);
const EQUALITIES = new Set(['==', '===', '!=', '!==']);
const NUMBER_SETTINGS = new Set(['gridColumns', 'gridRows', 'nodeCapacity', 'maxDepth']);
/** Matches Array, ArrayBuffer, a typed array such as Float32Array, Set and Map. */
const ARRAY_MAKER = /^(\w+\d(Clamped)?)?Array(Buffer)?$|^Set$|^Map$/;

function isText(node: AnyNode): boolean {
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    return isText(node.left) || isText(node.right);
  }
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}

/** Whether the node is a field that can be rewritten: `super.x` and `this.#x` cannot. */
function isField(node: AnyNode): node is MemberExpression {
  return node.type === 'MemberExpression' && node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';
}

/** The `n` of a call such as `new Array(n)` or `new Set(n)`. Other calls have none. */
function sizeArgument(node: CallExpression | NewExpression): AnyNode | undefined {
  const makesArray = node.callee.type === 'Identifier' && ARRAY_MAKER.test(node.callee.name);
  if (!makesArray || node.arguments.length !== 1) {
    return undefined;
  }
  const argument = node.arguments[0];
  return argument?.type === 'SpreadElement' ? undefined : argument;
}

/** The parts of `object.key` or `object[key]`, rewritten so that each is evaluated once. */
interface Access {
  site: string;
  read: string; // reads the field, and keeps the object and the key
  object: string;
  key: string;
  suffix: string; // `.key`, or `[key]` with the kept key
}

export class Instrumenter {
  private readonly hasLines: boolean;
  private line = 0;
  private loopDepth = 0;
  private keyDepth = 0; // in `a[b[c]]`, `a` must be kept while `b[c]` is evaluated
  private deepestKey = 0;
  // Whether the monitor counts the code as a call. It does not count the top level, or a generator, which can pause.
  private isInCall = false;

  /** The instrumenter appends to `sites`. If `hasLines` is false, as for an answer, every line number is 0. */
  constructor(private readonly source: string, private readonly sites: Site[], options: {hasLines: boolean}) {
    this.hasLines = options.hasLines;
  }

  program(statements: AnyNode[]): string {
    const body = this.statements(statements);
    return `${this.temporaries()}const $$d=0;${body}`;
  }

  /** A function declaration, as an expression. */
  functionValue(node: AnyNode): string {
    return `(${this.emit(node)})`;
  }

  private lineOf(node: AnyNode): string {
    return String(this.hasLines ? lineOf(node) : 0);
  }

  private quote(node: AnyNode): string {
    const text = this.source.slice(node.start, node.end).replace(/\s+/g, ' ');
    return text.length > MAX_QUOTED || !this.hasLines ? UNQUOTED : text;
  }

  private site(node: AnyNode, subject: AnyNode, use: Use = 'value'): string {
    this.sites.push({line: Number(this.lineOf(node)), text: this.quote(node), subject: this.quote(subject), use});
    return String(this.sites.length - 1);
  }

  private temporaries(): string {
    const pairs = Array.from({length: this.deepestKey + 1}, (_, i) => `,$$o${String(i)},$$k${String(i)}`);
    return `let $$v${pairs.join('')};`;
  }

  /** The node's own text, with each child rewritten. */
  private copy(node: AnyNode, rewrite = (child: AnyNode): string => this.emit(child)): string {
    let text = '';
    let copied = node.start;
    for (const child of childrenOf(node)) {
      text += this.source.slice(copied, child.start) + rewrite(child);
      copied = child.end;
    }
    return text + this.source.slice(copied, node.end);
  }

  // ---- Statements ----

  private statement(node: AnyNode): string {
    this.line = lineOf(node);
    return `$$.line=${this.lineOf(node)};${this.emit(node)}\n`;
  }

  private statements(nodes: AnyNode[]): string {
    return nodes.map(node => this.statement(node)).join('');
  }

  private loop(node: AnyNode & {body: AnyNode}): string {
    this.loopDepth++;
    const countStep = `if(--$$.stepsLeft<0)$$.watchLoop(${this.lineOf(node)},${String(this.loopDepth)});`;
    const text = this.copy(node, child => {
      if (child === node.body) {
        return `{${countStep}${this.statement(child)}}`;
      }
      if (node.type === 'ForOfStatement' && child === node.right) {
        return `$$.iterable(${this.emit(child)},${this.site(child, child)})`;
      }
      if ('left' in node && child === node.left) {
        return this.emit(child, 'target');
      }
      if (child.type === 'VariableDeclaration') {
        return this.emit(child);
      }
      return `($$.line=${this.lineOf(child)},${this.emit(child, 'test')})`;
    });
    this.loopDepth--;
    return text;
  }

  private returning(value: AnyNode | null | undefined): string {
    const text = value ? this.emit(value) : 'void 0';
    return this.isInCall ? `return($$v=(${text}),$$.leave($$d),$$v);` : `return(${text});`;
  }

  private functionBody(node: FunctionNode): string {
    const {line, loopDepth, keyDepth, deepestKey, isInCall} = this;
    Object.assign(this, {line: lineOf(node.body), loopDepth: 0, keyDepth: 0, deepestKey: 0, isInCall: !node.generator});
    let body: string;
    if (node.body.type === 'BlockStatement') {
      body = `${this.statements(node.body.body)};${this.returning(null)}`;
    } else {
      body = `$$.line=${this.lineOf(node.body)};${this.returning(node.body)}`;
    }
    const text = `{${this.temporaries()}const $$d=${node.generator ? '$$.depth' : '$$.enter()'};${body}}`;
    Object.assign(this, {line, loopDepth, keyDepth, deepestKey, isInCall});
    return text;
  }

  // ---- Fields ----

  private access(node: MemberExpression, use: Use): Access {
    const object = `$$o${String(this.keyDepth)}`;
    const keptKey = `$$k${String(this.keyDepth)}`;
    // A comparison such as `while (sorted[i] > x)` may read past the array's end on purpose, so it counts as a plain read.
    const comparesItem = node.computed && use === 'comparison';
    const site = this.site(node, node.object, comparesItem ? 'value' : use);
    const kept = `((${object}=${this.emit(node.object)})??$$.noObject(${object},${site}))`;
    if (!node.computed) {
      const name = (node.property as {name: string}).name;
      return {site, object, read: `${kept}.${name}`, key: `"${name}"`, suffix: `.${name}`};
    }
    this.keyDepth++;
    this.deepestKey = Math.max(this.deepestKey, this.keyDepth);
    const key = this.emit(node.property);
    this.keyDepth--;
    return {site, object, read: `${kept}[${keptKey}=(${key})]`, key: keptKey, suffix: `[${keptKey}]`};
  }

  private field(node: MemberExpression, use: Use): string {
    if (use === 'target') {
      return this.copy(node, child => {
        return child === node.object ? `$$.writable(${this.emit(child)},${this.site(node, child)})` : this.emit(child);
      });
    }
    const {read, object, key, site} = this.access(node, use);
    // Box has a getter that throws for each usual misspelling, so the line must be right before such a field is read.
    const mayThrow = node.property.type === 'Identifier' && USUAL_MISSPELLINGS.includes(node.property.name);
    const isOnLaterLine = lineOf(node) !== this.line;
    const setLine = mayThrow && isOnLaterLine ? `$$.line=${this.lineOf(node)},` : '';
    return `(${setLine}($$v=${read})===void 0?$$.missing(${object},${key},${site}):$$v)`;
  }

  /**
   * Rewrites an assignment, `++` or `--`. Forms such as `node.count++` and `node.count += 1` read the field before they
   * write it, so they are also checked for a missing field.
   */
  private update(node: AssignmentExpression | UpdateExpression, target: AnyNode, use: Use): string {
    const withoutEquals = node.operator.slice(0, -1); // such as + for +=
    const readsNumber = node.type === 'UpdateExpression' || ARITHMETIC.has(withoutEquals);
    if (!readsNumber || !isField(target) || use === 'default') {
      return this.copy(node, child => this.emit(child, child === target ? 'target' : 'value'));
    }
    const {read, object, key, site, suffix} = this.access(target, 'arithmetic');
    const text = this.copy(node, child => (child === target ? `$$.writable(${object},${site})${suffix}` : this.emit(child)));
    return `(${read}===void 0&&$$.missing(${object},${key},${site}),${text})`;
  }

  private assignment(node: AssignmentExpression, use: Use): string {
    const text = this.update(node, node.left, use);
    const mayJoinText = node.operator === '+=' || ['BinaryExpression', 'TemplateLiteral'].includes(node.right.type);
    return mayJoinText ? `$$.joined(${text})` : text;
  }

  /**
   * Rewrites the right side of `const {minX, maxX} = value` or `const [a, b] = value`, to check that it can be
   * unpacked.
   */
  private unpacked(pattern: AnyNode, value: AnyNode): string {
    const text = this.emit(value);
    if (pattern.type === 'ArrayPattern') {
      return `$$.iterable(${text},${this.site(value, value)})`;
    }
    if (pattern.type !== 'ObjectPattern') {
      return text;
    }
    const names = pattern.properties.flatMap(each => {
      const isRequired = each.type === 'Property' && !each.computed && each.value.type !== 'AssignmentPattern';
      return isRequired && each.key.type === 'Identifier' ? [each.key.name] : [];
    });
    // The rewritten code tests the fields inline, and calls the slower `lacksSome` only if one is missing.
    const allPresent = ['$$v!=null', ...names.map(name => `$$v.${name}!==void 0`)].join('&&');
    return `($$v=(${text}),${allPresent}?$$v:$$.lacksSome($$v,${JSON.stringify(names)},${this.site(value, value)}))`;
  }

  /** Rewrites an optional chain such as `a?.b.c`. Its fields may be missing on purpose, so they are not checked. */
  private chain(node: AnyNode): string {
    if (node.type !== 'MemberExpression' && node.type !== 'CallExpression') {
      return this.emit(node);
    }
    return this.copy(node, child => {
      const isEarlierPartOfChain = child.start === node.start; // the object or the callee, not a key or an argument
      return isEarlierPartOfChain ? this.chain(child) : this.emit(child);
    });
  }

  // ---- Calls ----

  private methodCall(node: CallExpression, callee: MemberExpression): string {
    const {read, object, key, site, suffix} = this.access(callee, 'value');
    const name = callee.computed ? '' : suffix.slice('.'.length);
    const isOfMath = callee.object.type === 'Identifier' && callee.object.name === 'Math';
    const use = isOfMath ? 'arithmetic' : 'value';
    const values = node.arguments.map(each => this.emit(each, use)).join(',');
    let receiver = `(typeof ${read}==="function"?${object}:$$.noMethod(${object},${key},${site}))`;
    if (CHANGING_METHODS.has(name)) {
      receiver = `$$.writable(${receiver},${site})`;
    }
    if (BULK_METHODS.has(name)) {
      return `$$.bulk(${receiver},${key},[${values}])`;
    }
    const text = `${receiver}${suffix}(${values})`;
    return name === 'push' ? `$$.pushed(${text})` : text;
  }

  private call(node: CallExpression | NewExpression): string {
    const callee = node.callee;
    const isOnLaterLine = lineOf(node) !== this.line;
    let text: string;
    if (node.type === 'CallExpression' && isField(callee)) {
      text = this.methodCall(node, callee);
    } else {
      const size = sizeArgument(node);
      text = this.copy(node, child => (child === size ? `$$.sized(${this.emit(child)})` : this.emit(child)));
    }
    return isOnLaterLine ? `($$.line=${this.lineOf(node)},${text})` : text;
  }

  /**
   * How an operator uses its operands. Arithmetic on the left of `||`, as in `(counts[key] + 1) || 1`, allows for a
   * missing field, so there the operands count as plain values.
   */
  private operandUse(node: AnyNode & {operator: string}, use: Use): Use {
    if (ARITHMETIC.has(node.operator)) {
      return use === 'default' || isText(node) ? 'value' : 'arithmetic';
    }
    return COMPARISONS.has(node.operator) ? 'comparison' : 'test';
  }

  /** A name that is used as a number, as in `depth < maxDepth`, may be a function that lacks its brackets. */
  private numberName(node: Identifier): string {
    return `(typeof ${node.name}==="function"?$$.uncalled(${this.site(node, node)}):${node.name})`;
  }

  private operation(node: BinaryExpression | UnaryExpression, use: Use): string {
    return this.copy(node, child => {
      const isSetting = child.type === 'Identifier' && NUMBER_SETTINGS.has(child.name);
      if (isSetting && EQUALITIES.has(node.operator)) {
        return this.numberName(child);
      }
      return this.emit(child, node.operator === 'delete' ? 'target' : this.operandUse(node, use));
    });
  }

  private emit(node: AnyNode, use: Use = 'value'): string {
    switch (node.type) {
      case 'BlockStatement':
        return `{${this.statements(node.body)}}`;
      case 'SwitchCase': {
        const label = node.test ? `case ${this.emit(node.test)}` : 'default';
        return `${label}:${this.statements(node.consequent)}`;
      }
      case 'IfStatement':
        return this.copy(node, child => (child === node.test ? this.emit(child, 'test') : `{${this.statement(child)}}`));
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return this.loop(node);
      case 'ReturnStatement':
        return this.returning(node.argument);
      case 'CatchClause':
        return this.copy(node, child => (child === node.body ? `{$$.caught($$d);${this.emit(child)}}` : this.emit(child)));
      case 'TryStatement':
        return this.copy(node, child => {
          if (child !== node.finalizer) {
            return this.emit(child);
          }
          return `{const $$f=$$.beginFinally($$d);${this.emit(child)}$$.endFinally($$f);}`;
        });
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.copy(node, child => (child === node.body ? this.functionBody(node) : this.emit(child)));
      case 'MemberExpression':
        return isField(node) ? this.field(node, use) : this.copy(node);
      case 'VariableDeclarator':
        return this.copy(node, child => (child === node.init ? this.unpacked(node.id, child) : this.emit(child)));
      case 'ChainExpression':
        return this.chain(node.expression);
      case 'TaggedTemplateExpression':
        return this.copy(node, child => this.chain(child));
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node);
      case 'SpreadElement':
        return `...$$.sized(${this.emit(node.argument)})`;
      case 'AssignmentExpression':
        return this.assignment(node, use);
      case 'UpdateExpression':
        return this.update(node, node.argument, use);
      case 'ArrayPattern':
      case 'ObjectPattern':
      case 'RestElement':
        return this.copy(node, child => this.emit(child, 'target'));
      case 'AssignmentPattern':
        return this.copy(node, child => this.emit(child, child === node.left ? 'target' : 'value'));
      case 'Property':
        return this.copy(node, child => this.emit(child, child === node.value ? use : 'value'));
      case 'ParenthesizedExpression':
        return this.copy(node, child => this.emit(child, use));
      case 'LogicalExpression':
        return this.copy(node, child => {
          if (child !== node.left) {
            return this.emit(child, use);
          }
          return this.emit(child, node.operator === '&&' ? 'test' : 'default');
        });
      case 'ConditionalExpression':
        return this.copy(node, child => this.emit(child, child === node.test ? 'test' : use));
      case 'UnaryExpression':
      case 'BinaryExpression':
        return this.operation(node, use);
      case 'Identifier':
        return use === 'arithmetic' || use === 'comparison' ? this.numberName(node) : this.copy(node);
      case 'ArrayExpression':
      case 'ObjectExpression':
        return `($$.stepsLeft-=${String(STEPS_OF_LITERAL)},${this.copy(node)})`;
      default:
        return this.copy(node);
    }
  }
}
