import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { formatNumber } from '../../src/core/format.js';
import { agreementLimit, divergence } from '../../src/core/stats/divergence.js';
import { formatValue, paddedRange } from '../charts/axes.js';
import { line } from '../charts/marks.js';
import { Plot, type Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { fill, h, note } from '../ui/dom.js';
import { hullOf, Y_AXIS_WIDTH, type Figure } from './figure.js';
import { backdrop } from './scene.js';

export interface Spread {
  readonly x: readonly number[];
  readonly values: readonly (number | null)[];
}

/** A side of the data is discussed only when this share of the view lies past it. */
const ROOM = 0.08;
/** Decades shown below the noise, and at least above it. */
const DECADES = 1.3;

/** The divergence of the curves that are up to date. It takes two. */
export function spreadOf({ fits }: Figure): Spread | undefined {
  const curves = fits.filter(({ current }) => current).map(({ curve }) => curve);
  const alike = curves.filter(({ x }) => x.length === curves[0].x.length);
  if (alike.length < 2) return undefined;
  return {
    x: alike[0].x,
    values: alike[0].x.map((_, at) => divergence(alike.map(({ value }) => value[at]))),
  };
}

/** How far past each edge of the hull the methods agree, in words and as positions. */
function agreement(
  figure: Figure,
  { x: xs, values }: Spread,
  noise: number,
): { text: string; limits: number[] } {
  const { x, slice, cutoff } = figure;
  const edges = hullOf(figure)[0] ?? [slice.extent[0], cutoff ?? slice.extent[1]];
  const [from, to] = x.range;
  const sides = [1, -1].flatMap((side) => {
    const [edge, end] = side > 0 ? [edges[1], to] : [edges[0], from];
    const room = (side * (end - edge)) / (to - from);
    if (x.kind === 'category' || room < ROOM || room > 1) return [];
    const past = [...xs.keys()].filter((at) => side * (xs[at] - edge) >= 0 && side * (end - xs[at]) >= 0);
    if (side < 0) past.reverse();
    const limit = agreementLimit(
      past.map((at) => xs[at]),
      past.map((at) => values[at]),
      noise,
    );
    return [{ side, edge, end, limit, atOnce: limit === xs[past[0]] }];
  });
  const place = (value: number): string => `${x.title} = ${formatValue(value, x, to - from)}`;
  const agreed = sides
    .filter(({ atOnce }) => !atOnce)
    .map(
      ({ side, end, limit }) =>
        `${side > 0 ? 'up' : 'down'} to ${limit === undefined ? `${place(end)} at least` : place(limit)}`,
    );
  const split = sides.filter(({ atOnce }) => atOnce);
  const where =
    split.length > 1 ? 'both edges of the data' : `the edge of the data, ${place(split[0]?.edge ?? 0)}`;
  const sentences = [
    agreed.length > 0 && `They agree ${agreed.join(', and ')}.`,
    split.length > 0 && `They already disagree at ${where}.`,
  ];
  const limits = sides.flatMap(({ limit, atOnce }) => (limit === undefined || atOnce ? [] : [limit]));
  return { text: sentences.filter(Boolean).join(' '), limits };
}

/** On a logarithmic axis, since curves part by orders of magnitude. */
function scene(figure: Figure, { x, values }: Spread, noise: number | undefined, limits: number[]): Scene {
  const { text, muted, font, background } = theme();
  const logs = values.map((value) => (value === null ? NaN : Math.log10(value)));
  const highest = paddedRange(logs, 0)[1];
  const level = noise ? Math.log10(noise) : highest - DECADES;
  const [bottom, top] = [level - DECADES, Math.max(level + DECADES, highest + 0.2)];
  const ticks = new Map<number, string>();
  for (let power = Math.ceil(bottom); power <= top; power += Math.ceil((top - bottom) / 4)) {
    ticks.set(power, Math.abs(power) > 4 ? `1e${power}` : formatNumber(10 ** power));
  }
  const data = x.map((place, at) => ({
    x: place,
    y: Math.max(bottom, logs[at]),
    tip: () => `Divergence ${formatNumber(values[at] ?? NaN)} at ${formatValue(place, figure.x)}`,
  }));
  const rule = {
    type: 'line',
    adjustScaleRange: false,
    borderColor: muted,
    borderWidth: 1,
    borderDash: [4, 3],
  } as const;
  const label = {
    display: true,
    position: 'start',
    color: muted,
    backgroundColor: alpha(background, 0.8),
    padding: 2,
    yAdjust: -9,
    font: { family: font, size: 10, weight: 'normal' },
  };
  const rules = [
    ...(noise
      ? [
          {
            ...rule,
            scaleID: 'y',
            value: level,
            label: { ...label, content: `noise ${formatNumber(noise, 2)}` },
          },
        ]
      : []),
    ...limits.map((value) => ({ ...rule, scaleID: 'x', value })),
  ];
  const fillAbove = noise
    ? { target: { value: level }, above: alpha(theme().regimes.extrapolation, 0.25), below: 'transparent' }
    : false;
  return {
    x: { ...figure.x, title: '' },
    y: { title: 'divergence', range: [bottom, top], ticks, width: Y_AXIS_WIDTH },
    series: [{ ...line('', data, { colour: text, dash: [] }), borderWidth: 1.25, fill: fillAbove }],
    annotations: [...backdrop(figure), ...(rules as unknown as AnnotationOptions[])],
  };
}

/** How far the methods lie apart along the slice, against the data's noise. */
export class DivergenceChart {
  readonly element: HTMLElement;
  readonly plot: Plot;
  private readonly statement = h('h2', { 'aria-live': 'polite' });

  constructor(closed: AbortSignal) {
    this.plot = new Plot({ label: 'Divergence of the methods', size: 'short', closed });
    this.element = h(
      'section',
      { class: 'divergence', hidden: true },
      this.statement,
      this.plot.element,
      note(
        'Divergence is the standard deviation of the curves. Agreement is not proof: methods that share an assumption go wrong together.',
      ),
    );
  }

  /** While curves are `awaited`, the last drawing stays. */
  show(figure: Figure, noise: number | undefined, awaited: boolean): void {
    const spread = spreadOf(figure);
    if (!spread && awaited) return;
    this.element.hidden = !spread;
    if (!spread) return;
    const { text = '', limits = [] } = noise ? agreement(figure, spread, noise) : {};
    if (this.statement.textContent !== text) fill(this.statement, text || 'How far the methods part');
    this.plot.draw(() => scene(figure, spread, noise, limits));
  }
}
