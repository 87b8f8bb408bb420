import { ascendingOrder, pick } from '../../../linalg/vector.js';
import type { Sample } from '../../method.js';
import { toSeries } from '../../shared/series.js';
import { toHistory, type History } from './history.js';

/** A history with the rows that were merged into each point, since intervals are about rows, not means. */
export interface Rows extends History {
  /** How many rows each point stands for. */
  readonly counts: Float64Array;
  /** The targets of the rows at one point. */
  at(point: number): Float64Array;
}

export function toRows(sample: Sample, needed = 1): Rows {
  const { x, y, weights: counts } = toSeries(sample, needed);
  const targets = pick(sample.targets, ascendingOrder(sample.points.values));
  const starts = new Int32Array(x.length + 1);
  counts.forEach((count, i) => (starts[i + 1] = starts[i] + count));
  return {
    ...toHistory(x, y),
    counts,
    at: (point) => targets.slice(starts[point], starts[point + 1]).sort(),
  };
}

/** The rows as seen with x running backwards. */
export function mirror({ x, y, step, counts, at }: Rows): Rows {
  return {
    x: x.map((value) => -value).reverse(),
    y: y.toReversed(),
    step,
    counts: counts.toReversed(),
    at: (point) => at(x.length - 1 - point),
  };
}
