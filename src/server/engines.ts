import type { Engine } from '../analysis/engine/engine.js';
import { WorkerEngine } from '../analysis/engine/worker-engine.js';

/** Separate workers for each kind of work, so that regimes never queue behind a fit. Workers start on first use. */
export class Engines {
  readonly verdicts: Engine = new WorkerEngine();
  /** One thread, so that the fit which it remembers serves every later edit of a query. */
  predictions: Engine = new WorkerEngine(1);
  views: Engine = new WorkerEngine();

  /** Ends the workers that remember fits. */
  async forgetFits(): Promise<void> {
    const old = [this.predictions, this.views];
    this.predictions = new WorkerEngine(1);
    this.views = new WorkerEngine();
    await Promise.all(old.map((engine) => engine.close()));
  }
}
