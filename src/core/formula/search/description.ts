// The code in which formulas are described. Shorter descriptions are likelier before any data is seen.
import type { Formula, FunctionName } from '../formula.js';
import { asRound } from '../round-numbers.js';

const OPERATOR_BITS = 2;
const SQUARE_BITS = 2;
const FUNCTION_BITS: Partial<Record<FunctionName, number>> = {
  neg: 0.5,
  sqrt: 3,
  exp: 3,
  log: 4,
  sin: 4,
  cos: 4,
  abs: 4,
};
const RARE_FUNCTION_BITS = 6;
/** However little the data says about a free constant, it costs this much beyond its size. */
const MIN_PRECISION_BITS = 4;

export const isSquare = (node: Formula): boolean =>
  node.kind === 'binary' && node.operator === '^' && node.right.kind === 'number' && node.right.value === 2;

/** Whether a sum ends with the square of a variable. */
function endsInSquare(node: Formula): boolean {
  if (node.kind === 'call') return node.name === 'neg' && endsInSquare(node.argument);
  if (node.kind !== 'binary') return false;
  return '+-'.includes(node.operator)
    ? endsInSquare(node.right)
    : isSquare(node) && node.left.kind === 'variable';
}

/** The bits of a formula over `variables` variables, all but the values of its free constants. */
export function shapeBits(formula: Formula, variables: number): number {
  const variableBits = 1 + Math.log2(variables);
  function bits(node: Formula): number {
    switch (node.kind) {
      case 'number':
        return 1 + (node.free || node.value === 0 ? 1 : (asRound(Math.abs(node.value))?.bits ?? 50));
      case 'variable':
        return variableBits;
      case 'call':
        return (FUNCTION_BITS[node.name] ?? RARE_FUNCTION_BITS) + bits(node.argument);
      case 'binary': {
        if (isSquare(node)) return SQUARE_BITS + bits(node.left);
        // In x^2 + y^2 the second term repeats the first, so it need not be spelt out again.
        const repeats = '+-'.includes(node.operator) && endsInSquare(node.left) && endsInSquare(node.right);
        return OPERATOR_BITS + bits(node.left) + bits(node.right) - (repeats ? SQUARE_BITS : 0);
      }
    }
  }
  return bits(formula);
}

/** The bits that state a free constant to within its standard `error`: first its size, then its digits. */
export function constantBits(value: number, error: number): number {
  const size = Math.max(Math.abs(value), error, Number.MIN_VALUE);
  const sizeBits = Math.log2(2 * Math.PI * (1 + (Math.log(size) / 2) ** 2));
  return sizeBits + Math.max(MIN_PRECISION_BITS, Math.log2(size / (error * Math.sqrt(2 * Math.PI))));
}
