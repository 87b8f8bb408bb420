import { counted } from '../format.js';
import { defineMethod } from './method.js';
import { capSample } from './shared/sample.js';
import { growForest } from './trees/ensemble.js';
import { DEPTH, LEAF } from './trees/parameters.js';

/** Rows times features. More rows than it allows are sampled. */
const MAX_CELLS = 1e7;

export const tree = defineMethod({
  name: 'tree',
  summary: 'One regression tree (CART): steps inside the data, flat beyond it.',
  tags: ['multivariate', 'passes-through-data', 'ignores-units'],
  parameters: { depth: { ...DEPTH, fan: [1, 2, 3, 5, 8] }, leaf: LEAF },
  fit(sample, { depth, leaf }) {
    const { points, targets, notes } = capSample(sample, MAX_CELLS / sample.points.dims);
    const { trees, predict } = growForest(points, targets, { trees: 1, maxDepth: depth, minLeaf: leaf });
    const leaves = (trees[0].values.length + 1) / 2;
    return {
      notes: [`It has ${counted(leaves, 'leaf', 'leaves')}.`, ...notes],
      predict: (queries) => ({ value: predict(queries) }),
    };
  },
});
