import { describeIgnored, describeStudy } from '../analysis/study/describe.js';
import { refuseProblems } from '../analysis/study/find.js';
import type { Study } from '../analysis/study/study.js';
import { sourceFrom } from '../data/read.js';
import { diskHost, openStudy, type Host } from '../workspace/open.js';
import { STANDARD_INPUT } from '../workspace/stream.js';
import type { StudyFlags } from './options.js';
import { note } from './output.js';

export const commandLineHost: Host = {
  async source(path) {
    if (path !== STANDARD_INPUT) return diskHost.source(path);
    return sourceFrom('standard input', (await process.stdin.setEncoding('utf8').toArray()).join(''));
  },
};

/** Stops at bad input, and otherwise says what was understood. */
export function announce(study: Study, { needsQueries = true } = {}): void {
  refuseProblems(study);
  note(describeStudy(study));
  if (study.ignored.length > 0) note(describeIgnored(study));
  const [left] = study.known.leftOut;
  if (left) note(`The first known row that was left out is row ${left.row + 1}: ${left.reason}`);
  const { source, rows } = study.queries;
  if (needsQueries && rows.length === 0 && source === study.known.source) {
    note('There are no queries: leave the target of some rows blank, or give a second file.');
  } else if (!study.sure && study.target) {
    note(`That ${study.target.name} is the target is a guess. Name another with --target.`);
  }
}

/** Loads the study that a command names, with all its queries at once. */
export async function loadStudy(
  known: string,
  queries: string | undefined,
  flags: StudyFlags,
  needs?: { needsQueries: boolean },
): Promise<Study> {
  const study = await openStudy(known, queries, flags, commandLineHost);
  announce(study, needs);
  return study;
}

/** The files that `--out` must not replace. */
export function inputsOf({ known, queries }: Study): string[] {
  return [known.source.name, queries.source.name];
}
