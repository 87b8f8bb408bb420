import { counted } from '../../core/format.js';
import { evaluate } from '../../core/formula/evaluate.js';
import { parseFormula } from '../../core/formula/parse.js';
import { pick } from '../../core/linalg/vector.js';
import type { Prediction } from '../../core/methods/method.js';
import { formatSpec, parseSpec } from '../../core/methods/spec.js';
import { Refusal } from '../../core/refusal.js';
import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Verdicts } from '../verdicts/verdict.js';
import { layCourse, type Course } from './course.js';
import { breakDown, isBeyond, outcomesOf, summarize, type Outcome } from './outcomes.js';
import type { PredictOptions } from './predict.js';
import type { MethodScore, Values } from './results.js';

/** A score, with the method's values at the course's points if it applies. */
export interface Run {
  readonly score: MethodScore;
  readonly values?: Values;
}

function part({ value, lower, upper }: Prediction, rows: readonly number[]): Prediction {
  return { value: pick(value, rows), lower: lower && pick(lower, rows), upper: upper && pick(upper, rows) };
}

function queryOutcomes({ verdicts, truths }: Course, values: Values): Outcome[] {
  const rows = verdicts.flatMap(({ regime }, row) => (regime && Number.isFinite(truths[row]) ? [row] : []));
  const standings = rows.map((row) => ({ regime: verdicts[row].regime, distance: verdicts[row].distance }));
  return outcomesOf(part(values, rows), pick(truths, rows), standings).map((outcome) =>
    outcome.regime === 'hyperpolation' ? { ...outcome, covered: null } : outcome,
  );
}

/** With a formula but no query beyond the data, methods are scored at even steps along the rays. */
async function rayOutcomes(spec: string, course: Course, job: Job): Promise<Outcome[]> {
  const { data, level } = course;
  const formula = parseFormula(data.truth ?? '', data.names);
  const outcomes = course.rays.map(async ({ dim, side, span, points: walk }) => {
    const points = { ...walk, values: walk.values.slice() };
    const standings = Array.from({ length: points.count }, (_, i) => {
      const distance = (i + 1) / points.count;
      points.values[i * points.dims + dim] = walk.values[dim] + side * span * distance;
      return { regime: 'extrapolation' as const, distance };
    });
    const values = await job.engine.run('fits.values', { spec, data, points, level }, { signal: job.signal });
    const truths = evaluate(formula, points);
    return outcomesOf(values, truths, standings).filter((_, i) => Number.isFinite(truths[i]));
  });
  return (await Promise.all(outcomes)).flat();
}

function gapNote(outcomes: readonly Outcome[], where: string): string[] {
  const missing = outcomes.filter(({ error }) => Number.isNaN(error)).length;
  return missing > 0
    ? [`No value at ${missing} of ${counted(outcomes.length, 'row')} ${where} the data.`]
    : [];
}

/** Fits and scores one method. One that cannot apply gets a `problem` instead of throwing. */
export async function runCourse(spec: string, course: Course, job: Job): Promise<Run> {
  const { data, reference, level, basis, points, written } = course;
  const { engine, signal, onProgress } = job;
  let values;
  try {
    values = await engine.run('fits.values', { spec, data, points, written, level }, { signal });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const blank = { inside: null, beyond: null, ratio: null, coverage: null, coverageInside: null };
    return { score: { method: spec, ...blank, basis, ...breakDown([]), problem: error.message, notes: [] } };
  }
  const edges = basis === 'backtests' ? course.edges : [];
  const tried = await engine.run(
    'fits.backtest',
    { spec, data, reference, edges, level },
    { signal, onUpdate: onProgress },
  );
  const asked = queryOutcomes(course, values);
  let outside = basis === 'backtests' ? tried.beyond : asked.filter(isBeyond);
  if (basis === 'formula' && outside.length === 0) outside = await rayOutcomes(spec, course, job);
  const [inside, beyond] = [summarize(tried.inside), summarize(outside)];
  const score = {
    method: spec,
    inside: inside.error,
    beyond: beyond.error,
    ratio:
      inside.error !== null && inside.error > course.rounding && beyond.error !== null
        ? beyond.error / inside.error
        : null,
    coverage: beyond.coverage,
    coverageInside: inside.coverage,
    basis,
    onQueries: asked.length > 0 ? summarize(asked) : undefined,
    ...breakDown([...tried.inside, ...outside, ...asked.filter((outcome) => !isBeyond(outcome))]),
    notes: [
      ...values.notes,
      ...gapNote(tried.inside, 'inside'),
      ...gapNote(outside, 'beyond'),
      ...(tried.refusal ? [`With rows hidden it could not always be fitted. ${tried.refusal}`] : []),
    ],
  };
  return { score, values };
}

/** One method's error inside and beyond the data. */
export async function scoreMethod(
  study: Study,
  verdicts: Verdicts,
  options: PredictOptions & { readonly method: string },
  job: Job,
): Promise<MethodScore> {
  const spec = formatSpec(parseSpec(options.method));
  return (await runCourse(spec, layCourse(study, verdicts, options), job)).score;
}
