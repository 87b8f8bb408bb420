import { fileURLToPath } from 'node:url';
import workerpool from 'workerpool';
import { Refusal } from '../../core/refusal.js';
import { THREADS, type Engine, type RunOptions } from './engine.js';
import type { InputOf, OutputOf, TaskName, UpdateOf } from './tasks.js';

/** Runs tasks in worker threads. Aborting a running task ends its worker, and a new one takes its place. */
export class WorkerEngine implements Engine {
  private readonly pool: workerpool.Pool;
  private closed = false;

  constructor(
    readonly threads: number = THREADS,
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
    options: RunOptions<UpdateOf<Name>> = {},
  ): Promise<OutputOf<Name>> {
    try {
      return await this.attempt(name, input, options);
    } catch (error) {
      // Tasks are pure, so one whose worker was killed can simply run again.
      if (this.closed || !(error instanceof workerpool.TerminateError)) throw error;
      return this.attempt(name, input, options);
    }
  }

  private async attempt<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    { signal, onUpdate }: RunOptions<UpdateOf<Name>>,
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
    this.closed = true;
    await this.pool.terminate(true);
  }
}
