import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { formatNumber } from '../../src/core/format.js';
import { AGREEMENT_CAVEAT } from '../../src/core/stats/divergence.js';
import { brief, formatValue, paddedRange, type Range } from '../charts/axes.js';
import { line } from '../charts/marks.js';
import { Plot, type Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { fill, h, note } from '../ui/dom.js';
import { agreement, spreadOf, type Spread } from './agreement.js';
import type { Figure } from './figure.js';
import { backdrop } from './scene.js';

/** Decades shown below the noise, and at least above it. */
const DECADES = 1.2;

/** In multiples of the noise and on a logarithmic axis, since curves part by orders of magnitude. */
function scene(
  figure: Figure,
  { x, values }: Spread,
  noise: number | undefined,
  limits: readonly number[],
): Scene {
  const { text, muted, regimes } = theme();
  const logs = values.map((value) => (value === null ? NaN : Math.log10(value / (noise ?? 1))));
  const highest = paddedRange(logs, 0)[1];
  const [bottom, top] = noise ? [-DECADES, Math.max(DECADES, highest + 0.2)] : [highest - 3, highest + 0.2];
  const step = Math.ceil((top - bottom) / 4);
  const ticks = new Map<number, string>();
  for (let power = step * Math.ceil(bottom / step); power <= top; power += step) {
    const size = Math.abs(power) > 3 ? `1e${power}` : formatNumber(10 ** power);
    ticks.set(power, noise ? (power === 0 ? 'noise' : `${size}×`) : size);
  }
  const data = x.map((place, at) => ({
    x: place,
    y: Math.max(bottom, logs[at]),
    tip: () =>
      `Divergence ${formatNumber(values[at] ?? NaN)}\n${figure.x.title} ${formatValue(place, figure.x)}`,
  }));
  const rule = (scaleID: string, value: number): AnnotationOptions => ({
    type: 'line',
    scaleID,
    value,
    adjustScaleRange: false,
    borderColor: muted,
    borderWidth: 1,
    borderDash: [4, 3],
  });
  const excess = { target: { value: 0 }, above: alpha(regimes.extrapolation, 0.25), below: 'transparent' };
  return {
    x: { ...figure.x, title: '' },
    y: { title: 'divergence', range: [bottom, top], ticks },
    series: [
      { ...line('', data, { colour: text, dash: [] }), borderWidth: 1.25, fill: noise ? excess : false },
    ],
    annotations: [
      ...backdrop(figure),
      ...(noise ? [rule('y', 0)] : []),
      ...limits.map((limit) => rule('x', limit)),
    ],
  };
}

/** How far the methods lie apart along the slice, against the data's noise. */
export class DivergenceChart {
  readonly element: HTMLElement;
  readonly plot: Plot;
  private readonly statement = h('h2');
  private readonly caption = note();

  /** It lines up with the chart `above`. */
  constructor(
    private readonly above: Plot,
    closed: AbortSignal,
  ) {
    this.plot = new Plot({ label: 'Divergence of the methods', size: 'short', closed });
    this.element = h(
      'section',
      { class: 'divergence', hidden: true },
      this.statement,
      this.plot.element,
      this.caption,
    );
  }

  /** Keeps in line with the chart above while that is being dragged. */
  follow(x: Range): void {
    const { min, max } = this.plot.chart.scales.y;
    this.plot.zoomTo({ x, y: [min, max] });
  }

  /** While curves are `awaited`, the last drawing stays. */
  show(figure: Figure, noise: number | undefined, awaited: boolean): void {
    const spread = spreadOf(figure);
    this.element.ariaBusy = String(awaited);
    if (!spread && awaited) return;
    this.element.hidden = !spread?.values.some(Boolean);
    if (!spread) return;
    const { text = '', limits = [] } = noise ? agreement(figure, spread, noise) : {};
    fill(this.statement, text || 'How far the methods part');
    fill(
      this.caption,
      `Divergence is the curves’ standard deviation${noise ? `, and the data’s noise is ${brief(noise, 2)}` : ''}. `,
      AGREEMENT_CAVEAT,
    );
    this.plot.zoom = undefined;
    this.plot.draw(() => {
      const { y, ...rest } = scene(figure, spread, noise || undefined, limits);
      return { ...rest, y: { ...y, width: this.above.chart.scales.y.width } };
    });
  }
}
