import type { ViewResult } from '../../src/protocol/panel.js';
import { formatValue, type Axis } from '../charts/axes.js';
import { dots, type Mark, type Series } from '../charts/marks.js';

export type Surface = ViewResult<'surface'>;
export type SurfaceAxis = Surface['x'];
export type Grid = Surface['grids'][number];

/** A line over the grid: it runs `along` one axis, at the `index`th value of the other. */
export interface Cut {
  readonly along: 'x' | 'y';
  readonly index: number;
}

/** A candidate or a baseline, as it is drawn. */
export interface Layer {
  readonly name: string;
  readonly grid: Grid;
  readonly style: number;
}

/** What the Surface view has on show. */
export interface Shown {
  readonly surface: Surface;
  /** The one on the heat map. */
  readonly layer: Layer;
  readonly cut: Cut;
  readonly queryRow: number | undefined;
}

/** How many candidates are listed and drawn unasked. More lines could not be told apart. */
export const LEADING = 4;

export const other = (axis: Cut['along']): Cut['along'] => (axis === 'x' ? 'y' : 'x');

export function candidateLayers({ grids }: Surface): Layer[] {
  return grids.map((grid, index) => ({ name: `candidate ${index + 1}`, grid, style: index }));
}

/** Queries may be of any regime, so they get a colour that is no regime's. It matches `.key.asked`. */
export function queryDots(data: Mark[]): Series {
  const look = { backgroundColor: '#f0384a', borderColor: '#ffffff', borderWidth: 1.25 };
  return {
    ...dots('queries', data),
    ...look,
    order: -1,
    pointRadius: data.length > 40 ? 2.5 : 4.5,
    pointHoverRadius: 6,
  };
}

export function axisOf({ name, kind, values }: SurfaceAxis): Axis {
  return { title: name, kind, range: [values[0], values[values.length - 1]] };
}

/** The index of the grid line nearest to a value. */
export function nearestIndex({ values }: SurfaceAxis, value: number): number {
  const index = Math.round((value - values[0]) / (values[1] - values[0]));
  return Math.max(0, Math.min(values.length - 1, index));
}

/** "x = 10, y = -20". */
export function placeText({ x, y }: Surface, at: { readonly x: number; readonly y: number }): string {
  return `${x.name} = ${formatValue(at.x, x)}, ${y.name} = ${formatValue(at.y, y)}`;
}
