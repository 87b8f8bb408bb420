// Measures how far, and which way, a query lies from a table's rows.
import { extent, mean, range, sort } from 'd3-array';
import { NearestRows } from '../../../geometry/nearest.js';
import { coordinate, pointAt, selectDims, type Points } from '../../../points.js';
import type { Sample } from '../../method.js';
import { capSample, standardizer } from '../../shared/sample.js';
import { stretched } from './learners.js';
import { ridge } from './ridge.js';
import { screenedDims } from './screen.js';

/** Rows that distances are measured to; more would cost time and say little more. */
const MAX_REFERENCE_ROWS = 4000;
/** Every column is taken to have this share of the usual effect, on top of its slope's. */
const BASE_EFFECT = 0.3;

/** The column in which a point is farthest out of the rows' range. */
export interface Bearing {
  readonly dim: number;
  readonly side: -1 | 1;
  /** How far out, in standard deviations. It is 0 within every column's range. */
  readonly excess: number;
}

export interface Gauge {
  /** The columns, those with the most effect on the target first. */
  readonly ranked: readonly number[];
  /** Each query's distance to the nearest of `known`. A column counts for more the more effect it has. */
  distances(known: Sample): (queries: Points) => Float64Array;
  bearings(known: Points): (point: Float64Array) => Bearing;
}

export function gaugeOf(sample: Sample): Gauge {
  const standardize = standardizer(sample.points);
  const { points, targets } = capSample(sample, MAX_REFERENCE_ROWS);
  const dims = screenedDims({ points, targets });
  const scaled = (points: Points): Points => selectDims(standardize(points), dims);
  const effects = ridge({ points: scaled(points), targets }).slopes.map(Math.abs);
  const usual = mean(effects) || 1;
  const stretches = effects.map((effect) => Math.sqrt(BASE_EFFECT + effect / usual));
  const place = (points: Points): Points => stretched(scaled(points), stretches);
  return {
    ranked: sort(range(dims.length), (k) => -effects[k]).map((k) => dims[k]),
    distances(known) {
      const rows = new NearestRows(place(capSample(known, MAX_REFERENCE_ROWS).points));
      return (queries) => {
        const placed = place(queries);
        return new Float64Array(queries.count).map((_, i) => {
          rows.search(pointAt(placed, i), 1);
          return rows.distance(0);
        });
      };
    },
    bearings(known) {
      const ranges = range(known.dims).map((dim) => extent(coordinate(known, dim)) as [number, number]);
      return (point) => {
        let bearing: Bearing = { dim: 0, side: 1, excess: 0 };
        ranges.forEach(([low, high], dim) => {
          const excess = Math.max(low - point[dim], point[dim] - high) / standardize.units[dim];
          if (excess > bearing.excess) bearing = { dim, side: point[dim] < low ? -1 : 1, excess };
        });
        return bearing;
      };
    },
  };
}
