import {
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartOptions,
  type Plugin,
} from 'chart.js';
import annotationPlugin, { type AnnotationOptions } from 'chartjs-plugin-annotation';
import zoomPlugin from 'chartjs-plugin-zoom';
import { h } from '../ui/dom.js';
import { scaleOptions, type Axis, type Range } from './axes.js';
import type { Mark, Series } from './marks.js';
import { markAt, tipOf } from './pointing.js';
import { onThemeChange, theme } from './theme.js';

Chart.register(LineController, LineElement, PointElement, LinearScale, Filler, Tooltip);
Chart.register(annotationPlugin, zoomPlugin);

export type LineChart = Chart<'line', Mark[]>;

/** Everything on a plot. */
export interface Scene {
  readonly x: Axis;
  readonly y: Axis;
  readonly series: Series[];
  readonly annotations?: AnnotationOptions[];
  /** Paints under the series, clipped to the plot area: a heat map, say. */
  readonly paint?: (context: CanvasRenderingContext2D, chart: LineChart) => void;
}

export interface Zoom {
  readonly x: Range;
  readonly y: Range;
}

export interface PlotOptions {
  /** Read out in place of the picture. */
  readonly label: string;
  readonly size?: 'short' | 'tall';
  /** Destroys the chart. */
  readonly closed: AbortSignal;
  readonly zoomable?: boolean;
  readonly onZoom?: (zoom: Zoom | undefined) => void;
  /** A click that hit no clickable mark, in the axes' units. */
  readonly onClick?: (x: number, y: number) => void;
}

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 40;

/** chart.js knows a dataset by its identity, and builds every point anew for one that it has not seen. */
function refill(earlier: Series | undefined, series: Series): Series {
  if (!earlier) return { ...series };
  for (const key of Object.keys(earlier)) Reflect.deleteProperty(earlier, key);
  return Object.assign(earlier, series);
}

/** A chart.js chart in the editor's theme, which keeps its zoom from one drawing to the next. */
export class Plot {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly chart: LineChart;
  zoom?: Zoom;
  private readonly reset = this.tool('↺', 'Reset the zoom (0)', () => this.zoomTo(undefined));
  private compose?: () => Scene;
  private scene?: Scene;
  private frame = 0;

  constructor(private readonly options: PlotOptions) {
    const { label, size, closed, zoomable } = options;
    this.canvas = h('canvas', { role: 'img', 'aria-label': label, tabindex: zoomable && 0 });
    const tools = [
      this.reset,
      this.tool('−', 'Zoom out (−, or Ctrl and the wheel)', () => this.zoomBy(1 / ZOOM_STEP)),
      this.tool('+', 'Zoom in (+, or Ctrl and the wheel); drag or use the arrow keys to pan', () =>
        this.zoomBy(ZOOM_STEP),
      ),
    ];
    this.element = h(
      'div',
      { class: `plot ${size ?? ''}` },
      this.canvas,
      zoomable && h('div', { class: 'tools' }, ...tools),
    );
    const painter: Plugin<'line'> = { id: 'paint', beforeDatasetsDraw: () => this.paint() };
    this.chart = new Chart<'line', Mark[]>(this.canvas, {
      type: 'line',
      data: { datasets: [] as Series[] },
      options: {
        maintainAspectRatio: false,
        animation: false,
        scales: { x: { type: 'linear', display: false }, y: { display: false } },
      },
      plugins: [painter],
    });
    // Lets a test, or someone in the developer tools, see what is drawn.
    Object.assign(this.canvas, { chart: this.chart });
    if (zoomable) this.canvas.addEventListener('keydown', (event) => this.press(event));
    onThemeChange(() => this.redraw(), closed);
    closed.addEventListener('abort', () => this.chart.destroy());
  }

  /** Draws in the next frame. `compose` runs again when the theme changes, so read `theme()` inside it. */
  draw(compose: () => Scene): void {
    this.compose = compose;
    this.redraw();
  }

