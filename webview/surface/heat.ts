// Paints a grid as colours with contours.
import { quantile, ticks } from 'd3-array';
import { contours } from 'd3-contour';
import { formatNumber } from '../../src/core/format.js';
import type { Range } from '../charts/axes.js';
import type { LineChart } from '../charts/plot.js';
import { h } from '../ui/dom.js';
import type { Grid, Surface } from './shown.js';

export type Palette = (share: number) => string;

const CONTOUR_LEVELS = 6;
/** Near a pole, a few values would take all the colours. Those this many ranges out are cut off. */
const OUTLYING = 1;

/** The range of the values, less any that lie far beyond the rest. */
export function robustRange(values: readonly (number | null)[]): Range {
  const [min, low, high, max] = [0, 0.03, 0.97, 1].map((share) => quantile(values, share) ?? 0);
  const reach = OUTLYING * (high - low) || Infinity;
  return [min < low - reach ? low : min, max > high + reach ? high : max];
}

/** From 0, and no further than half the best surface's own range: past that, all disagreement is total. */
export function disagreementRange(disagreement: Grid, best: Grid): Range {
  const [low, high] = robustRange(best);
  return [0, Math.min(robustRange(disagreement)[1], (high - low) / 2 || Infinity)];
}

/** A grid's colours and contours, worked out once and painted at any size. */
export class Heat {
  private readonly image = h('canvas');
  /** In cells, with the grid's values at their centres. */
  private readonly outlines = new Path2D();

  constructor(
    private readonly axes: Pick<Surface, 'x' | 'y'>,
    private readonly grid: Grid,
    private readonly palette: Palette,
    private readonly range: Range,
  ) {
    const [width, height] = [axes.x.values.length, axes.y.values.length];
    const [low, high] = range;
    const context = Object.assign(this.image, { width, height }).getContext('2d') as CanvasRenderingContext2D;
    grid.forEach((value, cell) => {
      if (value === null) return;
      context.fillStyle = palette(high > low ? (value - low) / (high - low) : 0);
      context.fillRect(cell % width, Math.floor(cell / width), 1, 1);
    });
    const levels = ticks(low, high, CONTOUR_LEVELS).filter((level) => level > low && level < high);
    const traced = contours().size([width, height]).thresholds(levels)(grid.map((value) => value ?? NaN));
    for (const ring of traced.flatMap(({ coordinates }) => coordinates.flat())) {
      ring.forEach(([x, y], at) => (at === 0 ? this.outlines.moveTo(x, y) : this.outlines.lineTo(x, y)));
    }
  }

  paint(context: CanvasRenderingContext2D, { scales }: LineChart): void {
    const [[left, across], [bottom, up]] = (['x', 'y'] as const).map((axis) => {
      const [first, second] = this.axes[axis].values
        .slice(0, 2)
        .map((value) => scales[axis].getPixelForValue(value));
      return [first - (second - first) / 2, second - first];
    });
    const toPixels = new DOMMatrix([across, 0, 0, up, left, bottom]);
    context.save();
    context.transform(across, 0, 0, up, left, bottom);
    context.imageSmoothingQuality = 'high';
    context.drawImage(this.image, 0, 0);
    context.restore();
    const outlines = new Path2D();
    outlines.addPath(this.outlines, toPixels);
    Object.assign(context, { strokeStyle: '#ffffff80', lineWidth: 0.6 });
    context.stroke(outlines);
  }

  /** The colour bar. */
  legend(): HTMLElement {
    const [low, high] = this.range;
    const bar = h('span', { class: 'ramp' });
    bar.style.backgroundImage = `linear-gradient(to right, ${ticks(0, 1, 10).map(this.palette).join()})`;
    const beyond = (sign: string, test: (value: number) => boolean): string =>
      this.grid.some((value) => value !== null && test(value)) ? sign : '';
    const gaps = this.grid.includes(null) && h('span', {}, '· blank: undefined');
    return h(
      'div',
      { class: 'colour-bar' },
      beyond('≤ ', (value) => value < low) + formatNumber(low),
      bar,
      beyond('≥ ', (value) => value > high) + formatNumber(high),
      gaps,
    );
  }
}
