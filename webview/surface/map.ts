import { formatNumber } from '../../src/core/format.js';
import type { Range } from '../charts/axes.js';
import { dots, ring, type Mark, type Series } from '../charts/marks.js';
import { Plot, type LineChart } from '../charts/plot.js';
import { fill, h } from '../ui/dom.js';
import { Heat, type Palette } from './heat.js';
import { axisOf, other, placeText, queryDots, type Grid, type Shown, type Surface } from './shown.js';

/** Marks lie on colours that no theme changes, so they are light with a dark edge in every theme. */
const [LIGHT, DARK] = ['#ffffff', '#101010'];

export interface MapOptions {
  readonly label: string;
  readonly palette: Palette;
  readonly closed: AbortSignal;
  /** A press or a drag, in the axes' units. */
  readonly onPoint: (at: { x: number; y: number }) => void;
  readonly onQuery: (row: number) => void;
}

/** A heat map of one grid, with the known rows, the queries and the cross-section on it. */
export class SurfaceMap {
  readonly element: HTMLElement;
  readonly plot: Plot;
  private readonly title = h('p', { class: 'map-title' });
  private readonly legend = h('div');
  private painted?: { grid: Grid; heat: Heat };

  constructor(private readonly options: MapOptions) {
    const { label, closed, onPoint } = options;
    this.plot = new Plot({ label, closed });
    this.element = h('div', { class: 'surface-map' }, this.title, this.plot.element, this.legend);
    const point = ({ buttons, offsetX, offsetY }: PointerEvent): void => {
      const { chart } = this.plot;
      if (buttons !== 1 || !chart.isPointInArea({ x: offsetX, y: offsetY })) return;
      onPoint({
        x: chart.scales.x.getValueForPixel(offsetX) ?? 0,
        y: chart.scales.y.getValueForPixel(offsetY) ?? 0,
      });
    };
    this.plot.canvas.addEventListener('pointerdown', point);
    this.plot.canvas.addEventListener('pointermove', point);
  }

  show(shown: Shown, title: string, grid: Grid, range: () => Range): void {
    const { surface } = shown;
    if (this.painted?.grid !== grid) {
      this.painted = { grid, heat: new Heat(surface, grid, this.options.palette, range()) };
      fill(this.legend, this.painted.heat.legend());
    }
    const { heat } = this.painted;
    fill(this.title, title);
    this.plot.draw(() => ({
      x: axisOf(surface.x),
      y: axisOf(surface.y),
      series: this.marks(shown),
      paint(context, chart) {
        heat.paint(context, chart);
        paintCut(context, chart, shown);
      },
    }));
  }

  private marks({ surface, queryRow }: Shown): Series[] {
    const mark = (point: Surface['asked'][number]): Mark => {
      const value = point.value === null ? '' : `\n${surface.target} = ${formatNumber(point.value, 4)}`;
      return { x: point.x, y: point.y, tip: `row ${point.row}: ${placeText(surface, point)}${value}` };
    };
    const known = (label: string, onSlice: boolean, pointRadius: number): Series => ({
      ...dots(label, surface.known.filter((row) => row.onSlice === onSlice).map(mark)),
      pointRadius,
      backgroundColor: LIGHT,
      borderColor: DARK,
      // The edges of crowded dots would blot out the slice.
      borderWidth: onSlice && surface.known.length > 60 ? 0 : 1,
    });
    const asked = surface.asked.map((query) => ({
      ...mark(query),
      onClick: () => this.options.onQuery(query.row),
    }));
    const selected = surface.asked.filter(({ row }) => row === queryRow).map(({ x, y }) => ({ x, y }));
    const next = {
      label: 'measure next',
      pointStyle: 'star',
      pointRadius: 6,
      pointHoverRadius: 6,
      order: -3,
    } as const;
    return [
      known('known rows', true, 2.25),
      known('known rows off the slice', false, 4),
      queryDots(asked),
      { ...ring(selected), borderColor: LIGHT },
      { ...ring(nextMark(surface)), ...next, borderColor: LIGHT },
      { ...ring(nextMark(surface)), order: -2, pointRadius: 7.5, borderWidth: 0, backgroundColor: DARK },
    ].map((series) => ({ ...series, clip: 10 }));
  }
}

function nextMark({ next, x, y }: Surface): Mark[] {
  const [across, up] = [x, y].map((axis) => next?.at.find(({ name }) => name === axis.name)?.value);
  return across === undefined || up === undefined ? [] : [{ x: across, y: up, tip: 'Measure here next' }];
}

function paintCut(
  context: CanvasRenderingContext2D,
  { scales, width, height }: LineChart,
  shown: Shown,
): void {
  const across = other(shown.cut.along);
  const at = scales[across].getPixelForValue(shown.surface[across].values[shown.cut.index]);
  const cut = new Path2D(across === 'y' ? `M0 ${at}H${width}` : `M${at} 0V${height}`);
  Object.assign(context, { strokeStyle: DARK, lineWidth: 1.5 }).stroke(cut);
  context.setLineDash([5, 4]);
  Object.assign(context, { strokeStyle: LIGHT }).stroke(cut);
}
