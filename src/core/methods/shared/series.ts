import { bisectRight, median } from 'd3-array';
import { counted } from '../../format.js';
import { ascendingOrder } from '../../linalg/vector.js';
import { Refusal } from '../../refusal.js';
import type { Model, Sample } from '../method.js';

/** A one-feature sample with `x` strictly ascending. Rows that share an x are merged into their mean. */
export interface Series {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** How many rows each point stands for. */
  readonly weights: Float64Array;
  /** The sum of squares of the rows about their points. */
  readonly scatter: number;
  /** Says so if rows were merged. */
  readonly notes: readonly string[];
}

/** Refuses a sample with fewer than `needed` different values of its feature. */
export function toSeries({ points, targets }: Sample, needed = 1): Series {
  const [x, y, weights] = [0, 0, 0].map(() => new Float64Array(points.count));
  let [last, scatter] = [-1, 0];
  for (const row of ascendingOrder(points.values)) {
    if (last < 0 || points.values[row] !== x[last]) x[++last] = points.values[row];
    const gap = targets[row] - y[last];
    y[last] += gap / ++weights[last];
    scatter += gap * (targets[row] - y[last]);
  }
  const count = last + 1;
  if (count < needed) {
    throw new Refusal(`It needs known rows at ${needed} different values of the feature, and has ${count}.`);
  }
  const merged = `Rows at the same place were averaged: ${counted(points.count, 'row')} gave ${counted(count, 'point')}.`;
  return {
    x: x.subarray(0, count),
    y: y.subarray(0, count),
    weights: weights.subarray(0, count),
    scatter,
    notes: count < points.count ? [merged] : [],
  };
}

/** The usual distance between neighbours of an ascending `x`. */
export function typicalStep(x: Float64Array): number {
  return median(x.subarray(1), (end, i) => end - x[i]) ?? 1;
}

/** The index of the stretch between two neighbours of `x` that holds `at`; the outer two run on for ever. */
export function segmentAt(x: ArrayLike<number>, at: number): number {
  return bisectRight(x, at, 1, x.length - 1) - 1;
}

/** Straight between the points, and on along the outer two stretches. */
export function polyline(x: ArrayLike<number>, y: ArrayLike<number>): (at: number) => number {
  return (at) => {
    const i = segmentAt(x, at);
    return y[i] + ((at - x[i]) / (x[i + 1] - x[i])) * (y[i + 1] - y[i]);
  };
}

/** A model of one feature that has no interval. */
export function curveModel(valueAt: (x: number) => number, notes: readonly string[]): Model {
  return { notes, predict: ({ values }) => ({ value: values.map((x) => valueAt(x)) }) };
}
