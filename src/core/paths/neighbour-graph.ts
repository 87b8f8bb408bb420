import { minIndex, quickselect } from 'd3-array';
import { indices } from '../linalg/vector.js';
import type { Points } from '../points.js';
import type { RowDistances } from './row-distances.js';
import { sampleIndices, seededRandom } from '../stats/random.js';

/** How many of its nearest rows each row is linked to. */
const LINKS = 12;
/** Coordinates that may be compared to find every row's exact neighbours, or to span the sample. */
const EXACT_WORK = 1e9;
/** What a pair of rows costs apart from its coordinates, in coordinates. */
const PAIR_WORK = 100;
const TREES = 8;
const LEAF_ROWS = 96;

export type Edge = readonly [number, number];

/** Each row's nearest rows, nearest first, in `LINKS` slots. An empty slot holds -1 and Infinity. */
export class NeighbourGraph {
  /** False when the rows were too many to compare in every pair. */
  readonly exact: boolean;
  private readonly neighbours: Int32Array;
  private readonly squared: Float32Array;
  /** How many rows can be compared in every pair. */
  private readonly exactRows: number;
  /** The rows in an order that keeps near ones together. */
  private readonly order: Int32Array;

  constructor(
    private readonly points: Points,
    readonly distances: RowDistances,
    onProgress?: (share: number) => void,
  ) {
    this.neighbours = new Int32Array(points.count * LINKS).fill(-1);
    this.squared = new Float32Array(points.count * LINKS).fill(Infinity);
    this.exactRows = Math.floor(Math.sqrt((2 * EXACT_WORK) / (points.dims + PAIR_WORK)));
    this.exact = points.count <= this.exactRows;
    this.order = indices(points.count);
    if (this.exact) this.compareAll(this.order);
    const random = seededRandom(2);
    for (let tree = 0; tree < TREES && !this.exact; tree++) {
      this.split(this.order, new Float32Array(points.count), random);
      onProgress?.((tree + 1) / TREES);
    }
  }

  /** The root mean square distance from each row to its `k` nearest. */
  radii(k: number): Float64Array {
    return Float64Array.from({ length: this.points.count }, (_, row) => {
      const nearest = this.squared.subarray(row * LINKS, row * LINKS + k);
      return Math.sqrt(nearest.reduce((total, square) => total + square, 0) / k);
    });
  }

  /** Each link once, and enough longer edges to join separate clusters at their narrow points. */
  *edges(): Generator<Edge> {
    const { neighbours, order } = this;
    yield* this.spanningTree(sampleIndices(this.points.count, this.exactRows));
    for (let slot = 0; slot < neighbours.length; slot++) {
      const [from, to] = [Math.floor(slot / LINKS), neighbours[slot]];
      if (to > from || (to >= 0 && !this.links(to, from))) yield [from, to];
    }
    // A small cluster may have no row in the sample. A chain through every row reaches it all the same.
    for (let at = 1; at < order.length && !this.exact; at++) yield [order[at - 1], order[at]];
  }

  /** Halves rows by which of two random ones they are nearer to, so that near rows tend to share a leaf. */
  private split(rows: Int32Array, lean: Float32Array, random: () => number): void {
    if (rows.length <= LEAF_ROWS) return this.compareAll(rows);
    const pole = (): Float32Array => this.distances(rows[Math.floor(random() * rows.length)], rows);
    pole().forEach((square, at) => (lean[rows[at]] = square));
    pole().forEach((square, at) => (lean[rows[at]] -= square));
    const half = rows.length >> 1;
    quickselect(rows, half, 0, rows.length - 1, (a, b) => lean[a as number] - lean[b as number]);
    this.split(rows.subarray(0, half), lean, random);
    this.split(rows.subarray(half), lean, random);
  }

  private compareAll(rows: Int32Array): void {
    for (let i = 1; i < rows.length; i++) {
      const squares = this.distances(rows[i], rows.subarray(0, i));
      for (let j = 0; j < i; j++) {
        this.offer(rows[i], rows[j], squares[j]);
        this.offer(rows[j], rows[i], squares[j]);
      }
    }
  }

  private offer(from: number, to: number, square: number): void {
    const { neighbours, squared } = this;
    let slot = (from + 1) * LINKS - 1;
    if (square >= squared[slot] || this.links(from, to)) return;
    for (; slot > from * LINKS && squared[slot - 1] > square; slot--) {
      neighbours[slot] = neighbours[slot - 1];
      squared[slot] = squared[slot - 1];
    }
    neighbours[slot] = to;
    squared[slot] = square;
  }

  private links(from: number, to: number): boolean {
    for (let slot = from * LINKS; slot < (from + 1) * LINKS; slot++) {
      if (this.neighbours[slot] === to) return true;
    }
    return false;
  }

  /** Prim's minimum spanning tree, whose longest edge between two rows is the narrowest way between them. */
  private spanningTree(rows: Int32Array): Edge[] {
    const edges: Edge[] = [];
    const gap = new Float32Array(rows.length).fill(Infinity);
    const across = new Int32Array(rows.length).fill(rows[rows.length - 1]);
    // Rows before `waiting` are outside the tree, and the one at it has just joined.
    for (let waiting = rows.length - 1; waiting > 0; waiting--) {
      const squares = this.distances(rows[waiting], rows.subarray(0, waiting));
      for (let at = 0; at < waiting; at++) {
        if (squares[at] >= gap[at]) continue;
        gap[at] = squares[at];
        across[at] = rows[waiting];
      }
      const next = minIndex(gap.subarray(0, waiting));
      edges.push([across[next], rows[next]]);
      for (const list of [rows, gap, across])
        [list[next], list[waiting - 1]] = [list[waiting - 1], list[next]];
    }
    return edges;
  }
}
