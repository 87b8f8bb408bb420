import { counted, formatNumber, listed } from '../format.js';
import { moments } from '../linalg/vector.js';
import { Refusal } from '../refusal.js';
import { bic } from '../stats/bic.js';
import { defineMethod } from './method.js';
import { BreakpointSearch } from './piecewise/breakpoints.js';
import { BrokenLines } from './piecewise/broken-line.js';
import { curveModel, polyline, toSeries } from './shared/series.js';

/** Limits on a number of segments that is chosen from the data. */
const CHOSEN = { segments: 8, pointsPerSegment: 4 };
const RESTARTS = { passing: 2, final: 24 };
/** A breakpoint brings a slope and a place, and the place is picked from many, so it counts as three terms. */
const TERMS_PER_KNOT = 3;
/** Errors from running sums are good to this share of the target's sum of squares. */
const EXACT = 1e-12;

export const piecewise = defineMethod({
  name: 'piecewise',
  summary: 'Connected straight segments, with the breakpoints that fit best.',
  tags: ['ignores-units', 'ignores-row-order'],
  parameters: {
    segments: {
      type: 'integer',
      summary: 'How many segments. Estimated: up to 8, by BIC.',
      min: 1,
      max: 20,
      fan: [1, 2, 3, 4, 6],
    },
  },
  fit(sample, { segments }, { names, formatX = formatNumber }) {
    const { x, y, weights, scatter } = toSeries(sample, (segments ?? 1) + 1);
    const span = x[x.length - 1] - x[0];
    const { mean } = moments(y);
    const most =
      segments ?? Math.max(1, Math.min(CHOSEN.segments, Math.floor(x.length / CHOSEN.pointsPerSegment)));
    const lines = new BrokenLines(
      { x: x.map((at) => (at - x[0]) / span), y: y.map((v) => v - mean), weights },
      most,
    );
    const search = new BreakpointSearch(lines);
    const fits = [search.at([])];
    while (fits.length < most) fits.push(search.extend(fits[fits.length - 1], RESTARTS.passing));
    const scores = fits.map(({ squares }, count) =>
      bic(squares + scatter, lines.total + scatter, sample.points.count, TERMS_PER_KNOT * count, EXACT),
    );
    const count = segments ? segments - 1 : scores.indexOf(Math.min(...scores));
    const { knots } = count > 0 ? search.extend(fits[count - 1], RESTARTS.final) : fits[0];
    if (!Number.isFinite(lines.fit(knots)))
      throw new Refusal(`The points cannot carry ${counted(count + 1, 'segment')}.`);

    const corners = [0, ...knots, 1].map((share) => x[0] + share * span);
    const heights = corners.map((_, k) => mean + lines.heights[k]);
    const places = listed(corners.slice(1, -1).map((corner) => formatX(corner)));
    const found =
      count > 0
        ? `${count > 1 ? 'Breakpoints' : 'Breakpoint'} at ${names[0]} = ${places}.`
        : 'One segment, with no breakpoint.';
    return curveModel(polyline(corners, heights), [found]);
  },
});
