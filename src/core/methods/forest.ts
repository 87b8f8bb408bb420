import { counted } from '../format.js';
import { defineMethod, SEED } from './method.js';
import { withResidualBand } from './shared/band.js';
import { capSample } from './shared/sample.js';
import { growForest } from './trees/ensemble.js';
import { DEPTH, LEAF } from './trees/parameters.js';

/** Trees times rows per tree times features, which sets the time; the constant stands for a node's own cost. */
const MAX_WORK = 6e7;
const NODE_COST = 14;
/** Rows times features. Every tree walks through all of them once, whatever it draws. */
const MAX_CELLS = 1.5e6;

export const forest = defineMethod({
  name: 'forest',
  summary: 'A random forest, with an interval from out-of-bag errors. Flat beyond the data.',
  tags: ['multivariate', 'interval', 'ignores-units'],
  parameters: {
    trees: { type: 'integer', summary: 'How many trees.', min: 1, max: 2000, default: 100 },
    depth: DEPTH,
    leaf: { ...LEAF, fan: [1, 2, 5, 10] },
    share: {
      type: 'number',
      summary: 'The share of features that each split tries.',
      min: 0,
      max: 1,
      default: 1,
    },
    extra: { type: 'boolean', summary: 'Draw thresholds at random (extra trees).', default: false },
    seed: SEED,
  },
  fit(sample, { trees, depth, leaf, share, extra, seed }, { progress }) {
    const { points, targets, notes } = capSample(sample, MAX_CELLS / sample.points.dims);
    const draws = Math.min(points.count, Math.ceil(MAX_WORK / trees / (points.dims + NODE_COST)));
    const options = {
      trees,
      draws,
      maxDepth: depth,
      minLeaf: leaf,
      featureShare: share,
      extra,
      seed,
      progress,
    };
    const { predict, bytes, outOfBag } = growForest(points, targets, options);
    const errors = outOfBag
      .map((value, row) => Math.abs(value - targets[row]))
      .filter(Number.isFinite)
      .sort();
    const sampled = `Approximate: each tree drew ${counted(draws, 'row')} from ${counted(points.count, 'row')}.`;
    return {
      notes: draws < points.count ? [...notes, sampled] : notes,
      bytes,
      predict: (queries, level) => withResidualBand(predict(queries), errors, level),
    };
  },
});
