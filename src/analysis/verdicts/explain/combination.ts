// Why a query is outside the hull although each of its values is in range.
import { listed } from '../../../core/format.js';
import type { Points } from '../../../core/points.js';
import { featureText } from '../../study/describe.js';
import { amount, valueBeside, type Case, type PresentFeature } from './case.js';

const MOST_PAIRED = 4;

/** `rows` are the known points of the query's group, and `blamed` the features to try, worst first. */
export function describeCombination(
  subject: Case,
  rows: Int32Array,
  blamed: readonly PresentFeature[],
): string {
  const { judge, point, subspace } = subject;
  const { known, flat } = judge.locator.support;
  const levels = subspace.features
    .filter(({ kind }) => kind === 'category')
    .map((feature) => `${feature.name} ${featureText(feature, point)}`);
  if (judge.groups.membersOf(point, 0)?.length === 0) return `No known row has ${listed(levels)} together.`;
  const among = levels.length > 0 ? `Among known rows with ${listed(levels)}, ` : '';
  const numeric = blamed.filter(({ kind }) => kind !== 'category').slice(0, MOST_PAIRED);
  const direction = (sign: number): string => (sign > 0 ? 'higher' : 'lower');

  for (const feature of numeric) {
    for (const sign of [1, -1]) {
      const most = rows.reduce(
        (top, row) => Math.max(top, sign * known.points.values[row * point.length + feature.dim]),
        -Infinity,
      );
      if (sign * point[feature.dim] <= most) continue;
      const [limit, here] = [sign * most, point[feature.dim]];
      return `${among}${feature.name} is at ${sign > 0 ? 'most' : 'least'} ${valueBeside(feature, limit, here)}; here ${valueBeside(feature, here, limit)}.`;
    }
  }
  for (const feature of numeric) {
    for (const other of numeric.filter((candidate) => candidate !== feature)) {
      for (const sign of [1, -1]) {
        const excess = excessOver(known.points, rows, point, other.dim, feature.dim, sign);
        if (!(excess > 1e-6 * flat.scaling.unit[feature.dim])) continue;
        return `${among}${feature.name} is ${amount(feature, excess)} ${direction(sign)} than in any known mix with this much ${other.name}.`;
      }
    }
  }
  const names = listed(numeric.map(({ name }) => name));
  return `Each value is in range, but no mix of known rows has them all at once. It stands out most in ${names}.`;
}

/** How far `point` is above (or, with `sign` -1, below) the rows' hull in the plane of `x` and `y`. */
function excessOver(
  { dims, values }: Points,
  rows: Int32Array,
  point: Float64Array,
  x: number,
  y: number,
  sign: number,
): number {
  // Tilt a line until it rests on one row to each side of the point.
  const left = { x: NaN, y: NaN };
  const right = { x: NaN, y: NaN };
  let [slope, height] = [0, -Infinity];
  for (;;) {
    let [topLeft, topRight] = [-Infinity, -Infinity];
    for (const row of rows) {
      const across = values[row * dims + x] - point[x];
      const up = sign * (values[row * dims + y] - point[y]);
      const lifted = up - slope * across;
      if (across <= 0 && lifted > topLeft) [topLeft, left.x, left.y] = [lifted, across, up];
      if (across >= 0 && lifted > topRight) [topRight, right.x, right.y] = [lifted, across, up];
    }
    slope = (right.y - left.y) / (right.x - left.x) || 0;
    const bridged = left.y - slope * left.x;
    // Once a mix reaches the point's height, no higher one matters.
    if (!(bridged > height) || bridged >= 0) return -Math.max(bridged, height);
    height = bridged;
  }
}
