// Runs wherever tasks run.
import QuickLRU from 'quick-lru';
import type { Prediction } from '../../core/methods/method.js';
import { selectSample } from '../../core/methods/shared/sample.js';
import { fitMethod } from '../../core/methods/spec.js';
import { Refusal } from '../../core/refusal.js';
import type { Edge } from './edges.js';
import type { FitData } from './fit-data.js';
import { contextOf, fingerprint } from './models.js';
import { outcomesOf, summarize, type Outcome, type Standing } from './outcomes.js';
import { DEFAULT_LEVEL } from './results.js';
import { edgeSplits, foldSplits, type Split } from './splits.js';

export interface Backtest {
  readonly inside: readonly Outcome[];
  readonly beyond: readonly Outcome[];
  /** Why the method could not be fitted on some of the splits. */
  readonly refusal?: string;
}

const backtests = new QuickLRU<string, Backtest>({ maxSize: 32 });

function trial(
  spec: string,
  data: FitData,
  { shown, hidden }: Split,
  level: number,
  standings: readonly Standing[],
): { outcomes: Outcome[]; refusal?: string } {
  const { points, targets } = selectSample(data.sample, hidden);
  let prediction: Prediction = { value: targets.map(() => NaN) };
  let refusal;
  try {
    prediction = fitMethod(spec, selectSample(data.sample, shown), contextOf(data)).predict(points, level);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
  }
  return { outcomes: outcomesOf(prediction, targets, standings), refusal };
}

/** A method's cross-validated error alone. */
export function crossValidate(spec: string, data: FitData): number | null {
  const trials = foldSplits(data.sample.points).map((split) => trial(spec, data, split, DEFAULT_LEVEL, []));
  return summarize(trials.flatMap(({ outcomes }) => outcomes)).error;
}

/** Cross-validates a method, and tries it on the rows hidden at each of the `edges`. */
export function backtest(
  { spec, data, edges, level }: { spec: string; data: FitData; edges: readonly Edge[]; level: number },
  report: (share: number) => void,
): Backtest {
  const key = JSON.stringify([spec, fingerprint(data), edges, level]);
  const cached = backtests.get(key);
  if (cached) return cached;
  const folds = foldSplits(data.sample.points);
  const splits = [...folds, ...edgeSplits(data.sample.points, edges)];
  const trials = splits.map((split, index) => {
    report(index / splits.length);
    return trial(spec, data, split, level, []);
  });
  const result = {
    inside: trials.slice(0, folds.length).flatMap(({ outcomes }) => outcomes),
    beyond: trials.slice(folds.length).flatMap(({ outcomes }) => outcomes),
    refusal: trials.find(({ refusal }) => refusal)?.refusal,
  };
  backtests.set(key, result);
  return result;
}
