// Ways to predict from several features. Each expects standardised points.
import { combine } from '../../../linalg/vector.js';
import type { Points } from '../../../points.js';
import type { Sample } from '../../method.js';
import { capSample } from '../../shared/sample.js';
import { growForest } from '../../trees/ensemble.js';
import { ridge, type Predictor } from './ridge.js';

/** Past this many rows, leaves grow, so that a tree's size does not. */
export const MAX_LEAVES = 16_384;
const FEATURES_PER_SPLIT = 8;
/** Rows times squared terms. More rows than it allows are sampled. */
const MAX_REGRESSION_WORK = 4e8;

export function extraTrees({ points, targets }: Sample, trees: number): Predictor {
  const minLeaf = Math.max(2, Math.ceil(points.count / MAX_LEAVES));
  const featureShare = Math.min(FEATURES_PER_SPLIT / points.dims, 1);
  return growForest(points, targets, { trees, extra: true, minLeaf, featureShare }).predict;
}

/** Several members start from the same plane. */
const planes = new WeakMap<Sample, Predictor>();

export function plane(sample: Sample): Predictor {
  const fitted =
    planes.get(sample) ?? ridge(capSample(sample, MAX_REGRESSION_WORK / sample.points.dims ** 2)).predict;
  planes.set(sample, fitted);
  return fitted;
}

/** A plane, which carries the trend past the data, plus another learner's fit to what the plane leaves. */
export function overPlane(sample: Sample, fitRest: (rest: Sample) => Predictor): Predictor {
  const { points, targets } = sample;
  const flat = plane(sample);
  const rest = fitRest({ points, targets: combine(1, targets, -1, flat(points)) });
  return (queries) => combine(1, flat(queries), 1, rest(queries));
}

export function planeAndTrees(sample: Sample, trees: number): Predictor {
  return overPlane(sample, (rest) => extraTrees(rest, trees));
}

/** Each feature times its own factor. */
export function stretched(points: Points, factors: Float64Array): Points {
  const values = points.values.slice();
  for (let i = 0; i < values.length; i++) values[i] *= factors[i % points.dims];
  return { ...points, values };
}

/** The features, then their squares and products, scaled down so that the penalty shrinks those more. */
function withProducts({ count, dims, values }: Points): Points {
  const width = (dims * (dims + 3)) / 2;
  const terms = new Float64Array(count * width);
  for (let i = 0, at = 0; i < count; i++) {
    for (let j = i * dims; j < (i + 1) * dims; j++) {
      terms[at++] = values[j];
      for (let k = i * dims; k <= j; k++) terms[at++] = (values[j] * values[k]) / 4;
    }
  }
  return { count, dims: width, values: terms };
}

export function quadratic(sample: Sample): Predictor {
  const { points, targets } = capSample(sample, MAX_REGRESSION_WORK / (sample.points.dims ** 2 / 2) ** 2 / 8);
  const { predict } = ridge({ points: withProducts(points), targets });
  return (queries) => predict(withProducts(queries));
}
