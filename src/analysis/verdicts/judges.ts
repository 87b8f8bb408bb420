import QuickLRU from 'quick-lru';
import { counted } from '../../core/format.js';
import type { Norms } from '../../core/geometry/baseline.js';
import type { Flat } from '../../core/geometry/flat.js';
import type { Judge } from '../../core/geometry/judge.js';
import { Refusal } from '../../core/refusal.js';
import type { Engine } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import { judgeFrom, prepareJudge } from './prepare.js';
import { referenceIn, subspaceOf, type Gaps, type Subspace } from './subspace.js';

/** The hull's dimension can be no more than this. Memory grows with its square, and time with its cube. */
const MOST_DIMS = 4096;
/** Known rows × dimensions² up to which preparing takes less time than starting a worker. */
const LIGHT_WORK = 400_000;

/** What verdicts keep of a judge: a few small arrays, and none of the rows. */
export interface Standard {
  readonly subspace: Subspace;
  readonly flat: Flat;
  readonly norms: Norms;
}

export interface Seated {
  /** Tells workers which judge a batch is for. */
  readonly id: number;
  readonly judge: Judge;
  readonly subspace: Subspace;
}

let nextId = 0;

/** The judges of one version of a study's known rows: one for each set of features that queries lack. */
export class Judges {
  readonly standards = new Map<Gaps, Standard>();
  private readonly partial = new QuickLRU<Gaps, Promise<Seated>>({ maxSize: 2 });
  private readonly whole = new Map<Gaps, Promise<Seated>>();
  private readonly stop = new AbortController();

  /** Without an `engine`, all preparing is done on this thread. */
  constructor(
    private readonly study: Study,
    private readonly engine?: Engine,
  ) {}

  /** Whether `other` differs only in its queries and targets. */
  serve({ known, options, features }: Study): boolean {
    const { study } = this;
    const settings = (from: Study['options'], named: Study['features']): string =>
      JSON.stringify([from.tolerance, from.components, named]);
    return (
      equal(known.points.values, study.known.points.values) &&
      equal(known.rounding, study.known.rounding) &&
      settings(options, features) === settings(study.options, study.features)
    );
  }

  for(gaps: Gaps): Promise<Seated> {
    const cache = gaps === '' ? this.whole : this.partial;
    const seated = cache.get(gaps) ?? this.seat(gaps);
    cache.set(gaps, seated);
    seated.catch(() => cache.delete(gaps));
    return seated;
  }

  dismiss(): void {
    this.stop.abort();
  }

  private async seat(gaps: Gaps): Promise<Seated> {
    const subspace = subspaceOf(this.study, gaps);
    const reference = referenceIn(this.study, subspace);
    const { count, dims } = reference.known.points;
    if (Math.min(count, dims) > MOST_DIMS) {
      const [most, file] = [counted(MOST_DIMS, 'column'), this.study.known.source.name];
      throw new Refusal(`With this many rows, the limit is ${most}, counting each level of a category.`, {
        file,
      });
    }
    const judge =
      this.engine && count * Math.max(dims, 4) ** 2 > LIGHT_WORK
        ? judgeFrom(await this.engine.run('verdicts.prepare', reference, { signal: this.stop.signal }))
        : await prepareJudge(reference);
    this.standards.set(gaps, { subspace, flat: judge.locator.support.flat, norms: judge.norms });
    return { id: nextId++, judge, subspace };
  }
}

function equal(a: Float64Array, b: Float64Array): boolean {
  return a === b || (a.length === b.length && a.every((value, index) => value === b[index]));
}
