// The nearest point that the known rows support, in values that a person could type.
import { affineFlat } from '../../../core/geometry/flat.js';
import { levelOf } from '../../../core/geometry/groups.js';
import type { Share } from '../../../core/geometry/hull.js';
import { Locator } from '../../../core/geometry/locator.js';
import { findSupport } from '../../../core/geometry/support.js';
import { addScaled } from '../../../core/linalg/vector.js';
import { pointAt, selectPoints } from '../../../core/points.js';
import type { Case } from './case.js';

/** Each way to round: how many digits to add to the column's own, and how far to step inward first. */
const ROUNDINGS = [
  { digits: 0, inward: 0 },
  { digits: 1, inward: 0 },
  { digits: 1, inward: 0.003 },
  { digits: 2, inward: 0.003 },
  { digits: 4, inward: 0.003 },
];
/** With more dimensions, trying each rounding would make a hover wait. */
const MOST_DIMS_TO_ROUND = 40;

export interface SupportedPoint {
  readonly point: Float64Array;
  /** The rows that the unrounded point is a mix of. */
  readonly mix: readonly Share[];
  /** Those of the query's group or, if it has none, of its nearest row's. */
  readonly rows: Int32Array;
}

export function findSupportedPoint(subject: Case): SupportedPoint | undefined {
  const { judge, rounding } = subject;
  const { known, distinct, flat } = judge.locator.support;
  const point = subject.point.slice();
  let members = judge.groups.membersOf(point, 0);
  if (members?.length === 0) {
    const nearest = pointAt(known.points, distinct.rows[judge.locator.nearest]);
    for (const category of known.categories) {
      point.fill(0, category.dim, category.dim + category.size)[category.dim + levelOf(category, nearest)] =
        1;
    }
    members = judge.groups.membersOf(point, 0);
  }
  // A mix of groups is in the hull, but is no row that anyone could write.
  const rows = members ? Int32Array.from(members, (row) => distinct.rows[row]) : distinct.rows;
  const locator = members
    ? new Locator(
        findSupport({ ...known, points: selectPoints(known.points, rows) }, affineFlat, flat.scaling),
      )
    : judge.locator;
  locator.place(point, rounding, 0);
  if (Number.isNaN(locator.outsideHull())) return undefined;
  const mix = locator.hull.mix();
  const exact = new Float64Array(point.length);
  // Mixing differences from the query keeps a large value's last digits.
  for (const { row, weight } of mix) {
    addScaled(
      exact,
      weight,
      pointAt(known.points, rows[row]).map((value, j) => value - point[j]),
    );
  }
  addScaled(exact, 1, point);
  return {
    point: rounded(subject, point, exact, locator),
    mix: mix.map(({ row, weight }) => ({ row: members?.[row] ?? row, weight })),
    rows,
  };
}

/** `exact` with as few digits as leave it supported. */
function rounded({ judge }: Case, from: Float64Array, exact: Float64Array, locator: Locator): Float64Array {
  const { scaling, noise, rank } = judge.locator.support.flat;
  const centre = locator.view.pointAt(locator.support.whitening.centre);
  const unmoved = (value: number, j: number): boolean => Math.abs(value - from[j]) <= 1e-10 * scaling.unit[j];
  const precise = exact.map((value, j) => (unmoved(value, j) ? from[j] : Number(value.toPrecision(15))));
  for (const { digits, inward } of rank > MOST_DIMS_TO_ROUND ? [] : ROUNDINGS) {
    const candidate = precise.map((value, j) => {
      const target = value + inward * (centre[j] - value);
      if (scaling.constant[j] || unmoved(target, j)) return value;
      const coarsest = Math.min(2 * noise.rounding[j] || 1, scaling.unit[j] / 20);
      const step = 10 ** (Math.floor(Math.log10(coarsest) + 1e-9) - digits);
      if (Math.abs(target - from[j]) < step / 2 && inward > 0) return from[j];
      // Rounding away from the query leans into the hull.
      const steps = target > from[j] ? Math.ceil(target / step - 1e-6) : Math.floor(target / step + 1e-6);
      return Number((steps * step).toPrecision(15));
    });
    locator.place(candidate, new Float64Array(candidate.length), 0);
    if (!locator.off && locator.outsideHull() === 0) return candidate;
  }
  return precise;
}
