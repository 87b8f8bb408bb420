// A missing feature is filled in from the nearest known row, but similar rows could have given it other values.
import { group, range } from 'd3-array';
import { NearestRows } from '../../core/geometry/nearest.js';
import { limitsOf, type Model, type Prediction } from '../../core/methods/method.js';
import { capSample, standardizer } from '../../core/methods/shared/sample.js';
import { pointAt, selectDims, selectPoints, type Points } from '../../core/points.js';
import { normalQuantile } from '../../core/stats/quantiles.js';
import type { FitData } from './fit-data.js';

/** Each incomplete query is completed from this many similar rows, out of a pool of at most so many. */
const DONORS = 8;
const POOL = 2000;

/** For each of `queries`, which all have only the `present` dimensions, its completions one after another. */
function completions(pool: Points, queries: Points, present: readonly number[], donors: number): Points {
  const standardize = standardizer(selectDims(pool, present));
  const search = new NearestRows(standardize(selectDims(pool, present)));
  const probes = standardize(selectDims(queries, present));
  const rows = range(queries.count).flatMap((query) => [...search.find(pointAt(probes, query), donors).rows]);
  const completed = selectPoints(pool, rows);
  rows.forEach((_, index) => {
    const query = pointAt(queries, Math.floor(index / donors));
    for (const dim of present) completed.values[index * pool.dims + dim] = query[dim];
  });
  return completed;
}

/** Widens the interval of each of the `written` queries that has a NaN by how much its value depends on it. */
export function allowForGaps(
  prediction: Prediction,
  model: Model,
  data: FitData,
  written: Points,
  level: number,
): Prediction {
  if (!prediction.lower || !prediction.upper || !written.values.some(Number.isNaN)) return prediction;
  const { value } = prediction;
  const [lower, upper] = [prediction.lower.slice(), prediction.upper.slice()];
  const presentIn = (query: number): number[] =>
    range(written.dims).filter((dim) => !Number.isNaN(written.values[query * written.dims + dim]));
  const pool = capSample(data.sample, POOL).points;
  const [low, high] = limitsOf(data);
  const donors = Math.min(DONORS, pool.count);
  const reach = normalQuantile((1 + level) / 2) / Math.sqrt(donors);
  const answered = range(written.count).filter((query) => Number.isFinite(value[query]));
  for (const queries of group(answered, (query) => presentIn(query).join()).values()) {
    const present = presentIn(queries[0]);
    if (present.length === written.dims || present.length === 0) continue;
    const completed = completions(pool, selectPoints(written, queries), present, donors);
    const others = model.predict(completed, level).value;
    queries.forEach((query, i) => {
      const centre = value[query];
      const extra =
        reach * Math.hypot(...others.subarray(i * donors, (i + 1) * donors).map((y) => y - centre));
      lower[query] = Math.max(centre - Math.hypot(centre - lower[query], extra), low);
      upper[query] = Math.min(centre + Math.hypot(upper[query] - centre, extra), high);
    });
  }
  return { ...prediction, lower, upper };
}
