// A formula as a sum of products of powers, and the way back. Algebra is easy in this form.
import { binary, call, free, minus, number, over, plus, times, type Formula } from './formula.js';
import { asRound } from './round-numbers.js';

export interface Constant {
  readonly value: number;
  readonly free: boolean;
}

export interface Factor {
  /** A variable, a function's call or a sum. */
  readonly base: Formula;
  /** Equal for equal bases. */
  readonly key: string;
  readonly exponent: Constant;
}

export interface Term {
  readonly scale: Constant;
  /** In order of key. */
  readonly factors: readonly Factor[];
}

export const fixed = (value: number): Constant => ({ value, free: false });
export const isExactly = (constant: Constant, value: number): boolean =>
  !constant.free && constant.value === value;

/** Equal for formulas that are written alike. Free numbers count by their first digits. */
export function keyOf(node: Formula): string {
  switch (node.kind) {
    case 'number':
      return String(
        node.free
          ? Math.round(Math.log(Math.abs(node.value)) * 1e5) * 2 + Number(node.value < 0)
          : `=${node.value}`,
      );
    case 'variable':
      return `#${node.index}`;
    case 'call':
      return `${node.name}(${keyOf(node.argument)})`;
    case 'binary':
      return `(${keyOf(node.left)}${node.operator}${keyOf(node.right)})`;
  }
}

function product(parts: readonly (Formula | undefined)[]): Formula | undefined {
  return parts.reduce((left, right) => (left && right ? times(left, right) : (left ?? right)), undefined);
}

function quotient(above: Formula | undefined, below: Formula | undefined): Formula {
  return below ? over(above ?? number(1), below) : (above ?? number(1));
}

/** The factors above and below the line. Those that share an exponent share one power, as in (x/y)^2. */
function layOut(factors: readonly Factor[]): [above: Formula[], below: Formula[]] {
  const [above, below]: Formula[][] = [[], []];
  const sizes = new Set<number>();
  for (const { base, exponent } of factors) {
    const size = Math.abs(exponent.value);
    if (exponent.free) above.push(binary('^', base, free(exponent.value)));
    else if (size === 1) (exponent.value > 0 ? above : below).push(base);
    else sizes.add(size);
  }
  for (const size of sizes) {
    const [up, down] = [size, -size].map((value) =>
      product(factors.filter(({ exponent }) => isExactly(exponent, value)).map(({ base }) => base)),
    );
    const base = up ? quotient(up, down) : (down as Formula);
    (up ? above : below).push(size === 0.5 ? call('sqrt', base) : binary('^', base, number(size)));
  }
  const callsLast = (a: Formula, b: Formula): number => Number(a.kind === 'call') - Number(b.kind === 'call');
  return [above.sort(callsLast), below.sort(callsLast)];
}

/** A term without its sign, unless it is `signed`. */
function termFormula({ scale, factors }: Term, signed: boolean): Formula {
  const size = Math.abs(scale.value);
  const round = scale.free ? undefined : asRound(size);
  const [above, below] = layOut(factors);
  const negative = signed && scale.value < 0;
  if (!round) return quotient(product([free(negative ? -size : size), ...above]), product(below));
  const formula = quotient(product([round.above, ...above]), product([round.below, ...below]));
  return negative ? call('neg', formula) : formula;
}

export function fromTerms(terms: readonly Term[]): Formula {
  if (terms.length === 0) return number(0);
  const lead = terms.find(({ scale }) => scale.value > 0) ?? terms[0];
  let sum = termFormula(lead, true);
  for (const term of terms) {
    if (term !== lead) sum = (term.scale.value < 0 ? minus : plus)(sum, termFormula(term, false));
  }
  return sum;
}
