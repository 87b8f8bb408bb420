import { bisectRight, quantile } from 'd3-array';
import { equalRow, findDistinct, type Distinct } from '../geometry/distinct.js';
import { norm } from '../linalg/vector.js';
import { pointAt, selectPoints, type Points } from '../points.js';
import { Gauge } from './gauge.js';
import { principalAxes, projectAll, type PrincipalAxes } from './principal.js';

/** From this many dimensions on, noise fills distances and empties the region around the origin. */
const MANY_DIMS = 12;
/** A path may lose this share of its norm without remark, even where every row has the same norm. */
const NORM_SLACK = 0.02;

export interface NormRange {
  readonly min: number;
  /** The 1st percentile. */
  readonly low: number;
  readonly median: number;
  /** The 99th percentile. */
  readonly high: number;
  readonly max: number;
}

/** What known vectors say of the space around them, in their own geometry: no column is rescaled. */
export class VectorSpace {
  /** The distinct rows. Repeats would make every other place look empty. */
  readonly points: Points;
  /** For each of `points`, the first given row that equals it. */
  readonly firstRows: Int32Array;
  readonly norms: Float64Array;
  readonly normRange: NormRange;
  /** Whether rows keep away from the origin. If not, a short vector is nothing unusual. */
  readonly hollow: boolean;
  private readonly distinct: Distinct;
  private readonly sortedNorms: Float64Array;
  private axes?: PrincipalAxes;
  private measured?: readonly Gauge[];

  constructor(given: Points) {
    this.distinct = findDistinct(given);
    this.firstRows = this.distinct.rows;
    this.points = this.firstRows.length === given.count ? given : selectPoints(given, this.firstRows);
    this.norms = Float64Array.from(this.firstRows, (row) => norm(pointAt(given, row)));
    this.sortedNorms = this.norms.toSorted();
    const [min, low, median, high, max] = [0, 0.01, 0.5, 0.99, 1].map(
      (share) => quantile(this.sortedNorms, share) ?? 0,
    );
    this.normRange = { min, low, median, high, max };
    this.hollow = given.dims >= MANY_DIMS || low > median / 2;
  }

  /** Where a given row is in `points`. */
  indexOf(givenRow: number): number {
    const { values, dims } = this.distinct.points;
    return this.firstRows.indexOf(equalRow(this.distinct, values, givenRow * dims));
  }

  point(row: number): Float64Array {
    return pointAt(this.points, row);
  }

  get principal(): PrincipalAxes {
    return (this.axes ??= principalAxes(this.points));
  }

  /**
   * The first gauge is of the whole space. In many dimensions, noise can drown a gap that is plain in the
   * few directions that carry structure, so a second one looks only along those.
   */
  get gauges(): readonly Gauge[] {
    if (this.measured) return this.measured;
    const gauges = [new Gauge(this.points)];
    if (this.points.dims >= MANY_DIMS && this.points.count > MANY_DIMS && this.principal.prominent > 0) {
      const axes = this.principal.axes.slice(0, this.principal.prominent);
      gauges.push(new Gauge(projectAll(this.points, axes), axes));
    }
    return (this.measured = gauges.filter((gauge, index) => index === 0 || gauge.typical > 0));
  }

  /** Whether a point has lost norm against the `expected` blend of its ends, to below nearly every row's. */
  isShort(length: number, expected: number): boolean {
    return this.hollow && length < this.normRange.low && length < (1 - NORM_SLACK) * expected;
  }

  /** The percentage of rows whose norm is no greater. */
  normPercentile(length: number): number {
    return (100 * bisectRight(this.sortedNorms, length)) / this.sortedNorms.length;
  }
}
