import { availableParallelism } from 'node:os';
import { runTask, type InputOf, type OutputOf, type TaskName, type UpdateOf } from './tasks.js';

/** Each worker holds its own copy of the rows that it scans, so more would cost memory for little gain. */
export const THREADS = Math.min(availableParallelism(), 8);

export interface RunOptions<Update> {
  readonly signal?: AbortSignal;
  readonly onUpdate?: (update: Update) => void;
}

/** Somewhere to run tasks. */
export interface Engine {
  /** How many tasks run at once. */
  readonly threads: number;
  /** Rejects with the signal's reason when it is aborted, and with a `Refusal` when the task throws one. */
  run<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    options?: RunOptions<UpdateOf<Name>>,
  ): Promise<OutputOf<Name>>;
  close(): Promise<void>;
}

/** How a caller wants a piece of work run. */
export interface Job {
  readonly engine: Engine;
  readonly signal?: AbortSignal;
  /** Receives the share that is done. */
  readonly onProgress?: (share: number) => void;
}

/** Runs tasks on the calling thread, for work too small to repay starting a worker. */
export const inlineEngine: Engine = {
  threads: 1,
  async run(name, input, { signal, onUpdate } = {}) {
    signal?.throwIfAborted();
    const output = await runTask(name, input, (update) => {
      signal?.throwIfAborted();
      onUpdate?.(update as UpdateOf<typeof name>);
    });
    return output as OutputOf<typeof name>;
  },
  async close() {},
};
