import { inlineEngine, THREADS, type Engine } from './engine.js';

/** Worker threads that cost nothing, not even loading their code, until a task is sent. */
function workersOnDemand(): Engine {
  let workers: Promise<Engine> | undefined;
  return {
    threads: THREADS,
    async run(name, input, options) {
      workers ??= import('./worker-engine.js').then(({ WorkerEngine }) => new WorkerEngine());
      return (await workers).run(name, input, options);
    },
    close: async () => (await workers)?.close(),
  };
}

/** Runs one job to its end: in workers if it is `heavy`, and otherwise on this thread. */
export async function withEngine<T>(heavy: boolean, work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = heavy ? workersOnDemand() : inlineEngine;
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}
