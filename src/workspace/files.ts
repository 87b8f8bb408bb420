// Data files from disk.
import { readFileSync, statSync } from 'node:fs';
import { Refusal } from '../core/refusal.js';
import { checkLimit } from '../data/limits.js';
import { sourceFrom } from '../data/read.js';
import type { Source } from '../data/table.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  ENOTDIR: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'You do not have permission to read this file.',
};

/** A failure of the file system as a `Refusal` that names the file. */
export function fileRefusal(error: unknown, file: string): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? new Refusal(CAUSES[code] ?? message, { file }) : error;
}

export function readText(path: string): string {
  try {
    checkLimit('bytes', statSync(path).size, { file: path });
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw fileRefusal(error, path);
  }
}

export function readSource(path: string): Source {
  return sourceFrom(path, readText(path));
}
