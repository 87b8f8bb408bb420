import { extent } from 'd3-array';
import { counted } from '../format.js';
import { equalRow, findDistinct } from '../geometry/distinct.js';
import { buildRowTree, NearestRows } from '../geometry/nearest.js';
import { indices } from '../linalg/vector.js';
import { medianPoint, pointAt, selectPoints } from '../points.js';
import { Refusal } from '../refusal.js';
import { defineMethod } from './method.js';
import { standardizer } from './shared/sample.js';

export const nearest = defineMethod({
  name: 'nearest',
  summary: 'The target at the nearest known point, with each feature measured in its standard deviation.',
  tags: ['multivariate', 'passes-through-data', 'ignores-units', 'ignores-row-order'],
  parameters: {
    k: {
      type: 'integer',
      summary: 'How many neighbours to average.',
      min: 1,
      max: 1000,
      default: 1,
      fan: [1, 3, 5, 10],
    },
  },
  fit({ points, targets }, { k }) {
    // Replicates count as one point with their mean, so that row order never picks among them.
    const distinct = findDistinct(points);
    const { rows } = distinct;
    if (rows.length < k)
      throw new Refusal(`It needs ${counted(k, 'different known point')}, and has ${rows.length}.`);
    const [means, counts] = [0, 0].map(() => new Float64Array(points.count));
    targets.forEach((target, row) => {
      const first = equalRow(distinct, points.values, row * points.dims);
      means[first] += (target - means[first]) / ++counts[first];
    });
    const standardize = standardizer(points);
    const known = standardize(selectPoints(points, rows));
    // Measured from the middle of a skewed column's range, float32 would merge all its small values.
    const search = new NearestRows(buildRowTree(known, medianPoint(known, indices(known.count))));
    // From far away the search's float32 cannot tell rows apart. Along one feature, the end has the same neighbours.
    const [low = -Infinity, high = Infinity] = points.dims === 1 ? extent(known.values) : [];
    return {
      notes: [],
      predict(queries) {
        const scaled = standardize(queries);
        const value = new Float64Array(queries.count).map((_, i) => {
          search.search(
            pointAt(scaled, i).map((x) => Math.min(Math.max(x, low), high)),
            k,
          );
          return search.found.subarray(0, k).reduce((sum, index) => sum + means[rows[index]], 0) / k;
        });
        return { value };
      },
    };
  },
});
