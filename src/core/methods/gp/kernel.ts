import { dot } from '../../linalg/vector.js';

/** In the order of their numbers in the SIMD kernel. */
export const SHAPES = ['rbf', 'matern', 'linear'] as const;

/** One part of a covariance function. */
export interface Term {
  readonly shape: (typeof SHAPES)[number];
  /** Wraps the one feature round a circle of this length first, which makes the term periodic. */
  readonly period?: number;
  readonly length: number;
  readonly weight: number;
}

/** A covariance function: `variance` times the sum of the terms and the noise. */
export interface Kernel {
  readonly terms: readonly Term[];
  readonly noise: number;
  readonly variance: number;
}

/** Writes a point as a term sees it, in lengths, and gives the number of coordinates: at most one more. */
export function embed({ period, length }: Term, point: Float64Array, into: Float64Array): number {
  if (period === undefined) {
    for (let dim = 0; dim < point.length; dim++) into[dim] = point[dim] / length;
    return point.length;
  }
  const angle = (2 * Math.PI * point[0]) / period;
  into[0] = Math.cos(angle) / length;
  into[1] = Math.sin(angle) / length;
  return 2;
}

/** The terms' covariance of a point with itself. */
export function ownCovariance(terms: readonly Term[], point: Float64Array): number {
  return terms.reduce(
    (sum, { shape, length, weight }) =>
      sum + weight * (shape === 'linear' ? dot(point, point) / length ** 2 : 1),
    0,
  );
}
