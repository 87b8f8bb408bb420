import { greatestIndex, median, range } from 'd3-array';
import { formatNumber } from '../../core/format.js';
import { distance } from '../../core/linalg/vector.js';
import { centreOf } from '../../core/paths/gauge.js';
import { pointAt, type Points } from '../../core/points.js';

/** Past this size, or with every value under its inverse, squared distances leave floating point. */
const LARGEST = 1e100;
/** A row this many times farther out than is usual leaves single precision no digits for the others. */
const FARTHEST = 1e14;

/** A point that keeps distances from being measured, and the rest of a sentence that says why. */
export function findUnmeasurable(points: Points): { point: number; predicate: string } | undefined {
  const { values, dims } = points;
  let largest = 0;
  for (let i = 1; i < values.length; i++) if (Math.abs(values[i]) > Math.abs(values[largest])) largest = i;
  const size = Math.abs(values[largest]);
  if (size > LARGEST || (size > 0 && size < 1 / LARGEST)) {
    const fault = size > 1 ? 'too large' : 'the largest value and too small';
    const predicate = `holds ${formatNumber(values[largest])}, which is ${fault} to measure distances with.`;
    return { point: Math.floor(largest / dims), predicate };
  }
  const centre = centreOf(points);
  const distances = range(points.count).map((point) => distance(centre, pointAt(points, point)));
  const point = greatestIndex(distances) ?? 0;
  const times = distances[point] / (median(distances.filter((length) => length > 0)) ?? Infinity);
  if (!(times > FARTHEST)) return undefined;
  const predicate = `is ${formatNumber(times, 1)} times farther out than most rows. Does it hold a code for a missing value?`;
  return { point, predicate };
}
