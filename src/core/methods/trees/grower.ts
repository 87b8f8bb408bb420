import { ascendingOrder, indices } from '../../linalg/vector.js';
import { coordinate, type Points } from '../../points.js';
import { shuffle, type Random } from '../../stats/random.js';

/** A regression tree. Node 0 is the root. */
export interface Tree {
  /** Two for each node: the dimension that it splits (-1 in a leaf), and its left child. The right one is next. */
  readonly links: Int32Array;
  /** Points up to this value go left. In a leaf, it is the prediction. */
  readonly values: Float64Array;
}

export interface GrowthRules {
  /** Try one random threshold in each feature (extra trees) instead of every threshold (CART). */
  readonly extra: boolean;
  /** The fewest different rows in a leaf. */
  readonly minLeaf: number;
  readonly maxDepth: number;
  /** The share of features that each split may choose from. */
  readonly featureShare: number;
}

/** The value of the leaf that a point, which starts at `offset`, falls in. */
export function descend({ links, values }: Tree, points: Float64Array, offset: number): number {
  let node = 0;
  for (let dim = links[0]; dim >= 0; dim = links[2 * node]) {
    node = links[2 * node + 1] + +(points[offset + dim] > values[node]);
  }
  return values[node];
}

/** Grows trees one after another in the same work space. A node owns one range of each list of rows. */
export class Grower {
  private readonly columns: readonly Float64Array[];
  /** For CART, the rows in each column's ascending order. Sorting once spares every node a sort. */
  private readonly orders: readonly Int32Array[];
  /** CART keeps one list in the order of each column; extra trees need a single list in any order. */
  private readonly lists: Int32Array[];
  private readonly spare: Int32Array;
  private readonly goesLeft: Uint8Array;
  private readonly weighted: Float64Array;
  private readonly features: Int32Array;
  private readonly links: Int32Array;
  private readonly values: Float64Array;
  private readonly best = { score: 0.5, dim: -1, threshold: 0.5 };
  private nodes = 0;

  constructor(
    points: Points,
    private readonly targets: Float64Array,
    /** How many times each row counts in the next tree. The caller fills it. */
    private readonly weights: Int32Array,
    private readonly rules: GrowthRules,
    private readonly random: Random,
  ) {
    const { count, dims } = points;
    this.columns = Array.from({ length: dims }, (_, dim) => coordinate(points, dim));
    this.orders = rules.extra ? [] : this.columns.map(ascendingOrder);
    this.lists = Array.from({ length: rules.extra ? 1 : dims }, () => new Int32Array(count + 1));
    this.spare = new Int32Array(count + 1);
    this.goesLeft = new Uint8Array(count);
    this.weighted = new Float64Array(count);
    this.features = indices(dims);
    this.links = new Int32Array(4 * count);
    this.values = new Float64Array(2 * count);
  }

  grow(): Tree {
    const { weights, targets, weighted } = this;
    // Measuring from one target keeps a large offset from drowning the scores in rounding error.
    for (let row = 0; row < weights.length; row++) weighted[row] = weights[row] * (targets[row] - targets[0]);
    let size = 0;
    this.lists.forEach((list, dim) => {
      const order = this.orders.at(dim);
      size = 0;
      for (let i = 0; i < weights.length; i++) {
        const row = order ? order[i] : i;
        list[size] = row;
        size += +(weights[row] > 0);
      }
    });
    this.nodes = 1;
    // An explicit stack, since a tree on steadily growing targets can be as deep as it has rows.
    const pending = [0, 0, size, 0];
    for (let top = 0; top >= 0;) {
      const [node, start, end, depth] = [pending[top], pending[top + 1], pending[top + 2], pending[top + 3]];
      const middle = this.split(node, start, end, depth);
      if (middle < 0) top -= 4;
      else {
        const left = this.links[2 * node + 1];
        pending[top] = left + 1;
        pending[top + 1] = middle;
        pending[top + 3] = depth + 1;
        top += 4;
        pending[top] = left;
        pending[top + 1] = start;
        pending[top + 2] = middle;
        pending[top + 3] = depth + 1;
      }
    }
    return { links: this.links.slice(0, 2 * this.nodes), values: this.values.slice(0, this.nodes) };
  }

  /** Splits a node and gives where its right child's rows start, or makes it a leaf and gives -1. */
  private split(node: number, start: number, end: number, depth: number): number {
    const { weights, weighted, targets, rules, best } = this;
    const list = this.lists[0];
    const first = targets[list[start]];
    let weight = 0;
    let sum = 0;
    let mixed = 0;
    for (let i = start; i < end; i++) {
      const row = list[i];
      weight += weights[row];
      sum += weighted[row];
      mixed |= +(targets[row] !== first);
    }
    best.dim = -1;
    if (mixed && depth < rules.maxDepth && end - start >= 2 * rules.minLeaf)
      this.search(start, end, weight, sum);
    this.links[2 * node] = best.dim;
    if (best.dim < 0) {
      this.values[node] = mixed ? targets[0] + sum / weight : first;
      return -1;
    }
    this.links[2 * node + 1] = this.nodes;
    this.values[node] = best.threshold;
    this.nodes += 2;
    return this.partition(start, end);
  }

