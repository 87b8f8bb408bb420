/** The functions of one argument that a formula may call. `neg` is the minus sign. */
export const FUNCTIONS = {
  neg: (x: number): number => -x,
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  log10: Math.log10,
  log2: Math.log2,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
};
export type FunctionName = keyof typeof FUNCTIONS;
export type Operator = '+' | '-' | '*' | '/' | '^';

/** A formula as plain data. A variable is an index into a point, and a `free` number is one to be fitted. */
export type Formula =
  | { readonly kind: 'number'; readonly value: number; readonly free: boolean }
  | { readonly kind: 'variable'; readonly index: number }
  | { readonly kind: 'call'; readonly name: FunctionName; readonly argument: Formula }
  | { readonly kind: 'binary'; readonly operator: Operator; readonly left: Formula; readonly right: Formula };

export const number = (value: number): Formula => ({ kind: 'number', value, free: false });
export const free = (value: number): Formula => ({ kind: 'number', value, free: true });
export const variable = (index: number): Formula => ({ kind: 'variable', index });
export const call = (name: FunctionName, argument: Formula): Formula => ({ kind: 'call', name, argument });
export function binary(operator: Operator, left: Formula, right: Formula): Formula {
  return { kind: 'binary', operator, left, right };
}

export const plus = (left: Formula, right: Formula): Formula => binary('+', left, right);
export const minus = (left: Formula, right: Formula): Formula => binary('-', left, right);
export const times = (left: Formula, right: Formula): Formula => binary('*', left, right);
export const over = (left: Formula, right: Formula): Formula => binary('/', left, right);
export const power = (base: Formula, exponent: number): Formula => binary('^', base, number(exponent));

/** The formula and everything in it, each node after its operands, left to right. */
export function nodesOf(formula: Formula, nodes: Formula[] = []): Formula[] {
  if (formula.kind === 'call') nodesOf(formula.argument, nodes);
  if (formula.kind === 'binary') nodesOf(formula.right, nodesOf(formula.left, nodes));
  nodes.push(formula);
  return nodes;
}

/** Rebuilds a formula from its leaves up. `change` receives each node with its place in `nodesOf`. */
export function rewrite(formula: Formula, change: (node: Formula, place: number) => Formula): Formula {
  let place = 0;
  function visit(node: Formula): Formula {
    if (node.kind === 'call') return change(call(node.name, visit(node.argument)), place++);
    if (node.kind !== 'binary') return change(node, place++);
    return change(binary(node.operator, visit(node.left), visit(node.right)), place++);
  }
  return visit(formula);
}

export function replaceAt(formula: Formula, place: number, replacement: Formula): Formula {
  return rewrite(formula, (node, at) => (at === place ? replacement : node));
}

/** Replaces each variable by the formula at its index, where there is one. */
export function substitute(formula: Formula, replacements: readonly (Formula | undefined)[]): Formula {
  return rewrite(formula, (node) => (node.kind === 'variable' ? (replacements[node.index] ?? node) : node));
}

/** The indices of the variables that a formula uses, in rising order. */
export function variablesOf(formula: Formula): number[] {
  const indices = nodesOf(formula).flatMap((node) => (node.kind === 'variable' ? [node.index] : []));
  return [...new Set(indices)].sort((a, b) => a - b);
}
