import { bisectRight, cumsum, pairs } from 'd3-array';
import { combine, distance, norm } from '../linalg/vector.js';
import { lerp, type Curve } from './curves.js';
import { withNorm } from './vector.js';

/**
 * A long route can be evened out more before it loses its shape. It stops where mixing costs much norm,
 * since stretching such a mix back would exaggerate whatever its rows have in common.
 */
const RELAXING = { waypointsPerPass: 8, most: 6, normKept: 0.9 };
/** Corners are cut until the curve has this many points, and at least twice. */
const FINE_POINTS = 256;
/** The most that a point is stretched to regain its norm. Near the origin, more would tear the curve. */
const MAX_STRETCH = 2;

/** A point, and the norm of the rows that it is a mix of. */
interface Knot {
  readonly point: Float64Array;
  readonly length: number;
}

const mix = (a: Knot, b: Knot, t: number): Knot => ({
  point: combine(1 - t, a.point, t, b.point),
  length: (1 - t) * a.length + t * b.length,
});

/**
 * A smooth curve at constant speed, from the first waypoint to the last and close by the others.
 * Mixing vectors shrinks them; `keepNorm` gives each point the norm of the waypoints around it.
 */
export function smoothCurve(waypoints: readonly Float64Array[], keepNorm: boolean): Curve {
  const [first, last] = [waypoints[0], waypoints[waypoints.length - 1]];
  if (waypoints.length === 1) return () => first;
  let knots: Knot[] = waypoints.map((point) => ({ point, length: norm(point) }));
  const passes = Math.min(RELAXING.most, waypoints.length / RELAXING.waypointsPerPass);
  for (let pass = 0; pass < passes; pass++) {
    const relaxed = relax(knots);
    if (keepNorm && relaxed.some(({ point, length }) => norm(point) < RELAXING.normKept * length)) break;
    knots = relaxed;
  }
  for (let round = 0; round < 2 || knots.length < FINE_POINTS; round++) knots = cutCorners(knots);

  const place = ({ point, length }: Knot): Float64Array =>
    keepNorm ? withNorm(point, Math.min(length, MAX_STRETCH * norm(point))) : point;
  const along = cumsum([0, ...pairs(knots.map(place), distance)]);
  const total = along[along.length - 1];
  if (total === 0) return lerp(first, last);
  return (t, unstretched) => {
    if (t === 0 || t === 1) return t === 0 ? first : last;
    const at = bisectRight(along, t * total, 1, along.length - 1);
    const share = (t * total - along[at - 1]) / (along[at] - along[at - 1] || 1);
    const knot = mix(knots[at - 1], knots[at], share);
    return unstretched ? knot.point : place(knot);
  };
}

/** Takes out the zigzag that noise puts into a route from row to row. */
function relax(knots: readonly Knot[]): Knot[] {
  return knots.map((knot, at) =>
    at === 0 || at === knots.length - 1 ? knot : mix(knot, mix(knots[at - 1], knots[at + 1], 0.5), 0.5),
  );
}

/** One round of Chaikin's subdivision, with the ends held. */
function cutCorners(knots: readonly Knot[]): Knot[] {
  const cuts = pairs(knots).flatMap(([a, b]) => [mix(a, b, 0.25), mix(a, b, 0.75)]);
  return [knots[0], ...cuts, knots[knots.length - 1]];
}
