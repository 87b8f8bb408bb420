// First guesses: short sums of dictionary entries that fit the target, or some function of it.
import { leastSquares } from '../../linalg/least-squares.js';
import { moments } from '../../linalg/vector.js';
import { binary, call, free, number, over, plus, power, times, type Formula } from '../formula.js';
import { loosen } from '../simplify.js';
import type { Entry } from './dictionary.js';
import { matchValues, product, remainderOf, type Match, type Scanner } from './scanner.js';

/** How many entries are tried as the first term of a sum, as the second after each, and so on. */
const BRANCHES = [5, 2, 1];

const SINGLES = 80;
const WAVES = 10;
const MOST_ANGLES = 6000;

type Choice = Pick<Match, 'entry' | 'logged'>;

/** A function that may straighten the target. `back` undoes it for a positive target. */
interface Link {
  apply(target: number): number;
  /** The size of the inverse's slope: weighting rows by it keeps their noise even. */
  weight(target: number): number;
  back(sum: Formula): Formula;
}

const LINKS: readonly Link[] = [
  { apply: (y) => y, weight: () => 1, back: (sum) => sum },
  { apply: (y) => 1 / y, weight: (y) => y * y, back: (sum) => over(number(1), sum) },
  { apply: (y) => y * y, weight: () => 1, back: (sum) => call('sqrt', sum) },
  { apply: (y) => 1 / (y * y), weight: (y) => Math.abs(y) ** 3, back: (sum) => power(sum, -0.5) },
  { apply: Math.exp, weight: (y) => Math.exp(-y), back: (sum) => call('log', sum) },
  {
    apply: (y) => (Math.abs(y) <= Math.PI / 2 ? Math.sin(y) : NaN),
    weight: () => 1,
    back: (sum) => call('asin', sum),
  },
];

/** An entry to a fitted power. One that is ever negative needs a whole power, or its sign removed. */
export function raised({ formula, low }: Entry, exponent: number): Formula {
  if (low >= 0) return binary('^', formula, free(exponent));
  const whole = Math.round(exponent) || Math.sign(exponent);
  return Math.abs(exponent - whole) < 0.4
    ? power(formula, whole)
    : binary('^', call('abs', formula), free(exponent));
}

/** Sums that grow greedily from `chosen`, each with its coefficients, the offset first. */
function* sums(
  scanner: Scanner,
  problem: { target: Float64Array; weights: Float64Array; kinds: readonly boolean[]; limit: number },
  chosen: readonly Choice[],
  depth = 0,
): Generator<readonly [readonly Choice[], Float64Array]> {
  const { target, weights, kinds, limit } = problem;
  const columns = [weights, ...chosen.map((choice) => product(matchValues(choice), weights))];
  if (chosen.length > 0) yield [chosen, leastSquares(columns, target).coefficients];
  if (depth === BRANCHES.length) return;
  const remainder = remainderOf(target, columns);
  const matches = kinds.flatMap((logged) =>
    scanner.matches(remainder, weights, logged, limit >> depth, BRANCHES[depth]),
  );
  for (const match of matches.sort((a, b) => a.bits - b.bits).slice(0, BRANCHES[depth])) {
    yield* sums(scanner, problem, [...chosen, match], depth + 1);
  }
}

function* linkedSums(scanner: Scanner, targets: Float64Array, limit: number): Generator<Formula> {
  for (const { apply, weight, back } of LINKS) {
    const weights = targets.map(weight);
    const target = product(targets.map(apply), weights);
    if (!target.every(Number.isFinite)) continue;
    for (const [chosen, [offset, ...scales]] of sums(
      scanner,
      { target, weights, kinds: [false], limit },
      [],
    )) {
      yield back(
        chosen.reduce((sum, { entry }, k) => plus(sum, times(free(scales[k]), entry.formula)), free(offset)),
      );
    }
  }
}

/** Products of powers and exponentials, which are sums once the logarithm is taken. */
function* products(scanner: Scanner, targets: Float64Array, limit: number): Generator<Formula> {
  const variables = scanner.entries
    .filter(({ formula, values }) => formula.kind === 'variable' && !values.includes(0))
    .map((entry) => ({ entry, logged: true }));
  // Even weights suit exact targets, and weights by size noisy ones.
  for (const weights of [targets.map((y) => Number(y !== 0)), targets.map(Math.abs)]) {
    const target = targets.map((y, row) => weights[row] && weights[row] * Math.log(Math.abs(y)));
    for (const start of [variables, []]) {
      for (const [chosen, [offset, ...scales]] of sums(
        scanner,
        { target, weights, kinds: [true, false], limit },
        start,
      )) {
        const factors = chosen.map(({ entry, logged }, k) =>
          logged ? raised(entry, scales[k]) : call('exp', times(free(scales[k]), entry.formula)),
        );
        yield factors.reduce(times, free(Math.exp(offset)));
      }
    }
  }
}

/** Entries that may fit far better once their own constants are free: the smallest, and the nearest as they are. */
function* singles(scanner: Scanner, targets: Float64Array, limit: number): Generator<Formula> {
  const ones = targets.map(() => 1);
  const nearest = scanner
    .matches(remainderOf(targets, [ones]), ones, false, limit, SINGLES)
    .map(({ entry }) => entry);
  for (const { formula, values } of new Set([...scanner.entries.slice(0, SINGLES), ...nearest])) {
    const [offset, scale] = leastSquares([ones, values], targets).coefficients;
    yield loosen(plus(times(free(scale), formula), free(offset)));
  }
}

/** Waves along some entry: steady ones, and ones that fade as the entry grows. */
function* waves(scanner: Scanner, targets: Float64Array, limit: number): Generator<Formula> {
  const ones = targets.map(() => 1);
  for (const { wave, offset } of scanner.waves(targets, () => ones, limit, WAVES)) yield plus(wave, offset);
  const fading = ({ values }: Entry): Float64Array => values.map((value) => 1 / value);
  for (const { wave, entry } of scanner.waves(targets, fading, limit, WAVES)) yield over(wave, entry.formula);
}

/** Formulas to start from, made of the first `limit` entries. */
export function* seeds(scanner: Scanner, targets: Float64Array, limit: number): Generator<Formula> {
  const sign = moments(targets).mean < 0 ? -1 : 1;
  const upright = targets.map((y) => sign * y);
  for (const family of [linkedSums, products]) {
    for (const formula of family(scanner, upright, limit)) yield times(free(sign), formula);
  }
  yield* singles(scanner, targets, limit);
  yield* waves(scanner, targets, Math.min(limit, MOST_ANGLES));
}
