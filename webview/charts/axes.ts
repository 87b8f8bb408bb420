import type { Scale, ScaleOptions } from 'chart.js';
import { utcFormat } from 'd3-time-format';
import { utcDay, utcMinute, utcMonth, utcSecond, utcTicks, utcYear } from 'd3-time';
import { formatNumber, shortened } from '../../src/core/format.js';
import { theme } from './theme.js';

export type Range = readonly [number, number];

export interface Axis {
  readonly title: string;
  /** Dates are days since 1970. A category is the index of one of its `levels`. */
  readonly kind?: 'number' | 'date' | 'category';
  readonly levels?: readonly string[];
  /** Without one, the axis fits the data. */
  readonly range?: Range;
  /** Ticks of its own, for an axis whose positions are not its values. */
  readonly ticks?: ReadonlyMap<number, string>;
  /** Pixels. Charts that are stacked share one, so that they line up. */
  readonly width?: number;
}

const DAY_MS = 86_400_000;
const MONTH_DAYS = 30;
const TICK_PIXELS = 90;
const LONGEST_TICK = 16;

const dateOf = (days: number): Date => new Date(Math.round(days * DAY_MS));

/** The shortest pattern that loses nothing of any of the dates. All is in UTC, as the file was read. */
function datePattern(dates: readonly Date[], coarse: boolean): string {
  const on = (unit: typeof utcDay): boolean => dates.every((date) => +unit.floor(date) === +date);
  if (coarse && on(utcMonth)) return on(utcYear) ? '%Y' : '%b %Y';
  return on(utcDay) ? '%Y-%m-%d' : on(utcMinute) ? '%Y-%m-%d %H:%M' : '%Y-%m-%d %H:%M:%S';
}

/** A position on an axis, in words. Given the `span` in view, it is only as precise as can be seen. */
export function formatValue(
  value: number,
  { kind, levels }: Pick<Axis, 'kind' | 'levels'>,
  span?: number,
): string {
  if (kind === 'category') return levels?.[Math.round(value)] ?? '';
  if (kind === 'date') {
    const unit = (span ?? 0) > MONTH_DAYS ? utcDay : (span ?? 0) > 1 ? utcMinute : utcSecond;
    const date = unit.floor(dateOf(value));
    return utcFormat(datePattern([date], false))(date);
  }
  if (span)
    return formatNumber(value, Math.min(15, 3 + Math.max(0, Math.round(Math.log10(Math.abs(value / span))))));
  // A year such as 1999.5 needs more than four digits.
  return formatNumber(value, Math.abs(value) >= 1000 ? 6 : 4);
}

/** A number for a tight place: from a million on it takes an exponent, where that is shorter. */
export function brief(value: number, digits = 3): string {
  const plain = formatNumber(value, digits);
  const short = Number(value.toPrecision(digits)).toExponential().replace('+', '');
  return Math.abs(value) >= 1e6 && short.length < plain.length ? short : plain;
}

function ticksOf(axis: Axis, scale: Scale): ReadonlyMap<number, string> {
  if (axis.ticks) return axis.ticks;
  if (axis.kind === 'category') return new Map(axis.levels?.entries());
  if (axis.kind === 'date') {
    const room = Math.max(2, (scale.isHorizontal() ? scale.width : scale.height) / TICK_PIXELS);
    const dates = utcTicks(dateOf(scale.min), dateOf(scale.max), room);
    const format = utcFormat(datePattern(dates, true));
    return new Map(dates.map((date) => [+date / DAY_MS, format(date)]));
  }
  return new Map(scale.ticks.map(({ value }) => [value, brief(value, 12)]));
}

export function scaleOptions(axis: Axis, range = axis.range): ScaleOptions<'linear'> {
  const { text, muted, grid, font: family } = theme();
  const font = { family, size: 11 };
  let labels: ReadonlyMap<number, string> = new Map();
  const label = (value: number | string): string => {
    const whole = labels.get(Number(value)) ?? '';
    return axis.kind === 'category' ? shortened(whole, LONGEST_TICK) : whole;
  };
  return {
    type: 'linear',
    min: range?.[0],
    max: range?.[1],
    title: { display: axis.title !== '', text: axis.title, color: text, font, padding: 2 },
    grid: { color: grid, tickLength: 4 },
    border: { color: grid },
    ticks: {
      color: muted,
      font,
      includeBounds: false,
      maxRotation: 0,
      maxTicksLimit: 11,
      autoSkipPadding: 12,
      callback: label,
    },
    afterBuildTicks(scale) {
      labels = ticksOf(axis, scale);
      const inView = [...labels.keys()].filter((value) => value >= scale.min && value <= scale.max);
      scale.ticks = inView.map((value) => ({ value }));
    },
    afterFit(scale) {
      if (axis.width) scale.width = Math.max(scale.width, axis.width);
    },
  };
}

/** The range of the finite values, with a margin. It is never empty. */
export function paddedRange(values: Iterable<number | null>, margin = 0.05): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value !== null && Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) return [0, 1];
  const pad = (high - low) * margin || (high > low ? 0 : Math.abs(low) * 0.05 || 1);
  return [low - pad, high + pad];
}