  zoomTo(zoom: Zoom | undefined): void {
    this.zoom = zoom;
    this.redraw();
    this.options.onZoom?.(zoom);
  }

  private redraw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (!this.compose || this.options.closed.aborted) return;
      this.scene = this.compose();
      this.reset.hidden = !this.zoom;
      this.chart.data.datasets = this.scene.series.map((series, at) =>
        refill(this.chart.data.datasets[at], series),
      );
      this.chart.options = this.chartOptions(this.scene);
      this.chart.update('none');
    });
  }

  private chartOptions({ x, y, annotations = [] }: Scene): ChartOptions<'line'> {
    const { text, muted, surface, font } = theme();
    const { zoomable: enabled = false, onClick } = this.options;
    const keep = (): void => this.keepZoom();
    return {
      maintainAspectRatio: false,
      animation: false,
      layout: { autoPadding: false, padding: { top: 6, right: 14 } },
      interaction: { mode: 'mark' },
      elements: { point: { hitRadius: 4 } },
      scales: { x: scaleOptions(x, this.zoom?.x), y: scaleOptions(y, this.zoom?.y) },
      onHover: (_, found) =>
        this.canvas.classList.toggle('over-mark', Boolean(markAt(this.chart, found[0])?.onClick)),
      onClick: (event, found, { scales }) => {
        const mark = markAt(this.chart, found[0]);
        if (mark?.onClick) mark.onClick();
        else
          onClick?.(
            scales.x.getValueForPixel(event.x ?? 0) ?? 0,
            scales.y.getValueForPixel(event.y ?? 0) ?? 0,
          );
      },
      plugins: {
        annotation: { annotations },
        tooltip: {
          animation: false,
          backgroundColor: surface,
          bodyColor: text,
          bodyFont: { family: font },
          borderColor: muted,
          borderWidth: 1,
          cornerRadius: 3,
          displayColors: false,
          callbacks: {
            title: () => '',
            label: ({ raw, dataset }) => tipOf(raw as Mark, dataset.label, x, y).split('\n'),
          },
        },
        zoom: {
          pan: {
            enabled,
            onPan: keep,
          },
          // A bare wheel scrolls the page.
          zoom: {
            wheel: { enabled, modifierKey: 'ctrl' },
            pinch: { enabled },
            scaleMode: 'xy',
            onZoom: keep,
          },
        },
      },
    };
  }

  private paint(): void {
    if (!this.scene?.paint) return;
    const { ctx, chartArea } = this.chart;
    ctx.save();
    ctx.beginPath();
    ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
    ctx.clip();
    this.scene.paint(ctx, this.chart);
    ctx.restore();
  }

  private keepZoom(): void {
    const { x, y } = this.chart.scales;
    this.zoom = { x: [x.min, x.max], y: [y.min, y.max] };
    this.reset.hidden = false;
    this.options.onZoom?.(this.zoom);
  }

  private zoomBy(factor: number): void {
    const scaled = ({ min, max }: { min: number; max: number }): Range => {
      const [middle, half] = [(min + max) / 2, (max - min) / 2 / factor];
      return [middle - half, middle + half];
    };
    this.zoomTo({ x: scaled(this.chart.scales.x), y: scaled(this.chart.scales.y) });
  }

  private press(event: KeyboardEvent): void {
    const pan = (x: number, y: number) => (): void =>
      this.chart.pan({ x: x * PAN_PIXELS, y: y * PAN_PIXELS });
    const action = {
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      '+': () => this.zoomBy(ZOOM_STEP),
      '=': () => this.zoomBy(ZOOM_STEP),
      '-': () => this.zoomBy(1 / ZOOM_STEP),
      '0': () => this.zoomTo(undefined),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  private tool(text: string, title: string, onclick: () => void): HTMLElement {
    return h('button', { title, 'aria-label': title, tabindex: -1, onclick }, text);
  }
}
