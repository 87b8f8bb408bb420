// Runs a table's backtests.
import { median } from 'd3-array';
import { moments } from '../../../linalg/vector.js';
import { pointAt, type Points } from '../../../points.js';
import { sampleIndices } from '../../../stats/random.js';
import type { Sample } from '../../method.js';
import { capSample, selectSample } from '../../shared/sample.js';
import { leastUnit, type Case, type Trial } from '../blend.js';
import { endSplits, randomSplits, RANDOM_TRIALS, type Split } from './backtests.js';
import type { Gauge } from './gauge.js';
import { MAX_LEAVES } from './learners.js';
import type { Learner } from './members.js';

export interface TableTrial extends Trial {
  /** The end of a column that hid it; `dim` is undefined for a row hidden at random. */
  readonly dim: number | undefined;
  readonly side: number;
}

export interface Backtests {
  readonly trials: readonly TableTrial[];
  /** How many rows the backtests of ends drew on. */
  readonly endRows: number;
  /** Roughly what the final forests take. */
  readonly bytes: number;
  /** What the members, fitted on all the rows, say at some points. */
  readonly casesAt: (points: Points) => Case[];
}

/** Rows times columns times trees, for one forest of the final fit. */
const FINAL_WORK = 1.2e7;
const BACKTEST_TREES = 10;
const FINAL_TREES = { least: BACKTEST_TREES, most: 64 };
/** Rows times columns that the backtests of ends draw on. */
const MAX_END_CELLS = 60_000;
const NODE_BYTES = 16;
const MAX_END_TRIALS = 200;
/** The rows at one end share one error of trend, so together they are worth this many observations at most. */
const END_EVIDENCE = 25;
/** Distances count in this share of the usual distance to the nearest row. */
const NEAR = 0.25;

export function runBacktests(
  sample: Sample,
  learners: readonly Learner[],
  gauge: Gauge,
  progress?: (share: number) => void,
): Backtests {
  const { count, dims } = sample.points;
  const { mean, deviation } = moments(sample.targets);
  const unit = deviation || leastUnit(mean);
  const fit = (known: Sample, trees: number, done?: (share: number) => void): Backtests['casesAt'] => {
    const panels = learners.map((learner, l) => {
      done?.(l / learners.length);
      return learner.fit(known, trees);
    });
    const distances = gauge.distances(known);
    return (points) => {
      const columns = panels.flatMap((panel) => panel(points));
      return Array.from(distances(points), (distance, i) => {
        const values = new Float64Array(columns.length);
        for (let m = 0; m < columns.length; m++) values[m] = columns[m][i];
        return { distance, values, unit };
      });
    };
  };

  const some = capSample(sample, Math.max(MAX_END_CELLS / dims, 300));
  const ends = count < 5 ? [] : endSplits(some, gauge.ranked);
  const jobs = [
    ...randomSplits(count).map((split) => ({ split, rows: sample })),
    ...ends.map((split) => ({ split, rows: some })),
  ];
  const work = (split: Split): number => split.kept.length;
  const total = jobs.reduce((sum, { split }) => sum + work(split), 2 * count);
  let done = 0;
  const trials = jobs.flatMap(({ split, rows }, job): TableTrial[] => {
    const { dim } = split;
    const known = selectSample(rows, split.kept);
    const chosen = sampleIndices(split.hidden.length, dim === undefined ? 2 * RANDOM_TRIALS : MAX_END_TRIALS);
    const { points, targets } = selectSample(
      rows,
      chosen.map((k) => split.hidden[k]),
    );
    const casesAt = fit(known, BACKTEST_TREES, (share) => progress?.((done + share * work(split)) / total));
    done += work(split);
    const sides = targets.map((_, i) =>
      dim === undefined ? 0 : Math.sign(pointAt(points, i)[dim] - known.points.values[dim]),
    );
    const weight = dim === undefined ? 1 : Math.min(1, (END_EVIDENCE * new Set(sides).size) / points.count);
    return casesAt(points).map(({ distance, values }, i) => {
      const fold = dim ?? i + job;
      return { distance, values, unit, truth: targets[i], weight, fold, dim, side: sides[i] };
    });
  });

  const near =
    NEAR * (median(trials, (trial) => (trial.dim === undefined && trial.distance) || undefined) ?? 1);
  const trees = Math.round(
    Math.min(Math.max(FINAL_WORK / (count * dims), FINAL_TREES.least), FINAL_TREES.most),
  );
  const casesAt = fit(sample, trees, (share) => progress?.((done + 2 * share * count) / total));
  const rescale = <T extends Case>(at: T): T => ({ ...at, distance: at.distance / near });
  return {
    trials: trials.map(rescale),
    endRows: some.points.count,
    bytes: learners.length * trees * Math.min(count, 2 * MAX_LEAVES) * NODE_BYTES,
    casesAt: (points) => casesAt(points).map(rescale),
  };
}
