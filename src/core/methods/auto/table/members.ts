// The members that predict from several features: each is a learner, on the data or on its logarithms.
import { max, min, range } from 'd3-array';
import { coordinate, type Points } from '../../../points.js';
import type { Sample } from '../../method.js';
import { standardizer } from '../../shared/sample.js';
import { extraTrees, plane, planeAndTrees, quadratic } from './learners.js';
import type { Predictor } from './ridge.js';
import { smoothSurface } from './smooth-surface.js';
import { screen } from './screen.js';
import { seasonalFeatures, type Clock } from './seasons.js';

export interface Member {
  readonly name: string;
  readonly prior: number;
  /** The points are standardised. A learner that grows trees grows this many. */
  readonly fit: (sample: Sample, trees: number) => Predictor;
}

/** Members that see the data on the same scales. */
export interface Learner {
  readonly members: readonly Member[];
  /** The result gives a column of values for each member. */
  fit(sample: Sample, trees: number): (points: Points) => Float64Array[];
}

/** Past this many features, their products are too many to fit. */
const MAX_QUADRATIC_DIMS = 16;
/** Over a narrower range than this ratio, the logarithm is nearly a straight line. */
const MIN_RATIO = 1.2;

/** With `logDims` or `logTarget`, the members see the logarithms of those. */
export function together(
  members: readonly Member[],
  clock?: Clock,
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
    members,
    fit(sample, trees) {
      const targets = logTarget ? sample.targets.map(Math.log) : sample.targets;
      const scaled = rescale(sample.points);
      const extend = clock
        ? seasonalFeatures({ points: scaled, targets }, clock)
        : (points: Points) => points;
      const extended = extend(scaled);
      // Screening anew in each backtest keeps the hidden rows out of the choice.
      const narrow = screen({ points: extended, targets });
      const known = narrow(extended);
      const standardize = standardizer(known);
      const lesson = { points: standardize(known), targets };
      const predictors = members.map(({ fit }) => fit(lesson, trees));
      return (queries) => {
        const points = standardize(narrow(extend(rescale(queries))));
        const columns = predictors.map((predict) => predict(points));
        return logTarget ? columns.map((column) => column.map(Math.exp)) : columns;
      };
    },
  };
}

export function allLearners({ points, targets }: Sample, clock: Clock | undefined): Learner[] {
  const spansRatio = (values: Float64Array): boolean => {
    const low = min(values) ?? 0;
    return low > 0 && (max(values) ?? 0) > MIN_RATIO * low;
  };
  const logDims = range(points.dims).filter(
    (dim) => dim !== clock?.dim && spansRatio(coordinate(points, dim)),
  );
  const logTarget = spansRatio(targets);
  const onPlane = (name: string, curved: string): Member[] => [
    { name, prior: 0.3, fit: plane },
    { name: `${name} plus trees`, prior: 1, fit: planeAndTrees },
    { name: `${name} plus Gaussian process`, prior: 0.5, fit: smoothSurface() },
    ...(points.dims <= MAX_QUADRATIC_DIMS ? [{ name: curved, prior: 0.5, fit: quadratic }] : []),
  ];
  const learners = [
    together([{ name: 'extra trees', prior: 1, fit: extraTrees }, ...onPlane('ridge', 'quadratic')], clock),
  ];
  const bothLogs = logTarget && logDims.length > 0;
  if (logTarget || logDims.length > 0) {
    const members = onPlane(bothLogs ? 'power law' : 'log ridge', 'log quadratic');
    learners.push(together(members, clock, logDims, logTarget));
  }
  if (bothLogs) learners.push(together([{ name: 'exponential', prior: 0.05, fit: plane }], clock, [], true));
  return learners;
}
