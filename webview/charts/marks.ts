import type { ChartDataset } from 'chart.js';
import type { Regime } from '../../src/core/geometry/regime.js';
import { alpha, theme } from './theme.js';

/** A point of any dataset. `tip` is its tooltip, and a line breaks where `y` is NaN. */
export interface Mark {
  readonly x: number;
  readonly y: number;
  readonly tip?: string | (() => string);
  readonly onClick?: () => void;
}

export type Series = ChartDataset<'line', Mark[]>;

/** Their number shares no factor with that of the colours, so that no two styles are alike. */
const DASHES = [[], [7, 3], [2, 3], [10, 3, 2, 3], [4, 4]];
const SHAPES = {
  autopolation: 'rect',
  interpolation: 'circle',
  extrapolation: 'triangle',
  hyperpolation: 'rectRot',
} as const;

export interface LineStyle {
  readonly colour: string;
  readonly dash: number[];
}

/** Series differ by dash pattern as well as by colour. */
export function lineStyle(index: number): LineStyle {
  const { series } = theme();
  return { colour: series[index % series.length], dash: DASHES[index % DASHES.length] };
}

/** Pairs up coordinates. A `null` leaves a gap. */
export function marks(xs: readonly number[], ys: readonly (number | null)[]): Mark[] {
  return xs.map((x, index) => ({ x, y: ys[index] ?? NaN }));
}

export function line(label: string, data: Mark[], { colour, dash }: LineStyle): Series {
  return {
    label,
    data,
    borderColor: colour,
    borderDash: dash,
    borderWidth: 1.75,
    pointRadius: 0,
    pointHoverRadius: 0,
  };
}

/** The area between two curves. Keep the pair together in the chart's datasets. */
export function band(lower: Mark[], upper: Mark[], colour: string, opacity = 0.14): Series[] {
  const edge = { borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, order: 2 };
  return [
    { ...edge, data: lower },
    { ...edge, data: upper, fill: '-1', backgroundColor: alpha(colour, opacity) },
  ];
}

/** Background points, which get smaller and fainter as they get more. */
export function dots(label: string, data: Mark[], colour = theme().known): Series {
  const [radius, opacity] = data.length > 1000 ? [1.5, 0.45] : data.length > 150 ? [2, 0.6] : [2.75, 0.85];
  return {
    label,
    data,
    showLine: false,
    order: 1,
    pointRadius: radius,
    pointHoverRadius: 4,
    borderWidth: 0,
    backgroundColor: alpha(colour, opacity),
  };
}

/** Points of one regime, which has a shape as well as a colour. */
export function regimeDots(regime: Regime, data: Mark[], radius = 4.5): Series {
  // Of the same radius, a pointed shape looks smaller.
  const size = SHAPES[regime] === 'circle' ? radius : radius * 1.2;
  return {
    label: regime,
    data,
    showLine: false,
    order: -1,
    pointStyle: SHAPES[regime],
    pointRadius: size,
    pointHoverRadius: size + 1.5,
    borderWidth: radius > 3 ? 1 : 0,
    borderColor: theme().background,
    backgroundColor: theme().regimes[regime],
  };
}

/** A ring around the selected point. */
export function ring(data: Mark[]): Series {
  return {
    data,
    showLine: false,
    order: -2,
    clip: 10,
    pointRadius: 9,
    pointHoverRadius: 9,
    borderWidth: 1.5,
    borderColor: theme().text,
    backgroundColor: 'transparent',
  };
}
