// Finds a study's files and settings, and loads it.
import { findStudy } from '../analysis/study/find.js';
import type { Study, StudyOptions } from '../analysis/study/study.js';
import type { Source } from '../data/table.js';
import { readSource } from './files.js';

/** Where files come from. The server supplies unsaved text and keeps what it has read. */
export interface Host {
  /** Throws a `Refusal` when the file cannot be read. */
  source(path: string): Source | Promise<Source>;
  /** The text of a `polate.json` that is open with unsaved edits. Otherwise it is read from disk. */
  unsavedText?(path: string): string | undefined;
  /** The workspace folder, above which no `polate.json` is looked for. */
  readonly root?: string;
  /** When false, `polate.json` may not name files outside `root`. */
  readonly trusted?: boolean;
}

export const diskHost: Host = { source: readSource };

/** Loads a study by its paths. `options` override what `polate.json` says of those files. */
export async function openStudy(
  known: string,
  queries: string | undefined,
  options: StudyOptions = {},
  host: Host = diskHost,
  previous?: Study,
): Promise<Study> {
  return findStudy(
    await host.source(known),
    queries === undefined ? undefined : await host.source(queries),
    options,
    previous,
  );
}
