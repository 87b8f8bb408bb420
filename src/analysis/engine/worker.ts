import workerpool from 'workerpool';
import { runTask } from './tasks.js';

workerpool.worker({
  run: (name: string, input: unknown) => runTask(name, input, workerpool.workerEmit),
});
