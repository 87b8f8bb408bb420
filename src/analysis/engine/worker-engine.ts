import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import workerpool from 'workerpool';
import { Refusal } from '../../core/refusal.js';
import type { Engine, RunOptions } from './engine.js';
import type { InputOf, OutputOf, TaskName, UpdateOf } from './tasks.js';

/** Each worker holds its own copy of the rows that it scans, so more would cost memory for little gain. */
const MAX_THREADS = 8;

/** Runs tasks in worker threads. Aborting a running task ends its worker, and a new one takes its place. */
export class WorkerEngine implements Engine {
  private readonly pool: workerpool.Pool;

  constructor(
    readonly threads: number = Math.min(availableParallelism(), MAX_THREADS),
    script: string = fileURLToPath(new URL('worker.js', import.meta.url)),
  ) {
    this.pool = workerpool.pool(script, {
      maxWorkers: threads,
      workerType: 'thread',
      workerTerminateTimeout: 1,
    });
  }

  async run<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    { signal, onUpdate }: RunOptions<UpdateOf<Name>> = {},
  ): Promise<OutputOf<Name>> {
    signal?.throwIfAborted();
    const running = this.pool.exec('run', [name, input], { on: onUpdate });
    const cancel = (): void => void running.cancel();
    signal?.addEventListener('abort', cancel);
    try {
      return (await running) as OutputOf<Name>;
    } catch (error) {
      signal?.throwIfAborted();
      // An error loses its class on the way out of a worker.
      const { name: kind, message, place } = error as Refusal;
      throw kind === 'Refusal' ? new Refusal(message, place) : error;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    await this.pool.terminate(true);
  }
}
