// A direction in which known rows are level, as a sum over columns that a person can check.
import { formatNumber, listed } from '../../../core/format.js';
import { dot } from '../../../core/linalg/vector.js';
import { formatValue } from '../../study/describe.js';
import { digitsFor, featureOfDim, namesOf, type Case } from './case.js';

const MOST_TERMS = 10;
/** Hover text must be quick, so a simpler sum is tried on this many rows before it is checked on all. */
const TRIAL_ROWS = 2000;

interface Term {
  readonly dim: number;
  readonly weight: number;
}

interface Reach {
  readonly low: number;
  readonly high: number;
  readonly here: number;
}

/** The dimensions that a scaled vector mostly lies in, largest first. */
export function mainDims(vector: Float64Array): number[] {
  const least = dot(vector, vector) / 100;
  return Array.from(vector.keys())
    .sort((a, b) => Math.abs(vector[b]) - Math.abs(vector[a]))
    .filter((dim, rank) => rank === 0 || vector[dim] ** 2 > least);
}

export function mostlyIn(subject: Case, vector: Float64Array): string {
  return listed([...new Set(mainDims(vector).map((dim) => featureOfDim(subject, dim).name))].slice(0, 3));
}

/**
 * "A + F + M is 100 in every known row; here 89.9", for a scaled `normal` and the known points `rows`.
 * Undefined if no short sum tells the query from those rows.
 */
export function describeRule(
  subject: Case,
  normal: Float64Array,
  rows: Int32Array,
  where: string,
): string | undefined {
  const { unit } = subject.judge.locator.support.flat.scaling;
  const leading = mainDims(normal)[0];
  const exact = Array.from(normal, (value, dim) => ({ dim, weight: value / unit[dim] })).filter(
    ({ dim }) => Math.abs(normal[dim]) > 1e-9 * Math.abs(normal[leading]),
  );
  const trial = rows.subarray(0, TRIAL_ROWS);
  const clear = clearance(reachOf(subject, exact, trial));
  for (const terms of simplifications(exact, normal)) {
    if (terms.length > MOST_TERMS || !(clearance(reachOf(subject, terms, trial)) >= Math.min(clear / 2, 1e4)))
      continue;
    const reach = reachOf(subject, terms, rows);
    if (clearance(reach) > 0) return inWords(subject, terms, reach, where);
  }
  return undefined;
}

/** The same sum with ever more digits in its weights, and its first weight positive. */
function* simplifications(terms: readonly Term[], normal: Float64Array): Generator<Term[]> {
  const main = new Set(mainDims(normal));
  const sizes = terms.filter(({ dim }) => main.has(dim)).map(({ weight }) => Math.abs(weight));
  const scaled = (by: number, round: (weight: number, dim: number) => number): Term[] => {
    const kept = terms
      .map(({ dim, weight }) => ({ dim, weight: round(weight / by, dim) }))
      .filter(({ weight }) => weight !== 0);
    return kept.map(({ dim, weight }) => ({ dim, weight: weight * Math.sign(kept[0].weight) }));
  };
  yield scaled(sizes.toSorted((a, b) => a - b)[sizes.length >> 1], Math.round);
  const smallest = Math.min(...sizes);
  for (const digits of [1, 2, 3, 4, 6, 10]) {
    yield scaled(smallest, (weight, dim) => (main.has(dim) ? Number(weight.toPrecision(digits)) : 0));
    yield scaled(smallest, (weight) => Number(weight.toPrecision(digits)));
  }
}

function reachOf({ judge, point }: Case, terms: readonly Term[], rows: Int32Array): Reach {
  const { dims, values } = judge.locator.support.known.points;
  const sumAt = (from: Float64Array, start: number): number => {
    let sum = 0;
    for (const { dim, weight } of terms) sum += weight * from[start + dim];
    return sum;
  };
  let [low, high] = [Infinity, -Infinity];
  for (const row of rows) {
    const sum = sumAt(values, row * dims);
    low = Math.min(low, sum);
    high = Math.max(high, sum);
  }
  return { low, high, here: sumAt(point, 0) };
}

/** How far the query is past the rows, in their own width. */
function clearance({ low, high, here }: Reach): number {
  return Math.max(here - high, low - here) / (high - low);
}

function inWords(subject: Case, terms: readonly Term[], { low, high, here }: Reach, where: string): string {
  const names = namesOf(subject);
  const sum = terms
    .map(({ dim, weight }, index) => {
      const name = featureOfDim(subject, dim).kind === 'category' ? `[${names[dim]}]` : names[dim];
      const factor = Math.abs(weight) === 1 ? '' : `${formatNumber(Math.abs(weight), 10)} × `;
      return `${index === 0 ? '' : weight < 0 ? ' − ' : ' + '}${factor}${name}`;
    })
    .join('');
  const gap = Math.max(here - high, low - here);
  const alone =
    terms.length === 1 && terms[0].weight === 1 ? featureOfDim(subject, terms[0].dim) : { kind: 'number' };
  const show = (value: number): string =>
    formatValue(
      alone,
      Math.abs(value) < gap / 1000 ? 0 : value,
      digitsFor(value, gap) + (terms.length === 1 ? 3 : 0),
    );
  const span = show(low) === show(high) ? show(low) : `${show(low)} to ${show(high)}`;
  return `${sum} is ${span} in ${where}; here ${show(here)}.`;
}
