// Fits the repeating part of a history, for any period and any spacing.
import { bisectLeft } from 'd3-array';
import { cholesky, solveCholesky } from '../../../linalg/cholesky.js';
import { dot } from '../../../linalg/vector.js';
import { coarsen, slice, spanOf, subtract, type Curve, type History } from './history.js';

export interface Cycle {
  readonly period: number;
  readonly harmonics: number;
  /** The share of each deviation from trend and cycle that lasts to the next point: 0 is noise, 1 a walk. */
  readonly persistence: number;
  /** Stated by the user or the calendar, not estimated. */
  readonly exact: boolean;
}

export interface Waves {
  /** Works out the repeating part alone. */
  curve(): Curve;
  /** The sum of the squared surprises. */
  readonly squares: number;
  /** How many coefficients `curve` has. */
  readonly terms: number;
}

/** A cycle is fitted on at most this many points, which cover at least `MIN_TURNS` turns if the history does. */
const MAX_POINTS = 1536;
const MIN_TURNS = 8;
/** Keeps the equations solvable, as a share of their diagonal. */
const JITTER = 1e-12;

/** A search calls `fitWaves` hundreds of times, and allocating its table would cost more than filling it. */
let scratch = new Float64Array(0);

/** The part of a long history that shows a cycle of this period, at a resolution that suits it. */
export function viewOf(history: History, period: number): History {
  const { x } = history;
  const start = Math.min(bisectLeft(x, x[x.length - 1] - MIN_TURNS * period), x.length - MAX_POINTS);
  return coarsen(slice(history, Math.max(start, 0)), MAX_POINTS);
}

/** Fills `into` with cos a, sin a, cos 2a, sin 2a and so on. */
function fillWaves(into: Float64Array, angle: number, terms = into.length): void {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [c, s] = [cos, sin];
  for (let k = 0; k < terms; k += 2) {
    into[k] = c;
    if (k + 1 < terms) into[k + 1] = s;
    const next = c * cos - s * sin;
    s = s * cos + c * sin;
    c = next;
  }
}

/** How many of a cycle's waves points `step` apart can tell from each other. */
export function waveCount({ period, harmonics }: Cycle, step: number): number {
  const phases = Math.round(period / step);
  return Math.min(
    2 * harmonics,
    phases === 2 && Math.abs(period / step - 2) < 0.02 ? 1 : Math.max(phases - 1, 2),
  );
}

/**
 * Regresses on waves and a polynomial trend. Taking `persistence` of the previous point from each makes the
 * errors independent, so a wandering level does not leak into the waves. A point's weight falls by a factor
 * of e for each `memory` of its age.
 */
export function fitWaves(history: History, cycle: Cycle, { degree = 1, memory = Infinity } = {}): Waves {
  const { x, y, step } = history;
  const { period, persistence } = cycle;
  const [count, end, span] = [x.length, x[x.length - 1], spanOf(history) || 1];
  const terms = waveCount(cycle, step);
  const size = terms + degree + 1;
  const angle = (at: number): number => (2 * Math.PI * (at - end)) / period;

  // One column after another, the targets last.
  if (scratch.length < (size + 1) * count) scratch = new Float64Array(2 * (size + 1) * count);
  const table = scratch;
  let [row, previous] = [new Float64Array(size + 1), new Float64Array(size + 1)];
  let rows = 0;
  for (let i = 0; i < count; i++) {
    if (terms > 0) fillWaves(row, angle(x[i]), terms);
    for (let k = terms, power = 1; k < size; k++, power *= (x[i] - end) / span) row[k] = power;
    row[size] = y[i] - y[count - 1];
    const fresh = i === 0 ? Math.sqrt(1 - persistence ** 2) : 1;
    const weight = memory === Infinity ? fresh : fresh * Math.exp((x[i] - end) / (2 * memory));
    for (let k = 0; k <= size; k++) table[k * count + i] = weight * (row[k] - persistence * previous[k]);
    rows += weight * weight;
    const spare = previous;
    previous = row;
    row = spare;
  }
  const product = (j: number, k: number): number => dot(table, table, count, j * count, k * count);
  const gram = new Float64Array(size * size);
  for (let j = 0; j < size; j++) for (let k = 0; k <= j; k++) gram[j * size + k] = product(j, k);
  const right = new Float64Array(size).map((_, k) => product(k, size));
  const total = product(size, size);
  const solve = (ridge: number): Float64Array => {
    for (let k = 0; k < size; k++) gram[k * size + k] += JITTER * count + (k < terms ? ridge : 0);
    const lower = cholesky(gram, size);
    return lower ? solveCholesky(lower, right) : new Float64Array(size);
  };
  const squares = Math.max(total - dot(solve(0), right), JITTER * total);
  const curve = (): Curve => {
    // Waves shrink by their noise, which also tames them at phases that no point has shown.
    const noise = squares / Math.max(rows - size, 1);
    const signal = total / rows / Math.max(terms / 2, 1);
    const coefficients = solve(noise / signal || 0);
    const waves = new Float64Array(terms);
    return (at) => {
      fillWaves(waves, angle(at));
      return dot(waves, coefficients);
    };
  };
  return { curve, squares, terms };
}

/**
 * The sum of several cycles, but for the one at index `without`. With `turns`, the pattern may change, and
 * about that many latest turns set it.
 */
export function fitSeason(
  history: History,
  cycles: readonly Cycle[],
  { turns = Infinity, degree = 1, without = -1 } = {},
): Curve {
  if (cycles.length === 1 && without === 0) return () => 0;
  const curves: Curve[] = cycles.map(() => () => 0);
  const season: Curve = (at) => curves.reduce((total, curve) => total + curve(at), 0);
  // A second pass corrects each cycle for those fitted after it.
  for (let pass = 0; pass < Math.min(cycles.length, 2); pass++) {
    cycles.forEach((cycle, c) => {
      curves[c] = () => 0;
      const view = subtract(viewOf(history, cycle.period), season);
      const memory = Math.max(turns * cycle.period, (turns * spanOf(view)) / 16);
      curves[c] = fitWaves(view, cycle, { memory, degree }).curve();
    });
  }
  if (without >= 0) curves[without] = () => 0;
  return season;
}
