import { range } from 'd3-array';
import { DEFAULT_METHOD } from '../../core/methods/registry.js';
import { formatSpec, parseSpec } from '../../core/methods/spec.js';
import { selectPoints, type Points } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Verdict, Verdicts } from '../verdicts/verdict.js';
import { fitData, type FitChoices } from './fit-data.js';
import { DEFAULT_LEVEL, type PredictedQuery, type Predictions, type Values } from './results.js';
import type { ValuesInput } from './tasks.js';

export interface PredictOptions {
  /** A spec such as `fourier:harmonics=3`. By default the study's own, or else `auto`. */
  readonly method?: string;
  /** The share of truths that the interval should hold. */
  readonly level?: number;
  /** The true function, as a formula over the feature names. */
  readonly truth?: string;
}

const GROUNDED = 'This is the value at the nearest point of the subspace that the known rows span.';
const UNBOUNDED =
  'Data alone cannot bound the error where the known rows never varied, so there is no interval.';
const INCOMPLETE =
  'Its missing features were taken from the nearest known row; any interval allows for other values.';

export function checkedLevel(level = DEFAULT_LEVEL): number {
  if (level > 0 && level < 1) return level;
  throw new Refusal(`The level must lie between 0 and 1, such as 0.9, not ${level}.`);
}

export function numberOrNull(value: number | undefined): number | null {
  return value !== undefined && Number.isFinite(value) ? value : null;
}

/** One method's values at any points. Asking again with the same rows and spec reuses the fit. */
export async function valuesAt(
  study: Study,
  spec: string,
  points: Points,
  { engine, signal, onProgress }: Job,
  { level, written, ...choices }: FitChoices & Partial<Pick<ValuesInput, 'level' | 'written'>> = {},
): Promise<Values> {
  const input = { spec, data: fitData(study, choices), points, written, level: checkedLevel(level) };
  return engine.run('fits.values', input, { signal, onUpdate: onProgress });
}

/** The standard deviation of the target's noise, against which divergence is judged. Null with too few rows. */
export async function noiseLevel(study: Study, { engine, signal }: Job): Promise<number | null> {
  return engine.run('fits.noise', fitData(study), { signal });
}

function predictedQuery(
  { row, regime, flags, problem }: Verdict,
  values: Values,
  index: number,
  grounded: boolean,
): PredictedQuery {
  if (regime === null) return { row, regime, value: null, lower: null, upper: null, remark: problem };
  const value = numberOrNull(values.value[index]);
  const offSubspace = regime === 'hyperpolation';
  const [lower, upper] = [values.lower, values.upper].map((side) =>
    offSubspace || value === null ? null : numberOrNull(side?.[index]),
  );
  const remark = [
    offSubspace && grounded && GROUNDED,
    offSubspace && UNBOUNDED,
    flags.includes('incomplete') && INCOMPLETE,
    values.remarks?.get(index),
  ]
    .filter(Boolean)
    .join(' ');
  return { row, regime, value, lower, upper, ...(remark && { remark }) };
}

/** The verdicts of a finished classification, in the queries' order or that of some `indices`. */
export function verdictList(
  verdicts: Verdicts,
  indices: readonly number[] = range(verdicts.count),
): Verdict[] {
  return indices.map((index) => verdicts.at(index) as Verdict);
}

/**
 * Where methods are asked about the queries: on the known rows' subspace. A lone feature is left as it is, so
 * that pro-rata can scale from a single row.
 */
export function askedAt({ queries }: Study, verdicts: Verdicts): Points {
  return queries.points.dims === 1 ? queries.points : verdicts.grounded;
}

/** Predicts every query, or those at the indices in `queries`. Throws a `Refusal` that says why when the method cannot apply. */
export async function predict(
  study: Study,
  verdicts: Verdicts,
  options: PredictOptions & { readonly queries?: readonly number[] },
  job: Job,
): Promise<Predictions> {
  const { queries } = options;
  const chosen = (points: Points): Points => (queries ? selectPoints(points, queries) : points);
  const method = formatSpec(parseSpec(options.method ?? study.options.method ?? DEFAULT_METHOD));
  const input = {
    spec: method,
    data: fitData(study, { truth: options.truth }),
    points: chosen(askedAt(study, verdicts)),
    written: chosen(study.queries.points),
    level: checkedLevel(options.level),
  };
  const values = await job.engine
    .run('fits.values', input, { signal: job.signal, onUpdate: job.onProgress })
    .catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(`${method} cannot apply. ${error.message}`) : error;
    });
  return {
    method,
    level: input.level,
    notes: values.notes,
    coverage: values.coverage,
    queries: verdictList(verdicts, queries).map((verdict, index) =>
      predictedQuery(verdict, values, index, input.points.dims > 1),
    ),
  };
}
