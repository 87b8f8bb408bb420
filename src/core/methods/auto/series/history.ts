import { median, sum } from 'd3-array';

/** Points with `x` strictly ascending. */
export interface History {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The usual distance between neighbours. */
  readonly step: number;
}

export type Curve = (x: number) => number;

/** Gaps within this share of a whole number of steps are regular, as months of 28 to 31 days are. */
const JITTER = 0.15;
const REGULAR_SHARE = 0.9;
/** Any points lie on some grid, if it may be nearly empty. */
const MAX_STEPS_PER_POINT = 20;

/** The pitch of the grid that `x` lies on, holes allowed, or undefined if it lies on none. */
export function gridStep(x: Float64Array): number | undefined {
  const gaps = x.subarray(1).map((value, i) => value - x[i]);
  const usual = median(gaps) ?? NaN;
  const regular = gaps.filter(
    (gap) => gap > usual / 2 && Math.abs(gap / usual - Math.round(gap / usual)) < JITTER,
  );
  if (!(regular.length >= REGULAR_SHARE * gaps.length && gaps.length > 0)) return undefined;
  const steps = sum(gaps, (gap) => Math.round(gap / usual));
  return steps <= MAX_STEPS_PER_POINT * x.length ? sum(gaps) / steps : undefined;
}

export function spanOf({ x }: Pick<History, 'x'>): number {
  return x[x.length - 1] - x[0];
}

export function toHistory(x: Float64Array, y: Float64Array): History {
  return { x, y, step: gridStep(x) ?? (spanOf({ x }) / (x.length - 1) || 1) };
}

/** Takes its limits as `Array.slice` does. */
export function slice({ x, y, step }: History, start: number, end?: number): History {
  return { x: x.subarray(start, end), y: y.subarray(start, end), step };
}

/** At most `limit` points, each the mean of a run of neighbours. The last run ends at the last point. */
export function coarsen(history: History, limit: number): History {
  const run = Math.ceil(history.x.length / limit);
  if (run <= 1) return history;
  const count = Math.floor(history.x.length / run);
  const start = history.x.length - count * run;
  const [x, y] = [history.x, history.y].map((values) =>
    new Float64Array(count).map((_, k) => {
      let total = 0;
      for (let i = start + k * run; i < start + (k + 1) * run; i++) total += values[i];
      return total / run;
    }),
  );
  return { x, y, step: history.step * run };
}

export function subtract(history: History, curve: Curve): History {
  return { ...history, y: history.y.map((y, i) => y - curve(history.x[i])) };
}

export function logarithm(history: History): History {
  return { ...history, y: history.y.map(Math.log) };
}

/** The least-squares line. */
export function straightLine({ x, y }: Pick<History, 'x' | 'y'>): Curve & { slope: number } {
  let [meanX, meanY, squares, products] = [0, 0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    const gap = x[i] - meanX;
    meanX += gap / (i + 1);
    meanY += (y[i] - meanY) / (i + 1);
    squares += gap * (x[i] - meanX);
    products += gap * (y[i] - meanY);
  }
  const slope = products / squares || 0;
  return Object.assign((at: number) => meanY + slope * (at - meanX), { slope });
}

export function squaredMisses({ x, y }: Pick<History, 'x' | 'y'>, curve: Curve): number {
  let squares = 0;
  for (let i = 0; i < x.length; i++) squares += (y[i] - curve(x[i])) ** 2;
  return squares;
}
