import type { Points } from '../points.js';
import { percentile, type Norms } from './baseline.js';
import { equalRow } from './distinct.js';
import type { Departure } from './ellipsoid.js';
import { AT, BIT, FINDINGS, STATUS } from './findings.js';
import { Groups } from './groups.js';
import { inDiamond } from './hull-shortcuts.js';
import type { Locator } from './locator.js';
import { beyondRange } from './scaling.js';
import { TOO_FAR } from './tolerances.js';

/** Queries with no missing value, and the rounding of each of their cells. */
export interface Queries {
  readonly points: Points;
  readonly rounding: Float64Array;
}

/** Gives queries their regimes and flags. */
export class Judge {
  readonly groups: Groups;
  private readonly typicalGap: number;
  /** Whether a dimension is a number or a date, and not part of a category. */
  private readonly numeric: boolean[];

  constructor(
    readonly locator: Locator,
    readonly norms: Norms,
  ) {
    const { known } = locator.support;
    this.groups = new Groups(locator.support);
    this.typicalGap = norms.nearest[norms.nearest.length >> 1];
    this.numeric = Array.from({ length: known.points.dims }, () => true);
    for (const { dim, size } of known.categories) this.numeric.fill(false, dim, dim + size);
  }

  /** The findings of every query, one after another. */
  judgeAll({ points, rounding }: Queries): Float64Array {
    const findings = new Float64Array(points.count * FINDINGS);
    this.settlePlain(points, findings);
    for (let query = 0, at = 0; query < points.count; query++, at += FINDINGS) {
      findings[at + AT.status] ||= this.judge(points.values, rounding, query * points.dims, findings, at);
    }
    return findings;
  }

  /** The findings of one query, which the locator is then left at. */
  judgeOne({ points, rounding }: Queries): Float64Array {
    const findings = new Float64Array(FINDINGS);
    findings[AT.status] = this.judge(points.values, rounding, 0, findings, 0);
    return findings;
  }

  /** How the placed point leaves the sheet that the known rows lie on, if it does so more than they do. */
  offSheet(): { departure: Departure; local: boolean } | undefined {
    const { locator } = this;
    // Nearer to a known row than most known rows are, it is as much on the sheet as they.
    if (!(locator.nearestDistance > this.typicalGap)) return undefined;
    const whole = locator.leavesWhole(this.norms.limits.whole);
    const departure = whole ?? locator.leavesPatch(this.norms.limits.patch);
    return departure && { departure, local: !whole };
  }

  /**
   * With few columns, most queries are deep inside and beyond any flag. Settling those first, in a loop small
   * enough to be compiled at once, halves the time of a short run.
   */
  private settlePlain(points: Points, findings: Float64Array): void {
    const { support, view, whitener, tree } = this.locator;
    const { diamond, flat, whole, sheet, distinct } = support;
    if (!diamond || flat.basis) return;
    const { count, dims, values } = view.placeAll(points);
    whitener.mapAll({ count, dims, values }, values);
    const { nearest } = this.norms.limits;
    const farthest = whole || sheet ? Math.min(this.typicalGap, nearest) : nearest;
    for (let start = 0, at = 0; start < values.length; start += dims, at += FINDINGS) {
      if (!inDiamond(diamond, values, start)) continue;
      tree.search(values, 1, -1, start);
      const distance = tree.distance(0);
      // At no distance, it may equal that row.
      if (!(distance > 0 && distance <= farthest)) continue;
      findings[at + AT.status] = STATUS.interpolation;
      findings[at + AT.nearest] = distinct.rows[tree.found[0]];
      findings[at + AT.nearestDistance] = distance;
    }
  }

  /** Writes all findings but the status, which it returns. */
  private judge(
    values: Float64Array,
    rounding: Float64Array,
    start: number,
    out: Float64Array,
    at: number,
  ): number {
    const { locator, numeric } = this;
    const { distinct, flat } = locator.support;
    const { limits } = this.norms;
    const twin = equalRow(distinct, values, start);
    if (twin >= 0) {
      out[at + AT.nearest] = twin;
      return STATUS.autopolation;
    }

    let flags = this.groups.hasUnseenLevel(values, start) ? BIT['unseen-level'] : 0;
    let neverVaried = flags !== 0;
    for (let j = 0; j < numeric.length; j++) {
      const beyond = numeric[j] ? Math.abs(beyondRange(flat.scaling, j, values[start + j])) : 0;
      if (beyond <= flat.noise.tolerance[j]) continue;
      if (beyond > TOO_FAR * flat.scaling.unit[j]) return STATUS['too-far'];
      flags |= BIT['out-of-range'];
      neverVaried ||= flat.scaling.constant[j];
    }

    locator.place(values, rounding, start);
    const off = locator.off || neverVaried;
    const deep = locator.isDeepInside();
    const outsideHull = deep ? 0 : locator.outsideHull();
    if (Number.isNaN(outsideHull)) return STATUS.uncertified;
    const offSubspace = off ? locator.height : 0;
    if (off || outsideHull > 0) {
      if (flags === 0) flags = BIT['new-combination'];
      const distance = Math.hypot(outsideHull, offSubspace);
      if (neverVaried || offSubspace > limits.off || distance > limits.hull) flags |= BIT.unusual;
      out[at + AT.distance] = distance;
      out[at + AT.percentile] = percentile(this.norms.hull, distance);
    } else if (!deep && locator.isOnBoundary(this.groups.centreOf(values, start))) {
      flags |= BIT.boundary;
    }
    if (locator.nearestDistance > limits.nearest) flags |= BIT.far | BIT.unusual;
    if (!off && this.offSheet()) flags |= BIT['off-manifold'] | BIT.unusual;

    out[at + AT.flags] = flags;
    out[at + AT.outsideHull] = outsideHull;
    out[at + AT.offSubspace] = offSubspace;
    out[at + AT.nearest] = distinct.rows[locator.nearest];
    out[at + AT.nearestDistance] = locator.nearestDistance;
    return off ? STATUS.hyperpolation : outsideHull > 0 ? STATUS.extrapolation : STATUS.interpolation;
  }
}
