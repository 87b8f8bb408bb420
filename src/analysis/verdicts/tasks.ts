import type { Judge, Queries } from '../../core/geometry/judge.js';
import { pickRows, type Choice } from '../../core/geometry/suggest.js';
import { flatFinder, judgeFrom, preparedBy, prepareJudge, type Prepared, type Reference } from './prepare.js';

/** A worker lets go of its copy of the known rows after this many milliseconds without a batch. */
const IDLE = 5000;

let last: { readonly id: number; readonly judge: Judge } | undefined;
const forget = setTimeout(() => (last = undefined), IDLE).unref();

export async function prepare(reference: Reference): Promise<Prepared> {
  return preparedBy(await prepareJudge(reference));
}

/** Batches with the same `id` have the same `prepared`. */
export function judge({
  id,
  prepared,
  queries,
}: {
  id: number;
  prepared: Prepared;
  queries: Queries;
}): Float64Array {
  if (last?.id !== id) last = { id, judge: judgeFrom(prepared) };
  forget.refresh();
  return last.judge.judgeAll(queries);
}

export async function suggest(
  { reference, queries, count }: { reference: Reference; queries: Queries; count: number },
  report: (share: number) => void,
): Promise<Choice[]> {
  return pickRows(reference.known, queries, count, await flatFinder(reference), report);
}
