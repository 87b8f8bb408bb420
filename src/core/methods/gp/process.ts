// Points are standardised and targets centred: the prior mean is zero.
import { solveCholesky, solveLowerTransposed } from '../../linalg/cholesky.js';
import { addScaled, dot } from '../../linalg/vector.js';
import { pointAt, type Points } from '../../points.js';
import { Refusal } from '../../refusal.js';
import type { Sample } from '../method.js';
import { BATCH, Gram } from './gram.js';
import { ownCovariance, type Kernel } from './kernel.js';

export interface Process {
  /** Much cheaper than `predict`. */
  mean(points: Points): Float64Array;
  /** `error` is the standard deviation of a new measurement, noise included. */
  predict(points: Points): { value: Float64Array; error: Float64Array };
  readonly bytes: number;
}

/** What is added to the diagonal of a noiseless covariance so that it can be factored. */
const JITTER = 1e-9;

/** Raises the noise until the factorisation holds, and gives the noise that it took. */
function factorSurely(gram: Gram, { terms }: Kernel, least: number): number {
  for (let noise = least; noise < 1e12; noise = Math.max(10 * noise, Number.EPSILON)) {
    if (gram.factor(terms, noise)) return noise;
  }
  throw new Refusal('Its covariance matrix cannot be factored with these settings.');
}

/** `weights` turn a point's covariance with the basis into its mean. */
function processOf(gram: Gram, { terms, noise, variance }: Kernel, weights: Float64Array): Process {
  const { lower, second } = gram.arena;
  const squares = (row: number): number => dot(gram.batchRow(row), gram.batchRow(row));
  return {
    bytes: lower.byteLength,
    mean(points) {
      const value = new Float64Array(points.count);
      gram.forEachBatch(points, (start, count) => {
        for (let i = 0; i < count; i++) value[start + i] = dot(gram.batchRow(i), weights);
      });
      return value;
    },
    predict(points) {
      const [value, unexplained] = [0, 0].map(() => new Float64Array(points.count));
      gram.forEachBatch(points, (start, count) => {
        for (let i = 0; i < count; i++) value[start + i] = dot(gram.batchRow(i), weights);
        gram.solveBatch(count);
        for (let i = 0; i < count; i++) {
          unexplained[start + i] = Math.max(0, ownCovariance(terms, pointAt(points, start + i)) - squares(i));
        }
        if (second.length === 0) return;
        gram.solveBatch(count, second);
        for (let i = 0; i < count; i++) unexplained[start + i] += squares(i);
      });
      return { value, error: unexplained.map((share) => Math.sqrt(variance * (share + noise))) };
    },
  };
}

/** The exact posterior. Its cost grows with the cube of the rows. */
export function solveProcess({ points, targets }: Sample, kernel: Kernel): Process {
  const gram = new Gram(points);
  const noise = factorSurely(gram, kernel, kernel.noise);
  return processOf(gram, { ...kernel, noise }, solveLowerTransposed(gram.arena.lower, gram.whiten(targets)));
}

/** The posterior given every row, with the function represented at `inducing` points only (FITC). */
export function solveSparseProcess(
  { points, targets }: Sample,
  inducing: Points,
  kernel: Kernel,
  progress?: (share: number) => void,
): Process {
  const gram = new Gram(inducing, true);
  factorSurely(gram, kernel, JITTER);
  const { size } = gram;
  const { lower, second, transposed, kernels } = gram.arena;
  const projected = new Float64Array(size);
  gram.forEachBatch(points, (start, count) => {
    gram.solveBatch(count);
    transposed.fill(0);
    for (let i = 0; i < count; i++) {
      const row = gram.batchRow(i);
      // What the inducing points cannot represent of a row counts as its noise.
      const missed = ownCovariance(kernel.terms, pointAt(points, start + i)) - dot(row, row);
      const noise = Math.max(kernel.noise + missed, JITTER);
      const scale = 1 / Math.sqrt(noise);
      addScaled(projected, targets[start + i] / noise, row);
      for (let j = 0; j < size; j++) transposed[j * BATCH + i] = row[j] * scale;
    }
    kernels.addProducts(second.byteOffset, size, transposed.byteOffset, BATCH);
    progress?.(start / points.count);
  });
  for (let i = 0; i < size; i++) second[i * size + i] += 1;
  if (!kernels.factor(second.byteOffset, size))
    throw new Refusal('Its covariance matrix cannot be factored.');
  return processOf(gram, kernel, solveLowerTransposed(lower, solveCholesky(second, projected)));
}
