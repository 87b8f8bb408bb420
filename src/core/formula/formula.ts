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

/** A formula as plain data. A variable is an index into the coordinates of a point. */
export type Formula =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'variable'; readonly index: number }
  | { readonly kind: 'call'; readonly name: FunctionName; readonly argument: Formula }
  | { readonly kind: 'binary'; readonly operator: Operator; readonly left: Formula; readonly right: Formula };

export const number = (value: number): Formula => ({ kind: 'number', value });
export const variable = (index: number): Formula => ({ kind: 'variable', index });
export const call = (name: FunctionName, argument: Formula): Formula => ({ kind: 'call', name, argument });
export function binary(operator: Operator, left: Formula, right: Formula): Formula {
  return { kind: 'binary', operator, left, right };
}

/** The formula and everything in it, each node before its operands. */
export function nodesOf(formula: Formula, nodes: Formula[] = []): Formula[] {
  nodes.push(formula);
  if (formula.kind === 'call') return nodesOf(formula.argument, nodes);
  return formula.kind === 'binary' ? nodesOf(formula.right, nodesOf(formula.left, nodes)) : nodes;
}

/** Rebuilds a formula from its leaves up, left to right, passing each node through `change`. */
export function rewrite(formula: Formula, change: (node: Formula) => Formula): Formula {
  if (formula.kind === 'call') return change(call(formula.name, rewrite(formula.argument, change)));
  if (formula.kind !== 'binary') return change(formula);
  return change(binary(formula.operator, rewrite(formula.left, change), rewrite(formula.right, change)));
}

/** The indices of the variables that a formula uses, in rising order. */
export function variablesOf(formula: Formula): number[] {
  const indices = nodesOf(formula).flatMap((node) => (node.kind === 'variable' ? [node.index] : []));
  return [...new Set(indices)].sort((a, b) => a - b);
}
