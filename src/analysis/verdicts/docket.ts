import { AT, BIT, FINDINGS, STATUS } from '../../core/geometry/findings.js';
import type { Study } from '../study/study.js';
import { gapsOf, type Gaps } from './subspace.js';

/** A study's queries: what was found about each, and which still wait. */
export class Docket {
  readonly findings: Float64Array;
  /** How many are done. */
  done = 0;
  private readonly queues = new Map<Gaps, { readonly queries: number[]; next: number }>();
  private readonly taken: Uint8Array;

  /** Queries that an `earlier` docket, with the same known rows, has already judged are done at once. */
  constructor(
    readonly study: Study,
    earlier?: Docket,
  ) {
    const { points, unreadable } = study.queries;
    this.findings = new Float64Array(points.count * FINDINGS);
    this.taken = new Uint8Array(points.count);
    const allGaps = study.features.map((_, index) => `${index} `).join('');
    for (let query = 0; query < points.count; query++) {
      const gaps = gapsOf(study, query);
      if (unreadable.size > 0 && unreadable.has(query)) this.settle(query, STATUS.unreadable);
      else if (gaps === allGaps) this.settle(query, STATUS.empty);
      else if (!earlier || !this.inherit(query, earlier)) this.queueFor(gaps).push(query);
    }
  }

  isDone(query: number): boolean {
    return this.findings[query * FINDINGS + AT.status] !== STATUS.waiting;
  }

  /** Up to `size` waiting queries that lack the same features: those among `first`, if there are any. */
  take(size: number, first: readonly number[]): { gaps: Gaps; queries: number[] } | undefined {
    const urgent = first.filter((query) => this.taken[query] === 0);
    if (urgent.length > 0) {
      const gaps = gapsOf(this.study, urgent[0]);
      const queries = urgent.filter((query) => gapsOf(this.study, query) === gaps).slice(0, size);
      for (const query of queries) this.taken[query] = 1;
      return { gaps, queries };
    }
    for (const [gaps, queue] of this.queues) {
      const queries: number[] = [];
      while (queries.length < size && queue.next < queue.queries.length) {
        const query = queue.queries[queue.next++];
        if (this.taken[query] === 0) queries.push(query);
        this.taken[query] = 1;
      }
      if (queries.length > 0) return { gaps, queries };
      this.queues.delete(gaps);
    }
    return undefined;
  }

  record(gaps: Gaps, queries: readonly number[], findings: Float64Array): void {
    // Neighbouring queries are copied together.
    for (let first = 0, end = 1; end <= queries.length; end++) {
      if (end < queries.length && queries[end] === queries[end - 1] + 1) continue;
      this.findings.set(findings.subarray(first * FINDINGS, end * FINDINGS), queries[first] * FINDINGS);
      first = end;
    }
    if (gaps !== '')
      for (const query of queries) this.findings[query * FINDINGS + AT.flags] += BIT.incomplete;
    this.done += queries.length;
  }

  private queueFor(gaps: Gaps): number[] {
    let queue = this.queues.get(gaps);
    if (!queue) this.queues.set(gaps, (queue = { queries: [], next: 0 }));
    return queue.queries;
  }

  private settle(query: number, status: number): void {
    this.findings[query * FINDINGS + AT.status] = status;
    this.taken[query] = 1;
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
