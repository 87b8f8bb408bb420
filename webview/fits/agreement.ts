// How far the curves lie apart, and how far past the data they agree.
import { greatest, leastIndex, median } from 'd3-array';
import { formatNumber } from '../../src/core/format.js';
import { agreementLimit, divergence } from '../../src/core/stats/divergence.js';
import { formatValue } from '../charts/axes.js';
import { hullOf, type Figure, type Fit } from './figure.js';

export interface Spread {
  readonly fits: readonly Fit[];
  readonly x: readonly number[];
  readonly values: readonly (number | null)[];
}

export interface Agreement {
  readonly text: string;
  /** Where the divergence first exceeds the noise. */
  readonly limits: readonly number[];
}

/** A side of the data is discussed only when this share of the view lies past it. */
const ROOM = 0.08;

/** The divergence of the curves that are up to date, and so share their positions. It takes two. */
export function spreadOf(figure: Figure): Spread | undefined {
  const fits = figure.fits.filter(({ current }) => current);
  if (fits.length < 2) return undefined;
  const { x } = fits[0].curve;
  return { fits, x, values: x.map((_, at) => divergence(fits.map(({ curve }) => curve.value[at]))) };
}

/** Names the method that is farthest from the others at a position, for the user to switch off. */
function outlier({ fits }: Spread, at: number): string {
  const valued = fits.flatMap(({ spec, curve: { value } }) =>
    value[at] === null ? [] : { spec, value: value[at] },
  );
  const middle = median(valued, ({ value }) => value) ?? 0;
  return valued.length > 2
    ? `; ${greatest(valued, ({ value }) => Math.abs(value - middle))?.spec} strays most`
    : '';
}

/** For a slice that has no edge to start from. */
function atAnchor({ slice: { through } }: Figure, spread: Spread, noise: number): Agreement {
  const at = leastIndex(spread.x, (x) => Math.abs(x - (through?.x ?? 0))) ?? 0;
  const value = spread.values[at];
  const reached = through && through.x >= spread.x[0] && through.x <= (spread.x.at(-1) ?? 0);
  if (!reached || value === null) return { text: '', limits: [] };
  const verdict =
    value > noise
      ? `disagree by ${formatNumber(value / noise, 2)} times the noise${outlier(spread, at)}`
      : 'agree within the noise';
  return { text: `At row ${through.row} they ${verdict}.`, limits: [] };
}

export function agreement(figure: Figure, spread: Spread, noise: number): Agreement {
  const { x: axis, cutoff } = figure;
  const edges = cutoff === undefined ? hullOf(figure)[0] : spread.fits[0].curve.extent;
  if (!edges || axis.kind === 'category') return atAnchor(figure, spread, noise);
  const [from, to] = axis.range;
  const sides = [1, -1].flatMap((side) => {
    const [edge, end] = side > 0 ? [edges[1], to] : [edges[0], from];
    const room = (side * (end - edge)) / (to - from);
    if (room < ROOM || room > 1) return [];
    const past = [...spread.x.keys()].filter(
      (at) => side * (spread.x[at] - edge) >= 0 && side * (end - spread.x[at]) >= 0,
    );
    if (side < 0) past.reverse();
    const places = past.map((at) => spread.x[at]);
    const limit = agreementLimit(
      places,
      past.map((at) => spread.values[at]),
      noise,
    );
    const reach = spread.x[past.findLast((at) => spread.values[at] !== null) ?? -1];
    return reach === undefined
      ? []
      : { side, edge, reach, limit, first: past[0], atOnce: limit === places[0] };
  });
  const place = (value: number): string => `${axis.title} = ${formatValue(value, axis, to - from)}`;
  const agreed = sides.filter(({ atOnce }) => !atOnce);
  const split = sides.filter(({ atOnce }) => atOnce);
  const stretches = agreed.map(
    ({ side, reach, limit }) =>
      `${side > 0 ? 'up' : 'down'} to ${limit === undefined ? `at least ${place(reach)}` : place(limit)}`,
  );
  const sentences = agreed.length > 0 ? [`They agree ${stretches.join(', and ')}.`] : [];
  if (split.length > 0) {
    const where =
      split.length > 1 ? 'both edges of the data' : `the edge of the data, ${place(split[0].edge)}`;
    sentences.push(`They already disagree at ${where}${outlier(spread, split[0].first)}.`);
  }
  return { text: sentences.join(' '), limits: agreed.flatMap(({ limit }) => limit ?? []) };
}
