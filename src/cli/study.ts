import { text } from 'node:stream/consumers';
import { describeStudy } from '../analysis/study/describe.js';
import { refuseProblems } from '../analysis/study/find.js';
import type { Study } from '../analysis/study/study.js';
import { sourceFrom } from '../data/read.js';
import { diskHost, openStudy, type Host } from '../workspace/open.js';
import type { StudyFlags } from './options.js';
import { note } from './output.js';

export const STANDARD_INPUT = '-';

export const commandLineHost: Host = {
  source: async (path) =>
    path === STANDARD_INPUT ? sourceFrom('standard input', await text(process.stdin)) : diskHost.source(path),
};

/** Loads the study that a command names, stops at bad input, and says what was understood. */
export async function loadStudy(
  known: string,
  queries: string | undefined,
  flags: StudyFlags,
): Promise<Study> {
  const study = await openStudy(known, queries, flags, commandLineHost);
  refuseProblems(study);
  note(describeStudy(study));
  return study;
}

/** The files that `--out` must not replace. */
export function inputsOf({ known, queries }: Study): string[] {
  return [known.source.name, queries.source.name];
}
