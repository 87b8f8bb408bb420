import { norm } from '../linalg/vector.js';
import type { Departure } from './ellipsoid.js';
import { FlatView } from './flat.js';
import { inDiamond } from './hull-shortcuts.js';
import { Hull, type Share, type Side } from './hull.js';
import type { LinearMap } from './linear-map.js';
import { NearestRows } from './nearest.js';
import { leaving, Patches } from './sheet.js';
import type { Support } from './support.js';
import { BOUNDARY_NUDGE, BOUNDARY_ZERO, NUMERICALLY_ZERO } from './tolerances.js';
import { whitener } from './whitening.js';

/** In ranges: the deviation of a typical column, which stands in for directions that have none. */
const TYPICAL_DEVIATION = 1 / 4;

const MOST_NEARBY = 600;

/** Measures where points stand among the known rows: `place` one, then ask about it. */
export class Locator {
  readonly view: FlatView;
  readonly hull: Hull;
  readonly patches?: Patches;
  /** Whether the point is off the flat. */
  off = false;
  /** Its distance from the flat, in ranges, even where noise explains that. */
  height = 0;
  /** Its nearest row, and how far that is in whitened coordinates. */
  nearest = -1;
  nearestDistance = 0;

  readonly tree: NearestRows;
  readonly whitener: LinearMap;
  private readonly tolerance: number;
  private whitened: Float64Array = new Float64Array();
  private skip = -1;

  constructor(readonly support: Support) {
    const { flat, points, whitening, sheet } = support;
    this.view = new FlatView(flat);
    this.tree = new NearestRows(support.tree);
    this.hull = new Hull(points, whitening, this.tree, support.corners);
    this.whitener = whitener(whitening);
    this.patches = sheet && new Patches(sheet, points, whitening);
    this.tolerance = NUMERICALLY_ZERO + norm(flat.scaling.blur);
  }

  /** Places the point at `values[start]`, whose rounding is at `rounding[start]`, among all rows but `skip`. */
  place(values: Float64Array, rounding: Float64Array, start: number, skip = -1): void {
    const { view, tree } = this;
    view.place(values, start);
    this.skip = skip;
    this.height = view.height();
    this.off = view.isOff(this.height, rounding, start);
    this.whitened = this.whitener.map(view.coordinates);
    tree.search(this.whitened, 1, skip);
    this.nearest = tree.found[0];
    this.nearestDistance = tree.distance(0);
    if (this.off) this.nearestDistance = Math.hypot(this.nearestDistance, this.height / TYPICAL_DEVIATION);
  }

  /** True only for a point whose foot is certainly inside, and not on the boundary. */
  isDeepInside(): boolean {
    const { diamond } = this.support;
    return diamond !== undefined && this.skip < 0 && inDiamond(diamond, this.whitened, 0);
  }

  /** How far the foot is outside the hull, in ranges: 0 inside, NaN if that could not be proved. */
  outsideHull(): number {
    const { hull, view, tolerance, skip } = this;
    let side: Side = hull.locate(view.coordinates, tolerance, skip);
    if (side === 'unproved') side = hull.prove(view.coordinates, tolerance, skip);
    if (side !== 'outside') return side === 'inside' ? 0 : NaN;
    // Noise that lifts a point off the flat can move it as far along it.
    return !this.off && hull.corral.distance <= this.height ? 0 : hull.corral.distance;
  }

  /** Rows that a point inside is a mix of. Many mixes would do, and one of near rows says the most. */
  nearbyMix(): Share[] {
    const { points, whitening } = this.support;
    for (let count = points.dims + 1; count < Math.min(points.count, MOST_NEARBY); count *= 3) {
      const { rows } = this.tree.find(this.whitened, count);
      const hull = new Hull(points, whitening, this.tree, rows);
      if (hull.locate(this.view.coordinates, this.tolerance) !== 'inside') break;
      if (hull.mix().every(({ row }) => rows.includes(row))) return hull.mix();
    }
    this.outsideHull();
    return this.hull.mix();
  }

  /** Whether a point that `outsideHull` just found inside is on the surface, as seen from `centre`. */
  isOnBoundary(centre: Float64Array): boolean {
    const { corral } = this.hull;
    const { coordinates } = this.view;
    let enclosed = corral.size > coordinates.length;
    for (let i = 0; enclosed && i < corral.size; i++) enclosed = corral.weights[i] > 10 * NUMERICALLY_ZERO;
    if (enclosed) return false;
    const nudged = centre.map((value, j) => coordinates[j] + BOUNDARY_NUDGE * (coordinates[j] - value));
    return this.hull.locate(nudged, BOUNDARY_ZERO + this.tolerance - NUMERICALLY_ZERO) !== 'inside';
  }

  /** How it leaves the shape of all the rows, if that is by more than `least` deviations and where it is thin. */
  leavesWhole(least: number): Departure | undefined {
    const { whole, whitening } = this.support;
    return whole && leaving(whole, this.view.coordinates, whitening, least);
  }

  /** The same for the patch of sheet around its nearest row. */
  leavesPatch(least: number): Departure | undefined {
    const patch = this.patches?.around(this.nearest, this.skip);
    return patch && leaving(patch, this.view.coordinates, this.support.whitening, least);
  }
}
