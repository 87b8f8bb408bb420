import { counted } from '../format.js';
import { defineMethod } from './method.js';
import { withResidualBand } from './shared/band.js';
import { capSample } from './shared/sample.js';
import { growForest } from './trees/ensemble.js';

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
    depth: {
      type: 'integer',
      summary: 'The most splits from the root to a leaf.',
      min: 1,
      max: 200,
      default: 200,
    },
    leaf: {
      type: 'integer',
      summary: 'The fewest rows in a leaf.',
      min: 1,
      max: 10_000,
      default: 1,
      fan: [1, 2, 5, 10],
    },
    share: {
      type: 'number',
      summary: 'The share of features that each split tries.',
      min: 0,
      max: 1,
      default: 1,
    },
    extra: { type: 'boolean', summary: 'Draw thresholds at random (extra trees).', default: false },
    seed: { type: 'integer', summary: 'Starts the random draws.', min: 0, max: 1e6, default: 1 },
  },
  fit(sample, { trees, depth, leaf, share, extra, seed }, { progress }) {
    const { points, targets, notes } = capSample(sample, MAX_CELLS / sample.points.dims);
    const rowsPerTree = Math.ceil(MAX_WORK / trees / (points.dims + NODE_COST));
    const rules = { maxDepth: depth, minLeaf: leaf, featureShare: share, extra };
    const {
      predict,
      bytes,
      outOfBag = targets,
    } = growForest(points, targets, {
      ...rules,
      ...{ trees, rowsPerTree, seed, progress, bootstrap: true, outOfBag: true },
    });
    const errors = outOfBag
      .map((value, row) => Math.abs(value - targets[row]))
      .filter(Number.isFinite)
      .sort();
    const sampled = `Approximate: each tree drew ${counted(rowsPerTree, 'row')} from ${counted(points.count, 'row')}.`;
    return {
      notes: rowsPerTree < points.count ? [...notes, sampled] : notes,
      bytes,
      predict: (queries, level) => withResidualBand(predict(queries), errors, level),
    };
  },
});
