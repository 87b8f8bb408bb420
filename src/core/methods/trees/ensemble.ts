import { indices } from '../../linalg/vector.js';
import type { Points } from '../../points.js';
import { seededRandom, shuffle } from '../../stats/random.js';
import { descend, Grower, type GrowthRules, type Tree } from './grower.js';
import { TreeRows } from './rows.js';

export interface ForestOptions extends Partial<GrowthRules> {
  readonly trees: number;
  /** Whether each tree's rows are drawn with replacement. */
  readonly bootstrap?: boolean;
  /** How many rows each tree draws; by default as many as there are. */
  readonly rowsPerTree?: number;
  readonly seed?: number;
  /** Whether to work out `outOfBag`. */
  readonly outOfBag?: boolean;
  readonly progress?: (share: number) => void;
}

export interface Forest {
  readonly trees: readonly Tree[];
  readonly bytes: number;
  /** The mean over the trees. */
  predict(points: Points): Float64Array;
  /** Each known row's prediction by the trees that never saw it; NaN if every tree did. */
  readonly outOfBag?: Float64Array;
}

function average(trees: readonly Tree[], { count, dims, values }: Points): Float64Array {
  const sums = new Float64Array(count);
  // One tree at a time, so that it stays in the processor's cache.
  for (const tree of trees) for (let i = 0; i < count; i++) sums[i] += descend(tree, values, i * dims);
  return sums.map((sum) => sum / trees.length);
}

/** Grows regression trees. Pass `TreeRows` in place of points to share their sorting between forests. */
export function growForest(known: Points | TreeRows, targets: Float64Array, options: ForestOptions): Forest {
  const rows = known instanceof TreeRows ? known : new TreeRows(known);
  const { count, dims, values } = rows.points;
  const { extra = false, minLeaf = 1, maxDepth = Infinity, featureShare = 1 } = options;
  const draws = Math.min(count, Math.ceil(options.rowsPerTree ?? count));
  const random = seededRandom(options.seed);
  const weights = new Int32Array(count);
  const grower = new Grower(rows, targets, weights, { extra, minLeaf, maxDepth, featureShare }, random);
  const deck = indices(count);
  const [sums, votes] = [0, 0].map(() => new Float64Array(options.outOfBag ? count : 0));

  const trees = Array.from({ length: options.trees }, (_, index) => {
    weights.fill(0);
    if (options.bootstrap) for (let i = 0; i < draws; i++) weights[Math.floor(random() * count)]++;
    else if (draws === count) weights.fill(1);
    else for (const row of shuffle(deck, random, draws).subarray(0, draws)) weights[row] = 1;
    const tree = grower.grow();
    for (let row = 0; row < sums.length; row++) {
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
    outOfBag: options.outOfBag ? sums.map((sum, row) => sum / votes[row]) : undefined,
  };
}
