import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

/** Runs the built command line to its end. */
export const polate = (args, input, cwd) =>
  spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], {
    cwd,
    encoding: 'utf8',
    input,
    maxBuffer: Infinity,
  });
