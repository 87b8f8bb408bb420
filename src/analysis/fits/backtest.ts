// Runs wherever tasks run.
import QuickLRU from 'quick-lru';
import type { Prediction } from '../../core/methods/method.js';
import { selectSample } from '../../core/methods/shared/sample.js';
import { fitMethod } from '../../core/methods/spec.js';
import { Refusal } from '../../core/refusal.js';
import type { Reference } from '../verdicts/prepare.js';
import type { Edge } from './edges.js';
import type { FitData } from './fit-data.js';
import { contextOf, fingerprint } from './models.js';
import { outcomesOf, summarize, type Outcome, type Standing } from './outcomes.js';
import { DEFAULT_LEVEL } from './results.js';
import { edgeSplits, foldSplits, type Split } from './splits.js';
import { placeHidden } from './standings.js';

export interface Backtest {
  readonly inside: readonly Outcome[];
  readonly beyond: readonly Outcome[];
  /** Why the method could not be fitted on some of the splits. */
  readonly refusal?: string;
}

const backtests = new QuickLRU<string, Backtest>({ maxSize: 32 });
/** Every method is tried on the same splits, so their rows are classified once. */
const standings = new QuickLRU<string, Promise<Standing[][]>>({ maxSize: 2 });

function trial(
  spec: string,
  data: FitData,
  { shown, hidden }: Split,
  level: number,
  placed: readonly Standing[],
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
  return { outcomes: outcomesOf(prediction, targets, placed), refusal };
}

/** A method's cross-validated error alone. */
export function crossValidate(spec: string, data: FitData): number | null {
  const trials = foldSplits(data.sample.points).map((split) => trial(spec, data, split, DEFAULT_LEVEL, []));
  return summarize(trials.flatMap(({ outcomes }) => outcomes)).error;
}

export interface BacktestInput {
  readonly spec: string;
  readonly data: FitData;
  /** The same rows as the data's. */
  readonly reference: Reference;
  readonly edges: readonly Edge[];
  readonly level: number;
}

/** Cross-validates a method, and tries it on the rows hidden at each of the `edges`. */
export async function backtest(
  { spec, data, reference, edges, level }: BacktestInput,
  report: (share: number) => void,
): Promise<Backtest> {
  const course = JSON.stringify([fingerprint(data), edges, reference.known.noise, reference.components]);
  const key = `${spec} ${level} ${course}`;
  const cached = backtests.get(key);
  if (cached) return cached;
  const folds = foldSplits(data.sample.points);
  const splits = [...folds, ...edgeSplits(data.sample.points, edges)];
  const placing = standings.get(course) ?? placeHidden(reference, splits);
  standings.set(course, placing);
  const placed = await placing;
  const trials = splits.map((split, index) => {
    report(index / splits.length);
    return trial(spec, data, split, level, placed[index]);
  });
  const result = {
    inside: trials.slice(0, folds.length).flatMap(({ outcomes }) => outcomes),
    beyond: trials.slice(folds.length).flatMap(({ outcomes }) => outcomes),
    refusal: trials.find(({ refusal }) => refusal)?.refusal,
  };
  backtests.set(key, result);
  return result;
}
