// Forecasts for a history that wanders: each follows the latest level, and trusts the trend to its own degree.
import { least } from 'd3-array';
import { slice, spanOf, straightLine, subtract, type Curve, type History } from './history.js';

/** Smoothing looks at this many points: the latest, or all of them in runs. */
export const RECENT = 192;
/** The share of each surprise that moves the level. */
const LEVEL_GAINS = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85, 1];
/** The share of each move of the level that moves the trend. */
const TREND_GAINS = [0.02, 0.1, 0.3, 0.7];
/** The share of the trend that outlasts a step. */
const DAMPINGS = [0.8, 0.9, 0.98];
/** The first trend is the slope of this many points. */
const OPENING_POINTS = 10;

/** Simple exponential smoothing: the latest level, at the gain that best predicts each next point. */
export function level({ y }: History): Curve {
  const runs = LEVEL_GAINS.map((gain) => {
    let [level, squares] = [y[0], 0];
    for (let i = 1; i < y.length; i++) {
      const surprise = y[i] - level;
      squares += surprise * surprise;
      level += Math.max(gain, 1 / (i + 1)) * surprise;
    }
    return { level, squares };
  });
  const { level } = least(runs.reverse(), ({ squares }) => squares) ?? runs[0];
  return () => level;
}

function levelAlong(history: History, slope: number): Curve {
  const line: Curve = (at) => slope * (at - history.x[0]);
  const rest = level(subtract(history, line));
  return (at) => line(at) + rest(at);
}

/** The theta method: the latest level, and half the slope of the least-squares line. */
export function halfSlope(history: History): Curve {
  return levelAlong(history, straightLine(history).slope / 2);
}

/** The latest level, and the slope from the first point to the last. */
export function wholeSlope(history: History): Curve {
  const { y } = history;
  return levelAlong(history, (y[y.length - 1] - y[0]) / spanOf(history) || 0);
}

/** How far a trend of 1 a step carries in `steps`. */
const carried = (damping: number, steps: number): number =>
  damping === 1 ? steps : (damping * (1 - damping ** steps)) / (1 - damping);

/** Holt's smoothing with a fading trend, averaged over its settings by how well each predicts each next point. */
export function fadingTrend(
  history: History,
  dampings: readonly number[] = DAMPINGS,
): Curve & { squares: number } {
  const { x, y, step } = history;
  const gaps = x.map((at, i) => (i === 0 ? 0 : (at - x[i - 1]) / step));
  const opening = straightLine(slice(history, 0, OPENING_POINTS)).slope * step;
  const runs = dampings.flatMap((damping, kind) => {
    const moves = gaps.map((gap) => carried(damping, gap));
    const fades = gaps.map((gap) => damping ** gap);
    return LEVEL_GAINS.flatMap((levelGain) =>
      TREND_GAINS.map((trendGain) => {
        let [level, trend, squares] = [y[0], opening, Number.MIN_VALUE];
        for (let i = 1; i < y.length; i++) {
          const expected = level + trend * moves[i];
          const surprise = y[i] - expected;
          squares += surprise * surprise;
          level = expected + Math.max(levelGain, 1 / (i + 1)) * surprise;
          trend = trend * fades[i] + (levelGain * trendGain * surprise) / Math.max(gaps[i], 1);
        }
        return { kind, level, trend, squares };
      }),
    );
  });
  const best = Math.min(...runs.map(({ squares }) => squares));
  const trends = dampings.map(() => 0);
  let [total, shift] = [0, 0];
  for (const run of runs) {
    const likelihood = (best / run.squares) ** (y.length / 2);
    total += likelihood;
    shift += likelihood * (run.level - y[0]);
    trends[run.kind] += likelihood * run.trend;
  }
  const curve: Curve = (at) => {
    const steps = (at - x[x.length - 1]) / step;
    return y[0] + trends.reduce((sum, trend, k) => sum + trend * carried(dampings[k], steps), shift) / total;
  };
  // The first point has no surprise of its own.
  return Object.assign(curve, { squares: (best * y.length) / (y.length - 1) });
}
