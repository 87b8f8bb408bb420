import { setImmediate as breathe } from 'node:timers/promises';
import type { Queries } from '../../core/geometry/judge.js';
import { indices } from '../../core/linalg/vector.js';
import type { Points } from '../../core/points.js';
import type { Engine, Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import { Docket } from './docket.js';
import { Judges, type Seated } from './judges.js';
import { preparedBy } from './prepare.js';
import { gapsOf, lacksAll, queriesIn } from './subspace.js';
import type { Explanation, Verdicts } from './verdict.js';
import { FoundVerdicts } from './verdicts.js';

// In milliseconds. Time decides only which thread judges a query, and never the verdict.
/** A batch on this thread keeps it from answering anything else. */
const OWN_BATCH = 8;
/** A batch in a worker is how long cancelling can take. */
const WORKER_BATCH = 40;
/** With less work left than this, a worker would be ready too late to help. */
const WORTH_A_WORKER = 300;
/** The first batches run cold, and say little about the rest. */
const WARM_UP = 48;
const BETWEEN_PARTIALS = 250;

/** Every worker copies the known rows, so all of them together get about this many values. */
const COPIED_VALUES = 32e6;

export interface ClassifyJob extends Omit<Job, 'engine'> {
  /** Queries to judge before the others, such as the visible ones. It is read again before each batch. */
  readonly first?: readonly number[];
  /** Receives the verdicts so far: as soon as `first` are done, and now and then after that. */
  readonly onPartial?: (verdicts: Verdicts) => void;
}

/** Judges successive versions of one study, and reuses what an edit left true. */
export class Classifier {
  private judges?: Judges;
  private latest?: Docket;

  /** A thread that is `idle` has nothing else to answer, so it takes its share of heavy work too. */
  constructor(
    private readonly engine: Engine,
    private readonly idle = false,
  ) {}

  classify(study: Study, job: ClassifyJob = {}): Promise<Verdicts> {
    const judges = this.judgesOf(study);
    this.latest = new Docket(study, this.latest);
    return this.hear(this.latest, judges, job);
  }

  /** The verdicts of any exact points, coded like the study's own. Their rows count the points. */
  judge(study: Study, points: Points, job: ClassifyJob = {}): Promise<Verdicts> {
    const queries = {
      ...study.queries,
      points,
      rows: indices(points.count),
      rounding: new Float64Array(points.values.length),
      unreadable: new Map(),
    };
    return this.hear(new Docket({ ...study, queries }), this.judgesOf(study), job);
  }

  async explain(study: Study, query: number): Promise<Explanation> {
    const gaps = gapsOf(study, query);
    const { explain, NOTHING_TO_EXPLAIN } = await import('./explain/explain.js');
    if (lacksAll(study, gaps) || study.queries.unreadable.has(query)) return NOTHING_TO_EXPLAIN;
    return explain(study, query, await this.judgesOf(study).for(gaps));
  }

  /** Frees what is held for this study. */
  dispose(): void {
    this.judges?.dismiss();
    this.judges = this.latest = undefined;
  }

  private judgesOf(study: Study): Judges {
    if (this.judges?.serve(study)) return this.judges;
    this.dispose();
    return (this.judges = new Judges(study, this.idle ? undefined : this.engine));
  }

  private async hear(docket: Docket, judges: Judges, job: ClassifyJob): Promise<Verdicts> {
    const { engine, idle } = this;
    const { study } = docket;
    const total = study.queries.points.count;
    const verdicts = (findings: Float64Array): Verdicts =>
      new FoundVerdicts(study, findings, judges.standards);
    let nextPartial = performance.now() + BETWEEN_PARTIALS;

    /** Judges batches of about `duration`, until none waits or `goOn` declines. Gives whether any still may. */
    const work = async (
      duration: number,
      run: (seated: Seated, queries: Queries) => Float64Array | Promise<Float64Array>,
      goOn: (spent: number, left: number) => boolean = () => true,
    ): Promise<boolean> => {
      for (let size = 4, spent = 0; ;) {
        job.signal?.throwIfAborted();
        const first = job.first ?? [];
        const batch = docket.take(size, first);
        if (!batch) return false;
        const seated = await unlessAborted(judges.for(batch.gaps), job.signal);
        const start = performance.now();
        const findings = await run(seated, queriesIn(study, seated.subspace, batch.queries));
        docket.record(batch.gaps, batch.queries, findings);
        job.signal?.throwIfAborted();
        const now = performance.now();
        job.onProgress?.(docket.done / total);
        const finishedFirst =
          first.includes(batch.queries[0]) && first.every((query) => docket.isDone(query));
        if (job.onPartial && docket.done < total && (finishedFirst || now > nextPartial)) {
          nextPartial = now + BETWEEN_PARTIALS;
          job.onPartial(verdicts(docket.findings.slice()));
        }
        const each = (now - start) / batch.queries.length;
        size = Math.ceil(Math.min(4 * size, duration / each));
        spent += now - start;
        if (!goOn(spent, each * (total - docket.done))) return true;
        await breathe();
      }
    };
    const here = ({ judge }: Seated, queries: Queries): Float64Array => judge.judgeAll(queries);
    const inWorker = ({ id, judge }: Seated, queries: Queries): Promise<Float64Array> =>
      engine.run('verdicts.judge', { id, prepared: preparedBy(judge), queries });

    await unlessAborted(judges.for(''), job.signal);
    const alone = idle && engine.threads === 1;
    if (await work(OWN_BATCH, here, (spent, left) => alone || spent < WARM_UP || left < WORTH_A_WORKER)) {
      const { count, dims } = study.known.points;
      const threads = Math.min(engine.threads, Math.ceil(COPIED_VALUES / (count * dims)) + 1);
      await Promise.all(
        Array.from({ length: threads }, (_, thread) =>
          idle && thread === 0 ? work(OWN_BATCH, here) : work(WORKER_BATCH, inWorker),
        ),
      );
    }
    return verdicts(docket.findings);
  }
}

/** Stops waiting for `promise`, without stopping the work behind it, which the next version may need. */
function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    signal.throwIfAborted();
  });
}
