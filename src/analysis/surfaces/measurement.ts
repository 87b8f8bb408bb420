import { greatest, range, sum } from 'd3-array';
import { formatNumber, listed } from '../../core/format.js';
import { evaluate } from '../../core/formula/evaluate.js';
import type { Surface } from '../../core/formula/lift/lift.js';
import { moments } from '../../core/linalg/vector.js';
import { pointAt } from '../../core/points.js';
import { numberOrNull } from '../fits/predict.js';
import { formatValue } from '../study/describe.js';
import type { Measurement } from './results.js';
import { region, scatter, type Space } from './space.js';

const PLACES = 1000;
/** Even with exact rows, a gap under this share of the target's spread is a poor thing to go by. */
const RESOLUTION = 0.05;

/** The place in reach whose measurement should say most about which surface is right. */
export function nextMeasurement(space: Space, surfaces: readonly Surface[]): Measurement | null {
  if (surfaces.length < 2) return null;
  const box = region(space);
  const places = scatter(box, PLACES);
  // A setting should be easy to dial in.
  places.values.forEach((value, i) => {
    const [low, high] = box[i % box.length];
    const step = 10 ** Math.floor(Math.log10((high - low) / 10));
    places.values[i] = Number((Math.round(value / step) * step).toPrecision(12));
  });
  const heights = surfaces.map(({ formula }) => evaluate(formula, places));
  const blur = Math.max(2 * surfaces[0].error, RESOLUTION * moments(space.sample.targets).deviation);
  // Roots of the weights give the outsiders a say: ruling them out is what the measurement is for.
  const says = surfaces.map(({ weight }) => Math.sqrt(weight));
  const information = (place: number): number =>
    sum(heights, (mine, i) => {
      const alike = heights.map(
        (other, j) => says[j] * (1 / (1 + ((mine[place] - other[place]) / blur) ** 2) || Number(i === j)),
      );
      return Number.isFinite(mine[place]) ? -says[i] * Math.log(sum(alike) / sum(says)) : 0;
    });
  const best = greatest(range(PLACES), information) as number;
  const point = pointAt(places, best);
  const where = listed(
    space.columns.map((column, dim) => `${column.name} = ${formatValue(column, point[dim], 6)}`),
  );
  const [first, second] = heights.map((values) =>
    Number.isFinite(values[best]) ? formatNumber(values[best]) : 'no value',
  );
  return {
    at: space.columns.map(({ name }, dim) => ({ name, value: point[dim] })),
    expected: heights.map((values) => numberOrNull(values[best])),
    sentence: `To tell the candidates apart, measure at ${where}: the first expects ${first} there, and the second ${second}.`,
  };
}
