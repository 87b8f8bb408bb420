import type { Points } from '../../points.js';
import { seededRandom } from '../../stats/random.js';
import { descend, Grower, type GrowthRules, type Tree } from './grower.js';

export interface ForestOptions extends Partial<GrowthRules> {
  readonly trees: number;
  /** How many rows each tree draws, with replacement. By default it has every row, once. */
  readonly draws?: number;
  readonly seed?: number;
  readonly progress?: (share: number) => void;
}

export interface Forest {
  readonly trees: readonly Tree[];
  readonly bytes: number;
  /** The mean over the trees. */
  predict(points: Points): Float64Array;
  /** Each known row's prediction by the trees that never drew it; NaN if every tree did. */
  readonly outOfBag: Float64Array;
}

function average(trees: readonly Tree[], { count, dims, values }: Points): Float64Array {
  const sums = new Float64Array(count);
  // One tree at a time, so that it stays in the processor's cache.
  for (const tree of trees) for (let i = 0; i < count; i++) sums[i] += descend(tree, values, i * dims);
  return sums.map((sum) => sum / trees.length);
}

/** Grows regression trees. */
export function growForest(points: Points, targets: Float64Array, options: ForestOptions): Forest {
  const { count, dims, values } = points;
  const { draws, extra = false, minLeaf = 1, maxDepth = Infinity, featureShare = 1 } = options;
  const random = seededRandom(options.seed);
  const weights = new Int32Array(count);
  const grower = new Grower(points, targets, weights, { extra, minLeaf, maxDepth, featureShare }, random);
  const [sums, votes] = [0, 0].map(() => new Float64Array(count));

  const trees = Array.from({ length: options.trees }, (_, index) => {
    weights.fill(draws === undefined ? 1 : 0);
    for (let i = 0; i < (draws ?? 0); i++) weights[Math.floor(random() * count)]++;
    const tree = grower.grow();
    for (let row = 0; row < count; row++) {
      if (weights[row] > 0) continue;
      sums[row] += descend(tree, values, row * dims);
      votes[row]++;
    }
    options.progress?.((index + 1) / options.trees);
    return tree;
  });
  return {
    trees,
    bytes: trees.reduce((sum, { links, values }) => sum + links.byteLength + values.byteLength, 0),
    predict: average.bind(undefined, trees),
    outOfBag: sums.map((sum, row) => sum / votes[row]),
  };
}
