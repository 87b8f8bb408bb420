// Data files from disk.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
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
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    throw fileRefusal(error, path);
  }
}

/** Follows links, as far as the path exists. */
function realPath(path: string): string {
  const folder = dirname(path);
  return existsSync(path)
    ? realpathSync(path)
    : folder === path
      ? path
      : join(realPath(folder), basename(path));
}

/** Whether a path is in a folder, both as it is written and once links are followed. */
export function isWithin(folder: string, path: string): boolean {
  const inside = (way: string): boolean => way.split(sep)[0] !== '..' && !isAbsolute(way);
  return (
    inside(relative(folder, path)) && inside(relative(realPath(resolve(folder)), realPath(resolve(path))))
  );
}

export function readSource(path: string): Source {
  return sourceFrom(path, readText(path));
}
