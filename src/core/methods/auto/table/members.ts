// The members that predict from several features: each is a learner, on the data or on its logarithms.
import { max, min, range } from 'd3-array';
import { coordinate, type Points } from '../../../points.js';
import type { Sample } from '../../method.js';
import { standardizer } from '../../shared/sample.js';
import { extraTrees, quadratic, ridgeAndTrees } from './learners.js';
import { ridge } from './ridge.js';
import { seasonalFeatures, type Clock } from './seasons.js';

export interface Member {
  readonly name: string;
  readonly prior: number;
}

/** Gives a column of values for each member. */
export type Panel = (points: Points) => Float64Array[];

export interface Learner {
  readonly members: readonly Member[];
  fit(sample: Sample, trees: number): Panel;
}

/** Past this many features, their products are too many to fit. */
const MAX_QUADRATIC_DIMS = 16;
/** Over a narrower range than this ratio, the logarithm is nearly a straight line. */
const MIN_RATIO = 1.2;

function single(
  name: string,
  prior: number,
  fit: (sample: Sample, trees: number) => (points: Points) => Float64Array,
): Learner {
  return {
    members: [{ name, prior }],
    fit(sample, trees) {
      const predict = fit(sample, trees);
      return (points) => [predict(points)];
    },
  };
}

const planeAndTrees = (plane: string, prior: number): Learner => ({
  members: [
    { name: plane, prior: 0.3 },
    { name: `${plane} plus trees`, prior },
  ],
  fit: ridgeAndTrees,
});

/** Learners as one, on standardised features. With `logDims` or `logTarget`, on logarithms of those. */
function together(
  learners: readonly Learner[],
  clock: Clock | undefined,
  logDims: readonly number[] = [],
  logTarget = false,
): Learner {
  const rescale = (points: Points): Points => {
    if (logDims.length === 0) return points;
    const values = points.values.slice();
    for (const dim of logDims) {
      for (let i = dim; i < values.length; i += points.dims) values[i] = Math.log(values[i]);
    }
    return { ...points, values };
  };
  return {
    members: learners.flatMap(({ members }) => members),
    fit(sample, trees) {
      const targets = logTarget ? sample.targets.map(Math.log) : sample.targets;
      const scaled = rescale(sample.points);
      const extend = clock
        ? seasonalFeatures({ points: scaled, targets }, clock)
        : (points: Points) => points;
      const known = extend(scaled);
      const standardize = standardizer(known);
      const lesson = { points: standardize(known), targets };
      const panels = learners.map((learner) => learner.fit(lesson, trees));
      return (queries) => {
        const points = standardize(extend(rescale(queries)));
        const columns = panels.flatMap((panel) => panel(points));
        return logTarget ? columns.map((column) => column.map(Math.exp)) : columns;
      };
    },
  };
}

export const RIDGE_TREES = together(
  [
    single('ridge plus trees', 1, (sample, trees) => {
      const panel = ridgeAndTrees(sample, trees);
      return (points) => panel(points)[1];
    }),
  ],
  undefined,
);

export function allLearners({ points, targets }: Sample, clock: Clock | undefined): Learner[] {
  const spansRatio = (values: Float64Array): boolean => {
    const low = min(values) ?? 0;
    return low > 0 && (max(values) ?? 0) > MIN_RATIO * low;
  };
  const logDims = range(points.dims).filter(
    (dim) => dim !== clock?.dim && spansRatio(coordinate(points, dim)),
  );
  const logTarget = spansRatio(targets);
  const curved = (name: string): Learner[] =>
    points.dims <= MAX_QUADRATIC_DIMS ? [single(name, 0.5, quadratic)] : [];
  const learners = [
    together(
      [single('extra trees', 1, extraTrees), planeAndTrees('ridge', 1), ...curved('quadratic')],
      clock,
    ),
  ];
  if (logTarget || logDims.length > 0) {
    const plane = logTarget && logDims.length > 0 ? 'power law' : 'ridge on logarithms';
    learners.push(
      together([planeAndTrees(plane, 1.5), ...curved('quadratic on logarithms')], clock, logDims, logTarget),
    );
  }
  if (logTarget && logDims.length > 0) {
    learners.push(
      together([single('exponential', 0.05, (sample) => ridge(sample).predict)], clock, [], true),
    );
  }
  return learners;
}
