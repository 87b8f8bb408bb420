import { lerp, nlerp, planeOf, slerp, type Curve, type Plane } from './curves.js';
import type { PathKind } from './kinds.js';
import { Path } from './path.js';
import { Probe } from './probe.js';
import { RouteMap, type Route } from './route.js';
import { smoothCurve } from './smooth.js';
import type { VectorSpace } from './space.js';
import { withNorm } from './vector.js';

const ROUNDING = 1e-12;
const QUICK_ROUTE = { rows: 5000, coordinates: 200_000 };

/** The paths of every kind between two of a space's points, each worked out when first asked for. */
export class Journey {
  /** Absent when an end is the zero vector. */
  readonly plane?: Plane;
  private readonly a: Float64Array;
  private readonly b: Float64Array;
  private readonly probe: Probe;
  private readonly paths = new Map<PathKind, Path>();
  private found?: Route;

  constructor(
    readonly space: VectorSpace,
    readonly ends: readonly [number, number],
    private readonly onRouteProgress?: (share: number) => void,
  ) {
    [this.a, this.b] = ends.map((end) => space.point(end));
    if (ends.every((end) => space.norms[end] > 0)) this.plane = planeOf(this.a, this.b, space.points);
    this.probe = new Probe(space, ends);
  }

  /** Whether the geodesic costs so little that it is worth finding unasked. */
  get quickToRoute(): boolean {
    const { count, dims } = this.space.points;
    return count <= QUICK_ROUTE.rows && count * dims <= QUICK_ROUTE.coordinates;
  }

  /** The known rows that the geodesic follows. */
  get route(): Route {
    const [from, to] = this.ends;
    if (from === to) return { rows: [from], exact: true };
    return (this.found ??= new RouteMap(this.space.gauges, this.onRouteProgress).between(from, to));
  }

  /** Undefined for nlerp and slerp when there is no plane to turn in. */
  path(kind: PathKind): Path | undefined {
    const curve = this.paths.has(kind) ? undefined : this.curve(kind);
    if (curve) this.paths.set(kind, new Path(this.space, this.probe, curve));
    return this.paths.get(kind);
  }

  has(kind: PathKind): boolean {
    return this.paths.has(kind);
  }

  private curve(kind: PathKind): Curve | undefined {
    const { a, b, plane, space } = this;
    if (kind === 'lerp') return lerp(a, b);
    if (kind === 'geodesic') {
      if (!space.hollow || !plane)
        return smoothCurve(
          this.route.rows.map((row) => space.point(row)),
          false,
        );
      // The shortest rows are everyone's neighbours, so a route favours them. The path need not be as short.
      const lifted = (row: number): Float64Array =>
        space.norms[row] > space.normRange.low || this.ends.includes(row)
          ? space.point(row)
          : withNorm(space.point(row), space.normRange.low * (1 + ROUNDING));
      return smoothCurve(this.route.rows.map(lifted), true);
    }
    if (!plane || (plane.opposite && a.length === 1)) return undefined;
    return { nlerp, slerp }[kind](a, b, plane);
  }
}
