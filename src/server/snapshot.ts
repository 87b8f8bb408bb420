import { EventEmitter } from 'node:events';
import type { Study } from '../analysis/study/study.js';
import type { Classifier } from '../analysis/verdicts/classifier.js';
import type { Explanation, Verdicts } from '../analysis/verdicts/verdict.js';
import { Refusal } from '../core/refusal.js';
import type { Source } from '../data/table.js';
import type { Settings } from '../protocol/settings.js';
import type { Forecast } from './forecaster.js';
import type { Reading } from './reading.js';

/** How long a request waits for verdicts before it answers with those that are done. */
export const PATIENCE_MS = 250;
/** VS Code redraws lenses only after a pause in the requests to do so, which progress must leave it. */
export const REDRAW_GAP_MS = 1_000;

/** One version of a file's study, and what has been worked out about it. It says `change` as that grows. */
export class Snapshot extends EventEmitter<{ change: [] }> {
  /** The verdicts so far. */
  verdicts?: Verdicts;
  /** The share of the judging that is done. */
  share = 0;
  state: 'idle' | 'working' | 'ready' | 'stopped' | 'failed' = 'idle';
  failure?: Error;
  forecast?: Forecast;
  /** Queries to judge before the others. */
  first: readonly number[] = [];
  /** Whether a later version has replaced it. */
  outdated = false;

  private readonly aborter = new AbortController();
  private judging?: Promise<Verdicts>;

  constructor(
    readonly reading: Reading,
    readonly settings: Settings,
    private readonly classifier: Classifier,
  ) {
    super();
    this.setMaxListeners(0);
    if (reading.shows === 'failure') this.fail(reading.error);
  }

  /** Throws the reason when the file is not a study. */
  get study(): Study {
    if ('study' in this.reading) return this.reading.study;
    throw this.failure ?? new Refusal('This file is not a study.');
  }

  /** The file's own table. Throws the reason when it cannot be read. */
  get source(): Source {
    if (this.reading.source) return this.reading.source;
    throw this.failure ?? new Refusal('This file is not a table.');
  }

  /** Starts the judging, unless it has begun. */
  allVerdicts(): Promise<Verdicts> {
    return (this.judging ??= this.classify(this.study));
  }

  explain(query: number): Promise<Explanation> {
    return this.judges.explain(this.study, query);
  }

  hasJudged(queries: readonly number[]): boolean {
    return queries.every((query) => this.verdicts?.at(query));
  }

  /** Waits until some queries, or else all, are judged, but for no longer than `patience`. */
  async settle(queries?: readonly number[], patience = PATIENCE_MS): Promise<void> {
    if (queries) this.first = queries;
    const isSettled = (): boolean => this.state !== 'working' || (!!queries && this.hasJudged(queries));
    if (isSettled()) return;
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.off('change', check);
        resolve();
      };
      const check = (): void => void (isSettled() && finish());
      const timer = setTimeout(finish, patience);
      this.on('change', check);
    });
  }

  stop(): void {
    if (this.state !== 'working') return;
    this.aborter.abort(new Refusal('Polate was stopped before every query was judged.'));
    this.update({ state: 'stopped' });
  }

  update(changes: Partial<Pick<Snapshot, 'verdicts' | 'share' | 'state' | 'failure' | 'forecast'>>): void {
    Object.assign(this, changes);
    this.emit('change');
  }

  private fail(failure: Error): void {
    this.update({ state: 'failed', failure, verdicts: undefined });
  }

  /** The classifier serves one version at a time, so an outdated one must leave it alone. */
  get judges(): Classifier {
    if (this.outdated) throw new Refusal('The file has changed.');
    return this.classifier;
  }

  private async classify(study: Study): Promise<Verdicts> {
    const [{ signal }, { judges }] = [this.aborter, this];
    const first = (): readonly number[] => this.first;
    this.update({ state: 'working' });
    try {
      const verdicts = await judges.classify(study, {
        signal,
        get first() {
          return first();
        },
        onPartial: (verdicts) => this.update({ verdicts }),
        onProgress: (share) => this.update({ share }),
      });
      this.update({ state: 'ready', verdicts });
      return verdicts;
    } catch (error) {
      if (!signal.aborted) this.fail(error as Error);
      throw error;
    }
  }
}
