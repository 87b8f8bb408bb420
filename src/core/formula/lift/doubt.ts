// Among the many ways to put a column into a formula, some match a constant by chance. These are the bits
// that a surface must save over the extrusion, beyond its own description, before it is believed.
import { sum } from 'd3-array';
import { nodesOf, variablesOf, type Formula } from '../formula.js';

const FIRST_USE_BITS = 3;
/** Each further use is a further chance, and the first has already drawn attention to the column. */
const FURTHER_USE_BITS = 5;
/** A piece such as y - 2, or exp(y), where y is held, has no sensible units and is seldom more than luck. */
const [SHIFT_BITS, FUNCTION_BITS] = [5, 3];
/** So is 6.3 = 3*y: laws have factors of 2 and pi, and few others. */
const NEW_NUMBER_BITS = 3;
const USUAL_NUMBERS = [1, 2, 4, Math.PI];

const numbersOf = (formula: Formula): (Formula & { kind: 'number' })[] =>
  nodesOf(formula).filter((node) => node.kind === 'number');

export function doubtBits(formula: Formula, extrusion: Formula, held: readonly number[]): number {
  const onlyHeld = (node: Formula): boolean => {
    const dims = variablesOf(node);
    return dims.length > 0 && dims.every((dim) => held.includes(dim));
  };
  function oddness(node: Formula): number {
    if (node.kind === 'call') return node.name !== 'neg' && onlyHeld(node) ? FUNCTION_BITS : 0;
    if (node.kind !== 'binary') return 0;
    if (node.operator === '^') return onlyHeld(node) && onlyHeld(node.right) ? FUNCTION_BITS : 0;
    const terms = termsOf(node);
    return terms.some(onlyHeld) && terms.some((term) => variablesOf(term).length === 0) ? SHIFT_BITS : 0;
  }
  const nodes = nodesOf(formula);
  const uses = nodes.flatMap((node) =>
    node.kind === 'variable' && held.includes(node.index) ? [node.index] : [],
  );
  const familiar = [...USUAL_NUMBERS, ...numbersOf(extrusion).map(({ value }) => Math.abs(value))];
  const isNew = (value: number): boolean => familiar.every((other) => Math.abs(value / other - 1) > 0.01);
  const hasNewNumber = uses.length > 0 && numbersOf(formula).some(({ value, free }) => !free && isNew(value));
  return (
    FIRST_USE_BITS +
    FURTHER_USE_BITS * (uses.length - new Set(uses).size) +
    (hasNewNumber ? NEW_NUMBER_BITS : 0) +
    sum(nodes, oddness)
  );
}

function termsOf(node: Formula): Formula[] {
  return node.kind === 'binary' && '+-'.includes(node.operator)
    ? [...termsOf(node.left), node.right]
    : [node];
}
