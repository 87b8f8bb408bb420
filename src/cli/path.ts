import { checkPath, surveyVectors, type PathRequest } from '../analysis/paths/check.js';
import type { VectorOptions } from '../analysis/paths/columns.js';
import { pathCsv, surveyCsv } from '../analysis/paths/export.js';
import type { PathCheck, PathStep, VectorSurvey } from '../analysis/paths/results.js';
import { rowText } from '../analysis/paths/naming.js';
import { Vectors } from '../analysis/paths/vectors.js';
import { formatNumber } from '../core/format.js';
import { Refusal } from '../core/refusal.js';
import { locateStudy } from '../workspace/open.js';
import { runJob } from './job.js';
import type { OutputFlags } from './options.js';
import { chosenFormat, emit, note } from './output.js';
import { commandLineHost } from './study.js';
import { textTable } from './text-table.js';

export type PathFlags = OutputFlags & VectorOptions & Partial<PathRequest>;

const NEAREST_SHOWN = 3;

export async function runPath(file: string, flags: PathFlags): Promise<void> {
  const { from, to, kind, steps } = flags;
  if (
    [from, to, kind, steps].some((flag) => flag !== undefined) &&
    (from === undefined || to === undefined)
  ) {
    throw new Refusal('A path needs both --from and --to.');
  }
  const { options } = await locateStudy(file, undefined, flags, commandLineHost);
  const vectors = new Vectors(await commandLineHost.source(file), options);
  vectors.labelled.summary.notes.forEach(note);

  if (from === undefined || to === undefined) {
    const survey = await runJob('Surveying', false, (job) => surveyVectors(vectors, job));
    const table = (): string =>
      `${heading(survey)}\n\n${survey.survey?.text ?? 'There is no pair to survey.'}`;
    return emit({ json: () => survey, csv: () => surveyCsv(survey), table }, flags, [file]);
  }

  const check = await runJob('Checking', false, (job) => checkPath(vectors, { ...flags, from, to }, job));
  check.notes.forEach(note);
  if (chosenFormat(flags) === 'csv') note(check.verdict.text);
  const csv = (): string => pathCsv(check, vectors.labelled.columns);
  await emit({ json: () => check, csv, table: () => pathTable(check) }, flags, [file]);
}

function heading({ vectors, norms }: VectorSurvey): string {
  const [min, max] = [formatNumber(norms.min), formatNumber(norms.max)];
  return `${vectors.text} · ${min === max ? `every norm is ${min}` : `norms from ${min} to ${max}`}`;
}

/** Names the rows nearest to a step. A label that several of them share, such as a class, needs its row too. */
function nearestText({ nearest }: PathStep): string {
  const isShared = (label: string): boolean => nearest.filter((other) => other.label === label).length > 1;
  return nearest
    .slice(0, NEAREST_SHOWN)
    .map(({ row, label }) =>
      label === null ? `row ${row}` : isShared(label) ? `${label} (row ${row})` : label,
    )
    .join(', ');
}

function pathTable(check: PathCheck): string {
  const { kind, from, to, angle, verdict, survey, steps } = check;
  const apart = angle === null ? '' : `, ${formatNumber(angle)}° apart`;
  const rows = steps.map((step) => {
    const { t, norm, density, stepLength, regime, flags } = step;
    return [t, norm, density, stepLength, regime, flags.join(' '), nearestText(step)];
  });
  return [
    `${heading(check)}\n${kind} from ${rowText(from)} to ${rowText(to)}${apart}`,
    textTable(['t', 'norm', 'density', 'step', 'regime', 'flags', 'nearest'], rows),
    verdict.text,
    survey ? `Across the table: ${survey.text}` : '',
  ].join('\n\n');
}
