// Imports every method, so it is loaded on first use, out of the way of the first verdicts.
import type { Job } from '../analysis/engine/engine.js';
import { predict } from '../analysis/fits/predict.js';
import type { Predictions } from '../analysis/fits/results.js';
import type { Study } from '../analysis/study/study.js';
import type { Verdicts } from '../analysis/verdicts/verdict.js';
import type { Points } from '../core/points.js';

export { askedAt, valuesAt } from '../analysis/fits/predict.js';

/** Predictions, with the queries that they are for. It holds no table, so keeping it costs little. */
export interface Predicted {
  readonly predictions: Predictions;
  readonly points: Points;
  readonly rounding: Float64Array;
  readonly unreadable: ReadonlyMap<number, string>;
}

function sameQuery({ queries: now }: Study, query: number, then: Predicted, before: number): boolean {
  const { dims } = now.points;
  for (let at = query * dims, was = before * dims; at < (query + 1) * dims; at++, was++) {
    if (!Object.is(now.points.values[at], then.points.values[was]) || now.rounding[at] !== then.rounding[was])
      return false;
  }
  return now.unreadable.get(query) === then.unreadable.get(before);
}

/** Predicts every query. Those that an edit left alone keep their `earlier` prediction, which must be of the same fit. */
export async function predictAgain(
  study: Study,
  verdicts: Verdicts,
  level: number,
  job: Job,
  earlier?: Predicted,
): Promise<Predicted> {
  const { points, rounding, unreadable, rows } = study.queries;
  const kept = earlier?.predictions.level === level ? earlier.predictions.queries : [];
  const shift = kept.length - points.count;
  const most = Math.min(kept.length, points.count);
  let [start, end] = [0, points.count];
  while (earlier && start < most && sameQuery(study, start, earlier, start)) start++;
  while (earlier && start + points.count - end < most && sameQuery(study, end - 1, earlier, end - 1 + shift))
    end--;

  const changed = Array.from({ length: end - start }, (_, index) => start + index);
  const fresh = await predict(study, verdicts, { level, queries: changed }, job);
  const queries = [...kept.slice(0, start), ...fresh.queries, ...kept.slice(end + shift)].map(
    (query, index) => (query.row === rows[index] + 1 ? query : { ...query, row: rows[index] + 1 }),
  );
  return { predictions: { ...fresh, queries }, points, rounding, unreadable };
}
