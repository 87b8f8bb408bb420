import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Predictions, Values } from '../analysis/fits/results.js';
import type { Study } from '../analysis/study/study.js';
import { Refusal } from '../core/refusal.js';
import type { Engines } from './engines.js';
import type { Predicted } from './predictions.js';
import { REDRAW_GAP_MS, type Snapshot } from './snapshot.js';

/** A fit waits this long after an edit of the known rows, in case the typing goes on. */
const QUIET_MS = 400;

export interface Forecast {
  /** Undefined while they are being worked out. */
  readonly predictions?: Predictions | Error;
  /** How far they have got, once they have taken long enough to mention. */
  readonly share?: number;
  /** The values of the methods chosen for comparison, as each is done. */
  readonly methods: ReadonlyMap<string, Values | Error>;
}

function sameFit(a: Study, b: Study): boolean {
  return (
    a.known.points === b.known.points &&
    isDeepStrictEqual([a.known.targets, a.options], [b.known.targets, b.options])
  );
}

/** Predicts one file's queries in the background. A fit under way outlives edits that do not affect it. */
export class Forecaster {
  private aborter = new AbortController();
  private predicted?: Predicted;
  private latest?: Snapshot;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly engines: Engines,
    private readonly onFault: (error: Error) => void,
  ) {}

  /** Fills in the snapshot's `forecast`, once it has its verdicts. */
  follow(snapshot: Snapshot, methods: readonly string[]): void {
    const refit = this.latest && !sameFit(this.latest.study, snapshot.study);
    if (refit) this.stop();
    this.latest = snapshot;
    const { signal } = this.aborter;
    snapshot.update({ forecast: snapshot.forecast ?? { methods: new Map() } });
    this.queue = this.queue
      .then(() => setTimeout(refit ? QUIET_MS : 0, undefined, { signal }))
      .then(() => this.fill(snapshot, methods, signal))
      // Either it was stopped, or the judging failed, which the snapshot shows.
      .catch(() => {});
  }

  stop(): void {
    this.aborter.abort();
    this.aborter = new AbortController();
    this.predicted = undefined;
    const { latest } = this;
    if (latest?.forecast && !latest.forecast.predictions) {
      latest.update({
        forecast: { ...latest.forecast, predictions: new Refusal('Predicting was stopped.') },
      });
    }
  }

  /** Reports to the latest snapshot, which waits for the same fit as the one that began it. */
  private reporter(): (share: number) => void {
    let next = performance.now() + REDRAW_GAP_MS;
    return (share) => {
      const forecast = this.latest?.forecast;
      if (!forecast || performance.now() < next) return;
      next = performance.now() + REDRAW_GAP_MS;
      this.latest?.update({ forecast: { ...forecast, share } });
    };
  }

  private async fill(snapshot: Snapshot, methods: readonly string[], signal: AbortSignal): Promise<void> {
    const job = { engine: this.engines.predictions, signal };
    const attempt = <T>(work: () => Promise<T>): Promise<T | Error> =>
      work().catch((error: Error) => {
        signal.throwIfAborted();
        if (!(error instanceof Refusal)) this.onFault(error);
        return error;
      });
    if (snapshot.outdated) return;
    const { study, settings } = snapshot;
    const verdicts = await snapshot.allVerdicts();
    const { askedAt, predictAgain, valuesAt } = await import('./predictions.js');
    const predicted = await attempt(() =>
      predictAgain(study, verdicts, settings.level, { ...job, onProgress: this.reporter() }, this.predicted),
    );
    signal.throwIfAborted();
    if (!(predicted instanceof Error)) this.predicted = predicted;
    const predictions = predicted instanceof Error ? predicted : predicted.predictions;
    const [earlier, values] = [snapshot.forecast?.methods, new Map<string, Values | Error>()];
    snapshot.update({ forecast: { predictions, methods: values } });
    for (const spec of methods) {
      if (snapshot.outdated) return;
      values.set(
        spec,
        earlier?.get(spec) ?? (await attempt(() => valuesAt(study, spec, askedAt(study, verdicts), job))),
      );
    }
  }
}
