import { evaluate } from '../../core/formula/evaluate.js';
import type { Surface } from '../../core/formula/lift/lift.js';
import { limitsOf, type Prediction } from '../../core/methods/method.js';
import { pointAt, type Points } from '../../core/points.js';
import { normalQuantile } from '../../core/stats/quantiles.js';
import type { Job } from '../engine/engine.js';
import { checkedLevel, numberOrNull } from '../fits/predict.js';
import { levelAt } from '../study/describe.js';
import type { Study } from '../study/study.js';
import { baseline } from './baselines.js';
import { findSurfaces, hasCurve, type Findings } from './findings.js';
import { written } from './formulas.js';
import { nextMeasurement } from './measurement.js';
import type { HyperpolatedQuery, HyperpolateOptions, Hyperpolation } from './results.js';
import type { Space } from './space.js';
import { describeSlice, notesOn, summarize } from './words.js';

/** The best surface's values, in a band that holds the noise of every surface needed to reach `level` of the weight. */
function conjectured(surfaces: readonly Surface[], points: Points, level: number): Prediction {
  const value = evaluate(surfaces[0].formula, points);
  const [lower, upper] = [value.slice(), value.slice()];
  const reach = normalQuantile((1 + level) / 2);
  let covered = 0;
  for (const { formula, error, weight } of surfaces) {
    if (covered >= level) break;
    covered += weight;
    evaluate(formula, points).forEach((height, row) => {
      if (!Number.isFinite(height)) return;
      lower[row] = Math.min(lower[row], height - reach * error);
      upper[row] = Math.max(upper[row], height + reach * error);
    });
  }
  return { value, lower, upper };
}

function answered({ study, queries }: Space, band: Prediction, query: number): HyperpolatedQuery {
  const row = study.queries.rows[query] + 1;
  const none = (remark: string): HyperpolatedQuery => ({
    row,
    value: null,
    lower: null,
    upper: null,
    remark,
  });
  const unreadable = study.queries.unreadable.get(query);
  if (unreadable) return none(unreadable);
  if (!Number.isFinite(band.value[query])) {
    const missing = [study.queries.points, queries].some((points) =>
      pointAt(points, query).some(Number.isNaN),
    );
    return none(missing ? 'A feature is missing.' : 'The surface has no value here.');
  }
  const [low, high] = limitsOf(study.options);
  const [value, lower, upper] = [band.value, band.lower, band.upper].map((side) =>
    numberOrNull(side && Math.min(Math.max(side[query], low), high)),
  );
  const point = pointAt(study.queries.points, query);
  const unseen = study.features.find((feature) => feature.kind === 'category' && !levelAt(feature, point));
  if (!unseen) return { row, value, lower, upper };
  const remark = `No known row has this ${unseen.name}, and the value takes no account of it.`;
  return { row, value, lower: null, upper: null, remark };
}

/** Turns findings into answers. */
export async function answerFrom(
  findings: Findings,
  options: HyperpolateOptions,
  job: Job,
): Promise<Hyperpolation> {
  const { space, surfaces, complete } = findings;
  const evidence = surfaces[0]?.lifted ?? false;
  const answer = hasCurve(findings) ? (options.baseline ?? (evidence ? 'conjecture' : 'curve')) : 'nearest';
  const band =
    answer === 'conjecture'
      ? conjectured(surfaces, space.queries, checkedLevel(options.level))
      : { value: await baseline(answer, space, surfaces, job)(space.queries, space.study.queries.points) };
  const names = space.columns.map(({ name }) => name);
  const candidates = surfaces.map(({ formula, weight, bits, error, lifted }) => ({
    ...written(formula, names),
    weight,
    extraBits: bits - surfaces[0].bits,
    error,
    lifted,
  }));
  return {
    evidence,
    answer,
    summary: summarize(findings, candidates, answer),
    slice: describeSlice(space),
    candidates,
    next: nextMeasurement(space, surfaces),
    queries: Array.from(band.value, (_, query) => answered(space, band, query)),
    complete,
    notes: notesOn(findings),
  };
}

/** Predicts off the slice that the known rows lie on. An aborted search answers with what it had found. */
export async function hyperpolate(
  study: Study,
  options: HyperpolateOptions,
  job: Job,
): Promise<Hyperpolation> {
  checkedLevel(options.level);
  return answerFrom(await findSurfaces(study, options, job), options, job);
}
