import { THREADS, type Engine, type RunOptions } from '../analysis/engine/engine.js';
import { FitLender } from '../analysis/engine/fit-lender.js';
import type { InputOf, OutputOf, TaskName, UpdateOf } from '../analysis/engine/tasks.js';
import { WorkerEngine } from '../analysis/engine/worker-engine.js';

/** Workers that can be ended, to free what they remember, and that start again with the next task. */
class Workers implements Engine {
  private pool?: Engine;
  private running = 0;
  private closing = false;

  constructor(readonly threads: number) {}

  async run<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    options?: RunOptions<UpdateOf<Name>>,
  ): Promise<OutputOf<Name>> {
    this.running++;
    try {
      return await (this.pool ??= new WorkerEngine(this.threads)).run(name, input, options);
    } finally {
      this.running--;
      if (this.closing) void this.close();
    }
  }

  /** Takes effect once no task is running. */
  async close(): Promise<void> {
    this.closing = this.running > 0;
    if (this.closing) return;
    const { pool } = this;
    this.pool = undefined;
    await pool?.close();
  }
}

export type Engines = Readonly<Record<'verdicts' | 'predictions' | 'views', Engine>>;

/** Separate workers for each kind of work, so that regimes never queue behind a fit. */
export function createEngines(): Engines {
  // One thread, so that the fit which it remembers serves every later edit of a query, and the panel too.
  const predictions = new FitLender(new Workers(1));
  return { verdicts: new Workers(THREADS), predictions, views: predictions.lendTo(new Workers(THREADS)) };
}
