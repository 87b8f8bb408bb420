import { isDeepStrictEqual } from 'node:util';
import type { Points } from '../../core/points.js';
import type { ValuesInput } from '../fits/tasks.js';
import type { Engine, RunOptions } from './engine.js';
import type { InputOf, OutputOf, TaskName, UpdateOf } from './tasks.js';

/** Aborting ends a worker with all its fits, so a borrower's task first gets this many milliseconds to finish. */
const GRACE_MS = 1000;

type Fit = Pick<ValuesInput, 'spec' | 'data'>;

function fitOf(name: TaskName, input: unknown): Fit | undefined {
  if (name !== 'fits.values') return undefined;
  const { spec, data } = input as ValuesInput;
  return { spec, data };
}

/** The thread that predicts. It lets another engine use the fits that it remembers, instead of fitting again. */
export class FitLender implements Engine {
  readonly threads = 1;
  /** For each set of known rows, the fit behind its predictions. */
  private fits = new WeakMap<Points, Fit>();
  private readonly running = new Set<{ readonly fit?: Fit }>();

  constructor(private readonly thread: Engine) {}

  async run<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    options?: RunOptions<UpdateOf<Name>>,
  ): Promise<OutputOf<Name>> {
    const fit = fitOf(name, input);
    // Only a prediction brings the queries as written. Lending other fits would crowd this one thread.
    if (fit && (input as ValuesInput).written) this.fits.set(fit.data.sample.points, fit);
    const task = { fit };
    this.running.add(task);
    return this.thread.run(name, input, options).finally(() => this.running.delete(task));
  }

  close(): Promise<void> {
    this.fits = new WeakMap();
    return this.thread.close();
  }

  /** `borrower`, but for the tasks that this thread has the fit for and can start without other work in the way. */
  lendTo(borrower: Engine): Engine {
    return {
      threads: borrower.threads,
      run: (name, input, options) =>
        this.canLend(fitOf(name, input))
          ? this.lend(name, input, options)
          : borrower.run(name, input, options),
      close: () => borrower.close(),
    };
  }

  private canLend(wanted: Fit | undefined): boolean {
    if (!wanted) return false;
    const held = this.fits.get(wanted.data.sample.points);
    return isDeepStrictEqual(held, wanted) && [...this.running].every(({ fit }) => fit === held);
  }

  private async lend<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    { signal, onUpdate }: RunOptions<UpdateOf<Name>> = {},
  ): Promise<OutputOf<Name>> {
    signal?.throwIfAborted();
    const overdue = new AbortController();
    const abortSoon = (): void => void setTimeout(() => overdue.abort(), GRACE_MS).unref();
    signal?.addEventListener('abort', abortSoon);
    return this.thread.run(name, input, { signal: overdue.signal, onUpdate }).finally(() => {
      signal?.removeEventListener('abort', abortSoon);
      signal?.throwIfAborted();
    });
  }
}
