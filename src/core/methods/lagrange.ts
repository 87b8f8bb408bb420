import { counted } from '../format.js';
import { indices, pick } from '../linalg/vector.js';
import { defineMethod } from './method.js';
import { curveModel, toSeries } from './shared/series.js';

/** Through more points than this, the polynomial leaves the range of floating point close to the data. */
const MAX_POINTS = 200;
const FALLBACK_POINTS = 12;

/** Each point is as far as can be from those before it (Leja's order), which keeps Newton's form stable. */
function lejaOrder(x: Float64Array): Int32Array {
  const remoteness = new Float64Array(x.length);
  let next = 0;
  return indices(x.length).map(() => {
    const chosen = next;
    x.forEach((place, i) => (remoteness[i] += Math.log(Math.abs(place - x[chosen]))));
    next = remoteness.indexOf(Math.max(...remoteness));
    return chosen;
  });
}

/** The polynomial through points with ascending `x`, by divided differences. */
function interpolate(x: Float64Array, y: Float64Array): (at: number) => number {
  // A power of two scales without rounding, so that an exact polynomial's higher differences stay zero.
  const unit = 2 ** Math.round(Math.log2((x[x.length - 1] - x[0]) / 4 || 1));
  const order = lejaOrder(x);
  const [nodes, differences] = [pick(x, order), pick(y, order)];
  for (let k = 1; k < nodes.length; k++) {
    for (let i = k; i < nodes.length; i++) {
      differences[i] = (differences[i] - differences[k - 1]) / ((nodes[i] - nodes[k - 1]) / unit);
    }
  }
  return (at) => differences.reduceRight((sum, difference, k) => difference + (sum * (at - nodes[k])) / unit);
}

export const lagrange = defineMethod({
  name: 'lagrange',
  summary: 'The one polynomial through all the points, or through the last few.',
  tags: ['passes-through-data', 'ignores-row-order'],
  parameters: {
    points: {
      type: 'integer',
      summary: 'Use only this many of the last points. Estimated: all of them.',
      min: 1,
      max: MAX_POINTS,
      fan: [2, 3, 4, 5],
    },
  },
  fit(sample, { points }) {
    const { x, y, notes } = toSeries(sample, points ?? 2);
    const count = points ?? x.length;
    if (count <= MAX_POINTS) return curveModel(interpolate(x.slice(-count), y.slice(-count)), notes);
    const spread = indices(FALLBACK_POINTS).map((i) => Math.round((i * (count - 1)) / (FALLBACK_POINTS - 1)));
    const thinned = `Approximate: through ${FALLBACK_POINTS} points spread over the data, since ${counted(count, 'point')} would overflow.`;
    return curveModel(interpolate(pick(x, spread), pick(y, spread)), [thinned, ...notes]);
  },
});
