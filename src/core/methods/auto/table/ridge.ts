import { cholesky, solveCholesky } from '../../../linalg/cholesky.js';
import { dot, moments } from '../../../linalg/vector.js';
import { coordinate, type Points } from '../../../points.js';
import type { Sample } from '../../method.js';

export type Predictor = (points: Points) => Float64Array;

/** For columns of about unit variance. The least leaves an exactly linear table exact. */
const PENALTIES = [1e-10, 1e-6, 1e-4, 1e-2, 0.1, 1, 3, 10, 30, 100, 1000];
/** The share of the targets' squares that rounding can leave unexplained. */
const ROUNDING = 1e-15;

export interface Ridge {
  readonly slopes: Float64Array;
  readonly predict: Predictor;
}

/** Linear regression, shrunk by the penalty under which the targets are likeliest. */
export function ridge({ points, targets }: Sample): Ridge {
  const { count, dims } = points;
  const means = new Float64Array(dims + 1);
  const columns = Array.from({ length: dims + 1 }, (_, dim) => {
    const column = dim < dims ? coordinate(points, dim) : targets.slice();
    means[dim] = moments(column).mean;
    for (let i = 0; i < count; i++) column[i] -= means[dim];
    return column;
  });
  const gram = new Float64Array(dims * dims);
  for (let j = 0; j < dims; j++)
    for (let k = 0; k <= j; k++) gram[j * dims + k] = dot(columns[j], columns[k]);
  const right = new Float64Array(dims).map((_, j) => dot(columns[j], columns[dims]));
  const total = dot(columns[dims], columns[dims]);

  let [slopes, least]: [Float64Array, number] = [new Float64Array(dims), Infinity];
  for (const penalty of PENALTIES) {
    const penalized = gram.slice();
    for (let j = 0; j < dims; j++) penalized[j * dims + j] += penalty;
    const lower = cholesky(penalized, dims);
    if (!lower) continue;
    const solution = solveCholesky(lower, right);
    let cost = (count - 1) * Math.log(Math.max(total - dot(solution, right), ROUNDING * total));
    for (let j = 0; j < dims; j++) cost += Math.log(lower[j * dims + j] ** 2 / penalty);
    if (cost < least - 1e-3) [slopes, least] = [solution, cost];
  }
  const intercept = means[dims] - dot(slopes, means);
  return {
    slopes,
    predict: ({ count, values }) =>
      new Float64Array(count).map((_, i) => intercept + dot(slopes, values, dims, 0, i * dims)),
  };
}
