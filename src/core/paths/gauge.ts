import { mean, quantile } from 'd3-array';
import { buildRowTree, NearestRows } from '../geometry/nearest.js';
import { medianPoint, pointAt, type Points } from '../points.js';
import { sampleIndices, seededRandom } from '../stats/random.js';

/** Below this density, where a typical known row has 1, a point is in a void. */
export const VOID_DENSITY = 0.1;

const MAX_NEIGHBOURS = 8;
const CENTRE_ROWS = 101;
/** How many rows are held out for the baseline: as many as this many coordinate comparisons allow. */
const BASELINE = { work: 4e8, fewest: 64, most: 1000 };
/** A void is this many times emptier than the typical row's surroundings, and than the sparsest 1% of rows'. */
const EMPTIER = { typical: 5, sparsest: 1.5 };
/** Past this, a few percent of distance would count as many times emptier. */
const MAX_INTRINSIC_DIMS = 40;

export interface Neighbour {
  readonly row: number;
  readonly distance: number;
}

/** A place amid most rows. Single precision is measured from it, so that a stray row blurs no others. */
export function centreOf(points: Points): Float64Array {
  return medianPoint(points, sampleIndices(points.count, CENTRE_ROWS));
}

/** The density at a sparseness. It stops at 100, and never underflows to 0. */
export function densityOf(sparseness: number): number {
  return VOID_DENSITY ** Math.max(-2, Math.min(300, sparseness));
}

/**
 * Measures how empty space is around a point by its radius: the root mean square distance to its `k`
 * nearest rows. A kernel estimate would underflow in hundreds of dimensions; a radius only has to be
 * compared with those of held-out rows.
 */
export class Gauge {
  readonly k: number;
  /** The median radius of held-out rows. */
  readonly typical: number;
  /** The radius at which a void begins. */
  readonly limit: number;
  /** The dimension that the rows appear to have from close up. */
  private readonly intrinsicDims: number;
  private readonly index: NearestRows;

  /** `axes` are those that `points` were projected on, if they were. */
  constructor(
    readonly points: Points,
    readonly axes?: readonly Float64Array[],
  ) {
    const { count, dims } = points;
    this.k = Math.max(1, Math.min(MAX_NEIGHBOURS, Math.ceil(Math.cbrt(count)), count - 2));
    this.index = new NearestRows(buildRowTree(points, centreOf(points)));
    const size = Math.max(BASELINE.fewest, Math.min(BASELINE.most, BASELINE.work / (count * dims)));
    const heldOut = Array.from(sampleIndices(count, Math.floor(size), seededRandom(5)), (row) =>
      this.nearest(pointAt(points, row), this.k + 1).slice(1),
    );
    const radii = Float64Array.from(heldOut, rootMeanSquare);
    this.typical = quantile(radii, 0.5) ?? 0;
    this.intrinsicDims = Math.max(1, Math.min(intrinsicDims(heldOut), dims, MAX_INTRINSIC_DIMS));
    this.limit = Math.max(
      this.widened(this.typical, EMPTIER.typical),
      this.widened(quantile(radii, 0.99) ?? 0, EMPTIER.sparsest),
    );
  }

  /** Nearest first. */
  nearest(point: Float64Array, count: number): Neighbour[] {
    const { rows, distances } = this.index.find(point, Math.min(count, this.points.count));
    return Array.from(rows, (row, at) => ({ row, distance: distances[at] }));
  }

  /** The ends of a path are no evidence for it, so they are held out as rows are for the baseline. */
  radius(nearest: readonly Neighbour[], ends: readonly number[]): number {
    const others = nearest.filter(({ row }) => !ends.includes(row));
    return rootMeanSquare(others.length > 0 ? others.slice(0, this.k) : nearest.slice(-1));
  }

  /** 0 at the typical radius and 1 at `limit`, on a logarithmic scale. It compares across dimensions. */
  sparseness(radius: number, limit = this.limit): number {
    return this.typical > 0 ? Math.log(radius / this.typical) / Math.log(limit / this.typical) : 0;
  }

  /** The radius at which rows are `times` sparser. */
  widened(radius: number, times: number): number {
    return radius * times ** (1 / this.intrinsicDims);
  }
}

function rootMeanSquare(neighbours: readonly Neighbour[]): number {
  return Math.sqrt(mean(neighbours, ({ distance }) => distance ** 2) ?? 0);
}

/** The maximum-likelihood estimate, from how fast distance grows from one neighbour to the next. */
function intrinsicDims(neighbourhoods: readonly (readonly Neighbour[])[]): number {
  const growth = neighbourhoods.flatMap((neighbours) =>
    neighbours
      .slice(0, -1)
      .map(({ distance }) => Math.log(neighbours[neighbours.length - 1].distance / distance)),
  );
  return 1 / (mean(growth.filter(Number.isFinite)) ?? 1);
}
