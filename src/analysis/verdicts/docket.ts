import { AT, BIT, FINDINGS, STATUS } from '../../core/geometry/findings.js';
import { indices } from '../../core/linalg/vector.js';
import type { Study } from '../study/study.js';
import { gapsOf, isRun, lacksAll, type Gaps } from './subspace.js';

/** A study's queries: what was found about each, and which still wait. */
export class Docket {
  readonly findings: Float64Array;
  /** How many are done. */
  done = 0;
  /** Each in ascending order. */
  private readonly queues = new Map<Gaps, Int32Array>();
  /** Those that were taken ahead of their place in a queue. */
  private readonly jumped = new Set<number>();

  /** Queries that an `earlier` docket, with the same known rows, has already judged are done at once. */
  constructor(
    readonly study: Study,
    earlier?: Docket,
  ) {
    const { points, unreadable } = study.queries;
    this.findings = new Float64Array(points.count * FINDINGS);
    if (!earlier && unreadable.size === 0 && !points.values.includes(NaN)) {
      this.queues.set('', indices(points.count));
      return;
    }
    const waiting = new Map<Gaps, number[]>();
    for (let query = 0; query < points.count; query++) {
      const gaps = gapsOf(study, query);
      if (unreadable.has(query)) this.settle(query, STATUS.unreadable);
      else if (lacksAll(study, gaps)) this.settle(query, STATUS.empty);
      else if (earlier && this.inherit(query, earlier)) continue;
      else if (waiting.has(gaps)) waiting.get(gaps)?.push(query);
      else waiting.set(gaps, [query]);
    }
    for (const [gaps, queries] of waiting) this.queues.set(gaps, Int32Array.from(queries));
  }

  isDone(query: number): boolean {
    return this.findings[query * FINDINGS + AT.status] !== STATUS.waiting;
  }

  /** Up to `size` waiting queries that lack the same features: those among `first`, if there are any. */
  take(size: number, first: readonly number[]): { gaps: Gaps; queries: Int32Array } | undefined {
    const urgent = first.filter((query) => this.isWaiting(query));
    if (urgent.length > 0) {
      const gaps = gapsOf(this.study, urgent[0]);
      const queries = new Set(urgent.filter((query) => gapsOf(this.study, query) === gaps).slice(0, size));
      for (const query of queries) this.jumped.add(query);
      return { gaps, queries: Int32Array.from(queries).sort() };
    }
    for (const [gaps, queue] of this.queues) {
      if (queue.length > size) this.queues.set(gaps, queue.subarray(size));
      else this.queues.delete(gaps);
      const next = queue.subarray(0, size);
      const queries = this.jumped.size > 0 ? next.filter((query) => !this.jumped.has(query)) : next;
      return queries.length > 0 ? { gaps, queries } : this.take(size, []);
    }
    return undefined;
  }

  record(gaps: Gaps, queries: Int32Array, findings: Float64Array): void {
    if (isRun(queries)) this.findings.set(findings, queries[0] * FINDINGS);
    else {
      queries.forEach((query, i) =>
        this.findings.set(findings.subarray(i * FINDINGS, (i + 1) * FINDINGS), query * FINDINGS),
      );
    }
    if (gaps !== '')
      for (const query of queries) this.findings[query * FINDINGS + AT.flags] += BIT.incomplete;
    this.done += queries.length;
  }

  private isWaiting(query: number): boolean {
    if (this.isDone(query) || this.jumped.has(query)) return false;
    return query >= (this.queues.get(gapsOf(this.study, query))?.[0] ?? Infinity);
  }

  private settle(query: number, status: number): void {
    this.findings[query * FINDINGS + AT.status] = status;
    this.done++;
  }

  /** An edit leaves the rows above it in their places, and moves all those below by the same number. */
  private inherit(query: number, earlier: Docket): boolean {
    const shift = earlier.study.queries.points.count - this.study.queries.points.count;
    const before = this.matches(query, earlier, query) ? query : query + shift;
    if (!this.matches(query, earlier, before)) return false;
    for (let k = 0; k < FINDINGS; k++)
      this.findings[query * FINDINGS + k] = earlier.findings[before * FINDINGS + k];
    this.settle(query, earlier.findings[before * FINDINGS + AT.status]);
    return true;
  }

  private matches(query: number, earlier: Docket, before: number): boolean {
    const [now, then] = [this.study.queries, earlier.study.queries];
    const { dims } = now.points;
    if (before < 0 || before >= then.points.count || !earlier.isDone(before) || then.unreadable.has(before))
      return false;
    for (let at = query * dims, was = before * dims; at < (query + 1) * dims; at++, was++) {
      if (!Object.is(now.points.values[at], then.points.values[was])) return false;
      if (!Object.is(now.rounding[at], then.rounding[was])) return false;
    }
    return true;
  }
}
