import { inlineEngine, type Engine } from './engine.js';

/** Runs one job to its end: in workers if it is `heavy`, and otherwise on this thread. */
export async function withEngine<T>(heavy: boolean, work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = heavy ? new (await import('./worker-engine.js')).WorkerEngine() : inlineEngine;
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}
