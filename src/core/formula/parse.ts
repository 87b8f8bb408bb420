import jsep from 'jsep';
import { counted, listed } from '../format.js';
import { Refusal } from '../refusal.js';
import { FUNCTIONS, binary, call, number, variable } from './formula.js';
import type { Formula, FunctionName, Operator } from './formula.js';

export const MAX_LENGTH = 2000;
const MAX_NESTING = 100;

const CONSTANTS = new Map([
  ['pi', Math.PI],
  ['π', Math.PI],
  ['e', Math.E],
]);
const FUNCTION_NAMES = Object.keys(FUNCTIONS).filter((name) => name !== 'neg');
const ALIASES = new Map([
  ['ln', 'log'],
  ['arcsin', 'asin'],
  ['arccos', 'acos'],
  ['arctan', 'atan'],
]);

/** The nesting of the token being read. */
let nesting = 0;

jsep.removeAllBinaryOps();
jsep.removeAllLiterals();
for (const operator of '+-') jsep.addBinaryOp(operator, 1);
for (const operator of '*/') jsep.addBinaryOp(operator, 2);
for (const operator of '!~') jsep.removeUnaryOp(operator);

jsep.hooks.add('gobble-token', function (env) {
  if (++nesting > MAX_NESTING) this.throwError(`It nests more than ${MAX_NESTING} levels deep`);
  // Left to itself, jsep reads a number without running the hook below.
  if (/[\d.]/.test(this.char)) env.node = this.gobbleNumericLiteral();
});

// A power is read as part of its base's token. As a jsep operator it would make -x^2 mean (-x)^2.
jsep.hooks.add('after-token', function (env) {
  this.gobbleSpaces();
  const sign = ['^', '**'].find((spelling) => this.expr.startsWith(spelling, this.index));
  if (env.node) env.node.end ??= this.index;
  if (env.node && sign) {
    this.index += sign.length;
    const right = this.gobbleToken() || this.throwError(`Expected expression after ${sign}`);
    env.node = { type: 'BinaryExpression', operator: '^', left: env.node, right };
  }
  nesting--;
});

/**
 * Reads a formula over the columns in `names`. They match ignoring case, win over `pi` and `e`, and go in
 * quotes unless they are one word. Throws a `Refusal` that says what is wrong and where.
 */
export function parseFormula(text: string, names: readonly string[]): Formula {
  if (text.length > MAX_LENGTH) {
    throw new Refusal(`The formula has ${counted(text.length, 'character')}; the limit is ${MAX_LENGTH}.`);
  }
  if (text.trim() === '') throw new Refusal('The formula is empty.');

  function refuse(reason: string, index: number): never {
    throw new Refusal(`Cannot read the formula at character ${index + 1}: ${reason}.`);
  }

  /** Where a word starts, given a node that ends with it or follows it. */
  const startOf = (word: string, node: jsep.Expression): number =>
    Math.max(0, text.lastIndexOf(word, Number(node.end ?? text.length) - word.length));

  function named(name: string, node: jsep.Expression): Formula {
    const lower = name.toLowerCase();
    const index = names.includes(name)
      ? names.indexOf(name)
      : names.findIndex((n) => n.toLowerCase() === lower);
    if (index >= 0) return variable(index);
    const constant = CONSTANTS.get(lower);
    if (constant !== undefined) return number(constant);
    const known = names.length > 0 ? `; it can use ${listed(names.slice(0, 12))}` : '';
    return refuse(`"${name}" is not a feature${known}`, startOf(name, node));
  }

  function called(node: jsep.CallExpression): Formula {
    const { callee, arguments: given } = node;
    if (callee.type === 'MemberExpression')
      return refuse("write a function's name alone, as in sin(x)", startOf('.', callee));
    if (callee.type !== 'Identifier') return refuse('write * to multiply', startOf('(', node));
    const written = String(callee.name);
    const name = ALIASES.get(written.toLowerCase()) ?? written.toLowerCase();
    const wanted = name === 'pow' ? 2 : 1;
    if (name !== 'pow' && !FUNCTION_NAMES.includes(name)) {
      refuse(`"${written}" is not a function; there are ${listed(FUNCTION_NAMES)}`, startOf(written, node));
    }
    if (given.length !== wanted)
      refuse(`${written} takes ${counted(wanted, 'argument')}`, startOf(written, node));
    const [first, second] = given.map(convert);
    return name === 'pow' ? binary('^', first, second) : call(name as FunctionName, first);
  }

  function convert(expression: jsep.Expression): Formula {
    const node = expression as jsep.CoreExpression;
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'string') return named(node.value, node);
        if (!Number.isFinite(node.value))
          refuse(`${node.raw} is not a usable number`, startOf(node.raw, node));
        return number(Number(node.value));
      case 'Identifier':
        return named(node.name, node);
      case 'UnaryExpression':
        return node.operator === '-' ? call('neg', convert(node.argument)) : convert(node.argument);
      case 'BinaryExpression':
        return binary(node.operator as Operator, convert(node.left), convert(node.right));
      case 'CallExpression':
        return called(node);
      case 'Compound':
      case 'SequenceExpression': {
        let first = (node.type === 'Compound' ? node.body : node.expressions)[0];
        while (first?.right) first = first.right as jsep.Expression;
        return refuse('expected an operator, such as *', Number(first?.end ?? 0));
      }
      default:
        return refuse('this is not arithmetic; put a column name in quotes', Number(node.end ?? 1) - 1);
    }
  }

  let tree: jsep.Expression;
  try {
    nesting = 0;
    tree = jsep(text);
  } catch (error) {
    const { description, index } = error as { description?: string; index: number };
    if (description === undefined) throw error;
    const reason = description.startsWith('Variable names') ? 'write * to multiply' : description;
    refuse(reason[0].toLowerCase() + reason.slice(1), index);
  }
  return convert(tree);
}
