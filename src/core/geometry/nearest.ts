import type { Points } from '../points.js';
import { kernels, type Kernels } from '../simd/generated/tree.js';
import { LinearMap } from './linear-map.js';
import { findScaling } from './scaling.js';

const BLOCK_ROWS = 16;
/** Keeps a far point's squared distance finite in float32. */
const FARTHEST = 1e15;

/** A finished k-d tree in shared memory, which any thread can search. */
export interface RowTree {
  readonly count: number;
  readonly dims: number;
  /** The tree holds (point - origin) / unit, so that float32 suits points of any size. */
  readonly origin: Float64Array;
  readonly unit: number;
  readonly blocks: Float32Array;
  readonly rows: Int32Array;
  readonly nodes: Float32Array;
}

interface Shape {
  readonly leafBlocks: number;
  readonly layout: Record<'blocks' | 'nodes', readonly [typeof Float32Array, number]> &
    Record<'rows', readonly [typeof Int32Array, number]>;
}

function shapeOf(count: number, dims: number): Shape {
  const blockCount = Math.ceil(count / BLOCK_ROWS);
  // Boxes rule out less as dimensions grow, so leaves grow too, until the search is a plain scan.
  const leafBlocks = Math.min(Math.max(dims >> 1, 2), 32);
  const nodeCount = 2 * 2 ** Math.ceil(Math.log2(Math.max(blockCount / leafBlocks, 1)));
  const layout = {
    blocks: [Float32Array, blockCount * BLOCK_ROWS * dims],
    rows: [Int32Array, count],
    nodes: [Float32Array, nodeCount * (8 * Math.ceil(dims / 4) + 4)],
  } as const;
  return { leafBlocks, layout };
}

function shared(array: Float32Array | Int32Array): SharedArrayBuffer {
  const buffer = new SharedArrayBuffer(array.byteLength);
  new Uint8Array(buffer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return buffer;
}

/** Searches are most exact near the `focus`, which is by default the middle of the rows' range. */
export function buildRowTree(points: Points, focus?: Float64Array): RowTree {
  const { count, dims } = points;
  const { leafBlocks, layout } = shapeOf(count, dims);
  const arena = kernels({ ...layout, staged: [Float32Array, count * dims], keys: [Float64Array, count] });
  const { staged, blocks, rows, nodes } = arena;
  const { low, high, centre } = findScaling(points);
  const origin = focus ?? centre;
  const unit = low.reduce((most, value, j) => Math.max(most, high[j] - origin[j], origin[j] - value), 0) || 1;
  new LinearMap(undefined, origin, new Float64Array(dims).fill(unit)).mapAll(points, staged);
  arena.kernels.setShape(count, dims, leafBlocks);
  arena.kernels.setTree(blocks.byteOffset, rows.byteOffset, nodes.byteOffset);
  arena.kernels.build(staged.byteOffset, arena.keys.byteOffset);
  return {
    count,
    dims,
    origin,
    unit,
    blocks: new Float32Array(shared(blocks)),
    rows: new Int32Array(shared(rows)),
    nodes: new Float32Array(shared(nodes)),
  };
}

export interface Neighbours {
  /** Nearest first. */
  readonly rows: Int32Array;
  readonly distances: Float64Array;
}

/** Searches rows by Euclidean distance, or along a direction, to about 1e-7 of their extent. */
export class NearestRows {
  /** The rows that the last search found, best first. */
  readonly found: Int32Array;
  private readonly tree: RowTree;
  private readonly kernels: Kernels;
  private readonly probe: Float32Array;
  private readonly costs: Float32Array;

  constructor(source: Points | RowTree) {
    const tree = (this.tree = 'nodes' in source ? source : buildRowTree(source));
    const { leafBlocks, layout } = shapeOf(tree.count, tree.dims);
    const arena = kernels({
      ...layout,
      probe: [Float32Array, tree.dims],
      costs: [Float32Array, tree.count + 1],
      found: [Int32Array, tree.count],
    });
    for (const part of ['blocks', 'rows', 'nodes'] as const) arena[part].set(tree[part]);
    ({ kernels: this.kernels, probe: this.probe, costs: this.costs, found: this.found } = arena);
    this.kernels.setShape(tree.count, tree.dims, leafBlocks);
    this.kernels.setTree(arena.blocks.byteOffset, arena.rows.byteOffset, arena.nodes.byteOffset);
    this.kernels.setSearch(this.probe.byteOffset, this.costs.byteOffset, this.found.byteOffset);
  }

  /** No two rows differ by more than this in any coordinate. */
  get extent(): number {
    return 2 * this.tree.unit;
  }

  /** The `count` nearest rows other than `skip`, or all if there are fewer. */
  find(point: ArrayLike<number>, count: number, skip = -1): Neighbours {
    const rows = this.found.slice(0, this.search(point, count, skip));
    return { rows, distances: Float64Array.from(rows, (_, rank) => this.distance(rank)) };
  }

  /** Like `find`, for the point at `point[start]`, but leaves the rows in `found`, and returns how many there are. */
  search(point: ArrayLike<number>, count: number, skip = -1, start = 0): number {
    const { dims, origin, unit } = this.tree;
    for (let j = 0; j < dims; j++) {
      this.probe[j] = Math.max(-FARTHEST, Math.min((point[start + j] - origin[j]) / unit, FARTHEST));
    }
    return count < 1 ? 0 : this.kernels.search(0, count, Infinity, skip);
  }

  /** The distance to `found[rank]` after a `search`. */
  distance(rank: number): number {
    return Math.sqrt(this.costs[rank]) * this.tree.unit;
  }

  /**
   * Leaves in `found` up to `count` rows whose dot product with `direction` may exceed `level`, highest
   * first, and returns how many. Unless it returns `count`, no other row exceeds it.
   */
  searchBeyond(direction: Float64Array, level: number, count: number, skip = -1): number {
    const { dims, origin, unit } = this.tree;
    let size = 0;
    for (let j = 0; j < dims; j++) {
      size += Math.abs(direction[j]);
      level -= direction[j] * origin[j];
    }
    for (let j = 0; j < dims; j++) this.probe[j] = -direction[j] / size;
    return this.kernels.search(1, count, (this.errorAlong(direction) - level) / (size * unit), skip);
  }

  /** The most by which float32 can misjudge a row's dot product with `direction`. */
  errorAlong(direction: Float64Array): number {
    let size = 0;
    for (let j = 0; j < this.tree.dims; j++) size += Math.abs(direction[j]);
    return (this.tree.dims + 4) * 2 ** -24 * size * this.tree.unit;
  }
}