  /** Leaves in `best` the split that most reduces the squared error. */
  private search(start: number, end: number, weight: number, sum: number): void {
    const { features, rules, best } = this;
    const dims = features.length;
    const wanted = Math.max(1, Math.round(rules.featureShare * dims));
    if (wanted < dims) shuffle(features, this.random);
    // Small nodes tie in many features; a random first one keeps the earliest column from always winning.
    const offset = Math.floor(this.random() * dims);
    best.score = -1;
    for (let k = 0, tried = 0; k < dims && (tried < wanted || best.dim < 0); k++) {
      const dim = features[(k + offset) % dims];
      tried += +(rules.extra
        ? this.tryRandomThreshold(dim, start, end, weight, sum)
        : this.tryEveryThreshold(dim, start, end, weight, sum));
      if (end - start === 2 && best.dim >= 0) return;
    }
  }

  /** Tells whether the feature varies in the node. */
  private tryEveryThreshold(dim: number, start: number, end: number, weight: number, sum: number): boolean {
    const { weights, weighted, best } = this;
    const { minLeaf } = this.rules;
    const list = this.lists[dim];
    const column = this.columns[dim];
    if (column[list[start]] === column[list[end - 1]]) return false;
    const mean = sum / weight;
    let leftWeight = 0;
    let leftSum = 0;
    let score = best.score;
    let at = -1;
    for (let i = start; i < end - minLeaf; i++) {
      const row = list[i];
      leftWeight += weights[row];
      leftSum += weighted[row];
      const excess = leftSum - leftWeight * mean;
      const balance = leftWeight * (weight - leftWeight);
      // Most thresholds lose, so the division and the test for a tie wait until one wins.
      if (
        excess * excess > score * balance &&
        i + 1 - start >= minLeaf &&
        column[row] < column[list[i + 1]]
      ) {
        score = (excess * excess) / balance;
        at = i;
      }
    }
    if (at < 0) return true;
    const [below, above] = [column[list[at]], column[list[at + 1]]];
    const middle = below / 2 + above / 2;
    best.score = score;
    best.dim = dim;
    best.threshold = middle < above ? middle : below;
    return true;
  }

  private tryRandomThreshold(dim: number, start: number, end: number, weight: number, sum: number): boolean {
    const { weights, weighted, best } = this;
    const list = this.lists[0];
    const column = this.columns[dim];
    let low = column[list[start]];
    let high = low;
    for (let i = start + 1; i < end; i++) {
      const value = column[list[i]];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (low === high) return false;
    const drawn = low + this.random() * (high - low);
    const threshold = drawn < high ? drawn : low;
    let leftCount = 0;
    let leftWeight = 0;
    let leftSum = 0;
    for (let i = start; i < end; i++) {
      const row = list[i];
      // Multiplying by 0 or 1 avoids a branch that no processor could predict.
      const left = +(column[row] <= threshold);
      leftCount += left;
      leftWeight += left * weights[row];
      leftSum += left * weighted[row];
    }
    const excess = leftSum - (leftWeight * sum) / weight;
    const score = (excess * excess) / (leftWeight * (weight - leftWeight));
    if (score > best.score && Math.min(leftCount, end - start - leftCount) >= this.rules.minLeaf) {
      best.score = score;
      best.dim = dim;
      best.threshold = threshold;
    }
    return true;
  }

  /** Moves the rows left of the best split to the front of the range in every list, keeping their order. */
  private partition(start: number, end: number): number {
    const { lists, spare, goesLeft } = this;
    const { dim, threshold } = this.best;
    const column = this.columns[dim];
    const members = lists[0];
    for (let i = start; i < end; i++) goesLeft[members[i]] = +(column[members[i]] <= threshold);
    // Children too small to split again only ever read the first list.
    const needed = end - start > 2 * this.rules.minLeaf ? lists.length : 1;
    let middle = start;
    for (let k = 0; k < needed; k++) {
      if (k === dim && k > 0) continue;
      const list = lists[k];
      let right = 0;
      middle = start;
      for (let i = start; i < end; i++) {
        const row = list[i];
        const left = goesLeft[row];
        list[middle] = row;
        spare[right] = row;
        middle += left;
        right += 1 - left;
      }
      for (let i = 0; i < right; i++) list[middle + i] = spare[i];
    }
    return middle;
  }
}
