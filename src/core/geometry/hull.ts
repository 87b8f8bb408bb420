import { dot } from '../linalg/vector.js';
import type { Points } from '../points.js';
import { kernels, type Kernels } from '../simd/generated/matrix.js';
import { Corral } from './corral.js';
import { evenWidth, LinearMap } from './linear-map.js';
import type { NearestRows } from './nearest.js';
import { LEAST_GAIN } from './tolerances.js';
import type { Whitening } from './whitening.js';

/** `unproved`: no row seems to lie beyond, but float32 could have hidden one. `stuck`: no verdict at all. */
export type Side = 'inside' | 'outside' | 'unproved' | 'stuck';

/** A row and its share in a mix. */
export interface Share {
  readonly row: number;
  readonly weight: number;
}

/**
 * Finds the nearest point of a convex hull by Wolfe's method: admit the row that reaches farthest toward the
 * target, until the mix arrives or no row reaches past it.
 *
 * Rows come from a shortlist, in float64: some corners of the hull, and what searches of the whole tree found
 * for this target. So a point well inside needs no search, and one outside needs a few.
 */
export class Hull {
  /** After `outside`, the unit normal of a plane that parts the target from every row. */
  readonly normal: Float64Array;
  readonly corral: Corral;

  private readonly dims: number;
  private readonly width: number;
  /** How many rows one search adds. */
  private readonly batch: number;
  private readonly toTree: LinearMap;
  private readonly kernels: Kernels;
  private readonly shortlist: Float64Array;
  private readonly heights: Float64Array;
  private readonly listed: Int32Array;
  /** The shortlist's places in use. A held-out corner takes all the corners out. */
  private start = 0;
  private end = 0;

  constructor(
    private readonly points: Points,
    private readonly whitening: Whitening,
    private readonly tree: NearestRows,
    private readonly corners: Int32Array,
  ) {
    const dims = (this.dims = points.dims);
    this.width = evenWidth(dims);
    this.batch = Math.min(3 * dims + 4, (dims >> 1) + 48);
    const capacity = corners.length + dims + 1 + 2 * this.batch;
    const arena = kernels({
      shortlist: [Float64Array, capacity * this.width],
      heights: [Float64Array, capacity],
      normal: [Float64Array, dims],
    });
    ({
      shortlist: this.shortlist,
      heights: this.heights,
      normal: this.normal,
      kernels: this.kernels,
    } = arena);
    this.listed = new Int32Array(capacity);
    this.corral = new Corral(dims);
    this.toTree = new LinearMap(whitening.axes);
    corners.forEach((row) => this.list(row));
  }

  /** Whether `target` is within `tolerance` of the hull of every row but `skip`. */
  locate(target: Float64Array, tolerance: number, skip = -1): Side {
    const { dims, normal, corral } = this;
    let squares = 0;
    for (let j = 0; j < dims; j++) squares += (normal[j] = target[j] - this.whitening.centre[j]) ** 2;
    if (squares === 0) normal[0] = 1;
    corral.aimAt(target, Math.max(Math.sqrt(squares), 1 / 2));
    this.end = this.corners.length;
    this.start = skip >= 0 && this.corners.includes(skip) ? this.end : 0;
    return this.approach(target, tolerance, skip, false);
  }

  /** Settles an `unproved` result by going on with every row in float64. */
  prove(target: Float64Array, tolerance: number, skip = -1): Side {
    return this.approach(target, tolerance, skip, true);
  }

  /** The rows whose mix is the hull's nearest point to the last target. */
  mix(): Share[] {
    const { rows, weights, size } = this.corral;
    const total = weights.subarray(0, size).reduce((sum, weight) => sum + weight, 0);
    return Array.from({ length: size }, (_, i) => ({ row: rows[i], weight: weights[i] / total }));
  }

  private approach(target: Float64Array, tolerance: number, skip: number, exactly: boolean): Side {
    const { dims, normal, corral } = this;
    // Wolfe's method ends by itself. The bound is for rounding that sends it in circles.
    for (let steps = 100 * (dims + 10); steps > 0; steps--) {
      const { distance } = corral;
      const level =
        dot(normal, target, dims) - distance + LEAST_GAIN * Math.max(Math.min(distance, 1e300), 1);
      let place = this.highest(level);
      if (place < 0) {
        const hidden = exactly ? this.listHighest(skip) : this.listBeyond(level, skip);
        place = this.highest(level);
        if (place < 0) return hidden < distance / 2 ? 'outside' : 'unproved';
      }
      const gain = this.heights[place - this.start] - level;
      if (!corral.admit(this.listed[place], this.shortlist, place * this.width)) {
        this.listHighest(skip);
        const most = Math.max(gain, this.heights[this.highest(level) - this.start] - level);
        return most < distance / 2 ? 'outside' : 'stuck';
      }
      if (corral.distance <= tolerance) return 'inside';
      corral.direction(normal);
    }
    return 'stuck';
  }

  /** The place of the listed row that is highest along the normal, or -1 unless it is above `level`. */
  private highest(level: number): number {
    const { start, width, heights } = this;
    if (start === this.end) return -1;
    const rowsAt = this.shortlist.byteOffset + 8 * start * width;
    const best = this.kernels.highestRow(
      heights.byteOffset,
      rowsAt,
      this.normal.byteOffset,
      this.end - start,
      width,
    );
    return heights[best] > level ? start + best : -1;
  }

  /** Lists the highest rows that may be above `level`. Returns how much higher an unlisted one could be. */
  private listBeyond(level: number, skip: number): number {
    const { dims, normal, toTree, tree, batch } = this;
    const direction = toTree.map(normal);
    const count = tree.searchBeyond(direction, level - dot(normal, this.whitening.centre, dims), batch, skip);
    this.makeRoom(count);
    for (let i = 0; i < count; i++) this.list(tree.found[i]);
    return count < batch ? 0 : 2 * tree.errorAlong(direction);
  }

  /** The same for the one highest row, which is slow but hides none. */
  private listHighest(skip: number): number {
    const { count, dims, values } = this.points;
    let [best, highest] = [0, -Infinity];
    for (let row = 0; row < count; row++) {
      const height = dot(values, this.normal, dims, row * dims);
      if (height > highest && row !== skip) [best, highest] = [row, height];
    }
    this.makeRoom(1);
    this.list(best);
    return 0;
  }

  /** When the shortlist is full, keeps only the corners and the corral's rows. */
  private makeRoom(count: number): void {
    if (this.end + count <= this.listed.length) return;
    this.end = this.corners.length;
    for (let i = 0; i < this.corral.size; i++) this.list(this.corral.rows[i]);
  }

  private list(row: number): void {
    const { dims, shortlist } = this;
    const first = this.end * this.width;
    for (let j = 0; j < dims; j++) shortlist[first + j] = this.points.values[row * dims + j];
    this.listed[this.end++] = row;
  }
}
