import { rmSync, statSync } from 'node:fs';
import { realpath, rename, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { Refusal } from '../core/refusal.js';
import { CONFIG_NAME } from './sniff.js';

type Pieces = Iterable<string> | AsyncIterable<string | Uint8Array>;

/** Writes `out` whole or not at all, and never over one of the `inputs` or a `polate.json`. */
export async function writeOut(pieces: Pieces, out: string, inputs: readonly string[]): Promise<void> {
  try {
    const existing = statSync(out, { throwIfNoEntry: false });
    // A pipe or a device has no content to keep, and must not be renamed over.
    if (existing && !existing.isFile()) return await writeFile(out, pieces);
    const isOut = (input: string): boolean => {
      const stats = statSync(input, { throwIfNoEntry: false });
      return stats?.ino === existing?.ino && stats?.dev === existing?.dev;
    };
    if (existing && (inputs.some(isOut) || basename(out) === CONFIG_NAME))
      throw new Refusal('Writing there would overwrite an input.', { file: out });
    await replace(existing ? await realpath(out) : out, pieces, existing?.mode);
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    throw cause ? new Refusal(`Cannot write it: ${cause[1]}.`, { file: out }) : error;
  }
}

async function replace(path: string, pieces: Pieces, mode: number | undefined): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  const discard = (): void => rmSync(draft, { force: true });
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await writeFile(draft, pieces, { mode });
    await rename(draft, path);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    discard();
  }
}
