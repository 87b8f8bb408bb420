// Predicts between the rows, from backtests that hide single rows, and runs as long as the widest real gap.
import { extent, max, range, sum } from 'd3-array';
import { pick } from '../../../linalg/vector.js';
import { seededRandom, spreadIndices } from '../../../stats/random.js';
import { cubicSpline } from '../../shared/cubic-spline.js';
import { polyline, segmentAt } from '../../shared/series.js';
import { blend, leastUnit, type Case, type Trial } from '../blend.js';
import { localSize } from '../local-size.js';
import type { Zone } from '../zone.js';
import type { Pattern } from './cycles.js';
import { restore, type Member } from './forecasters.js';
import { logarithm, spanOf, straightLine, subtract, type Curve, type History } from './history.js';
import type { Rows } from './rows.js';
import { fitSeason } from './season.js';
import { smooth } from './smoother.js';

export interface Filler {
  readonly name: string;
  readonly prior: number;
  readonly fit: (history: History, counts: Float64Array) => Curve;
}

/** Each backtest hides one in this many rows, or runs of rows. */
const STRIDE = 8;
/** For each length of run. Folds are run until they have hidden this many rows. */
const MAX_TRIALS = 2048;
/** Distances count in this share of a step. */
const NEAR = 0.25;
/** Noise does not grow with the distance at all, and a random walk's error grows as its root. */
const ERROR_GROWTH = 0.5;
const SHARPNESS = 0.2;
const NEIGHBOURS = 20;

export const STRAIGHT: Filler = { name: 'linear interpolation', prior: 1, fit: ({ x, y }) => polyline(x, y) };

export function allFillers(count: number): Filler[] {
  const ladder = (name: string, wanders: 'slope' | 'level', ratio: number): Filler[] => {
    const rungs = range(Math.ceil(Math.log(count) / Math.log(ratio)));
    return rungs.map((rung) => ({
      name,
      prior: 1 / rungs.length,
      fit: (history, counts) => smooth(history, counts, wanders, ratio ** rung / 2),
    }));
  };
  return [
    STRAIGHT,
    { name: 'cubic spline', prior: 0.5, fit: ({ x, y }) => cubicSpline(x, y, 'not-a-knot') },
    { name: 'straight line', prior: 0.5, fit: straightLine },
    ...ladder('smoothing spline', 'slope', 2),
    ...ladder('smoothed level', 'level', 4),
  ];
}

/** The harmonic mean of the ways to the two neighbours, which a random walk's variance follows. */
function depth({ x, step }: History, at: number): number {
  const i = segmentAt(x, at);
  return (2 * (at - x[i]) * (x[i + 1] - at)) / (x[i + 1] - x[i]) / (NEAR * step);
}

/** Hides runs of points, or with a `run` of 0 one row of each repeated point. `hidden` is points and truths. */
function hide(
  rows: Rows,
  run: number,
  fold: number,
): { kept: History; counts: Float64Array; hidden: [number, number][] } {
  const [y, counts] = [rows.y.slice(), rows.counts.slice()];
  const random = seededRandom(fold);
  const hidden: [point: number, truth: number][] = [];
  const kept: number[] = [];
  for (let i = 0; i < y.length; i++) {
    const inRun = run > 0 && i > 0 && i < y.length - 1 && Math.floor((i - 1) / run) % STRIDE === fold;
    const repeated = run === 0 && counts[i] > Math.max(fold, 1);
    if (inRun || repeated) {
      const rank = inRun ? random() : (fold + random()) / Math.min(counts[i], STRIDE);
      const truth = counts[i] === 1 ? y[i] : rows.at(i)[Math.floor(rank * counts[i])];
      hidden.push([i, truth]);
      if (repeated) y[i] += (y[i] - truth) / --counts[i];
    }
    if (!inRun) kept.push(i);
  }
  return {
    kept: { x: pick(rows.x, kept), y: pick(y, kept), step: rows.step },
    counts: pick(counts, kept),
    hidden,
  };
}

/** It needs two points. */
export function between(
  rows: Rows,
  patterns: readonly Pattern[],
  fillers: readonly Filler[],
  progress?: (share: number) => void,
): Zone<number, Member> {
  const { x, y } = rows;
  const [low = 0, high = 0] = extent(y);
  const unit = high - low || leastUnit(low);
  // A spline through close neighbours can swing without limit in a wide gap, where no backtest would see it.
  const tame = (value: number): number => Math.min(Math.max(value, low - unit / 2), high + unit / 2);
  const fill = (history: History, counts: Float64Array): ((at: number) => Case) => {
    const valuesAt = restore(
      patterns.map(({ logarithmic, cycles }) => {
        const scaled = logarithmic ? logarithm(history) : history;
        const repeating = fitSeason(scaled, cycles);
        const adjusted = subtract(scaled, repeating);
        return { logarithmic, repeating, curves: fillers.map(({ fit }) => fit(adjusted, counts)) };
      }),
    );
    return (at) => ({ distance: depth(history, at), values: valuesAt(at).map(tame), unit });
  };

  const widest = (max(x, (at, i) => at - x[i - 1]) ?? 0) / (spanOf({ x }) / x.length);
  const runs = sum(rows.counts) > x.length ? [0, 1] : [1];
  for (let run = 4; run < 2 * widest && run < x.length / 3; run *= 4) runs.push(run);
  const random = seededRandom();
  const trials: (Trial & { at: number; run: number })[] = [];
  const folds = Math.min(Math.ceil((MAX_TRIALS * STRIDE) / x.length), STRIDE);
  let backtests = 0;
  runs.forEach((run, r) => {
    for (let fold = 0; fold < folds; fold++) {
      const { kept, counts, hidden } = hide(rows, run, fold);
      if (hidden.length === 0) continue;
      backtests++;
      const caseAt = fill(kept, counts);
      const chosen = spreadIndices(
        0,
        hidden.length,
        Math.ceil(MAX_TRIALS / folds / (run > 1 ? 4 : 1)),
        random,
      );
      const weight = Math.min(1, hidden.length / chosen.length / Math.max(run, 1));
      for (const k of chosen) {
        const [point, truth] = hidden[k];
        const { distance, values } = caseAt(x[point]);
        trials.push({
          distance,
          values,
          unit,
          truth,
          weight,
          fold: Math.floor(point / Math.max(run, 1)),
          at: x[point],
          run,
        });
      }
      progress?.((r + fold / folds) / runs.length);
    }
  });

  const members = patterns.flatMap((pattern) =>
    fillers.map(({ name, prior }) => ({ name, prior, ...pattern })),
  );
  const beliefs = { priors: members.map(({ prior }) => prior), growth: ERROR_GROWTH, sharpness: SHARPNESS };
  const single = trials.filter(({ run }) => run === 1);
  const neighbours = Math.max(NEIGHBOURS, Math.sqrt(2 * single.length));
  const size = localSize(single, (_, i) => single[i].at, blend(trials, beliefs), neighbours);
  const sized = trials.map((trial) => ({ ...trial, unit: unit * size(trial.at) }));
  const caseAt = fill(rows, rows.counts);
  return {
    members,
    beliefs,
    trials: sized,
    backtests,
    blend: blend(sized, beliefs),
    caseAt: (at) => ({ ...caseAt(at), unit: unit * size(at) }),
  };
}
