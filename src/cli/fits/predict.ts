import { inlineEngine } from '../../analysis/engine/engine.js';
import { predict, type PredictOptions } from '../../analysis/fits/predict.js';
import type { PredictedQuery } from '../../analysis/fits/results.js';
import { summarizeStudy } from '../../analysis/study/describe.js';
import type { Study } from '../../analysis/study/study.js';
import { Classifier } from '../../analysis/verdicts/classifier.js';
import { formatNumber } from '../../core/format.js';
import { parseSpec } from '../../core/methods/spec.js';
import { toCsv, type CsvValue } from '../../data/csv-writer.js';
import { formatDate } from '../../data/dates.js';
import { runJob } from '../job.js';
import type { StudyFlags } from '../options.js';
import { emit, note } from '../output.js';
import { inputsOf, loadStudy } from '../study.js';
import { textTable } from '../text-table.js';
import { byRows, featureColumns, targetColumn } from './query-columns.js';

export type PredictFlags = StudyFlags & PredictOptions;

/** What `predict` and `hyperpolate` both answer. Only the first has regimes. */
interface Answers {
  readonly queries: readonly (Omit<PredictedQuery, 'regime'> & Partial<PredictedQuery>)[];
}

const hasRegimes = (queries: Answers['queries']): boolean =>
  queries.some(({ regime }) => regime !== undefined);

/** Many queries share a remark, so each is printed once, below the table. */
export function table(study: Study, { queries }: Answers): string {
  const remarks = new Set(queries.flatMap(({ remark }) => remark ?? []));
  const marks = new Map([...remarks].map((remark, index) => [remark, `[${index + 1}]`]));
  const sides = queries.some(({ lower }) => lower !== null) ? (['lower', 'upper'] as const) : [];
  const columns = [
    { name: 'row', cells: queries.map(({ row }) => row) },
    ...featureColumns(study),
    ...(hasRegimes(queries) ? [{ name: 'regime', cells: queries.map(({ regime }) => regime) }] : []),
    targetColumn(
      study,
      study.target?.name ?? '',
      queries.map(({ value }) => value),
    ),
    ...sides.map((side) =>
      targetColumn(
        study,
        side,
        queries.map((query) => query[side]),
      ),
    ),
    { name: '', cells: queries.map(({ remark = '' }) => marks.get(remark) ?? '') },
  ];
  return [textTable(...byRows(columns)), '', ...[...marks].map(([remark, mark]) => `${mark} ${remark}`)].join(
    '\n',
  );
}

/** The queries' own cells, then the results under the names that Polate never takes for data. */
export function csv({ queries: { source, rows }, target }: Study, { queries }: Answers): string {
  const added = [
    ...(hasRegimes(queries) ? ['regime'] : []),
    ...['predicted', 'lower', 'upper'].map((end) => `${target?.name}_${end}`),
    'remark',
  ];
  const stale = new Set(added.slice(-4, -1).map((name) => name.toLowerCase()));
  const { columns } = source.table;
  const kept = [...columns.keys()].filter((column) => !stale.has(columns[column].name.toLowerCase()));
  const show = (value: number | null): CsvValue =>
    value !== null && target?.kind === 'date' ? formatDate(value) : value;
  return toCsv(
    [...kept.map((column) => columns[column].name), ...added],
    queries.map(({ regime, value, lower, upper, remark }, index) => [
      ...kept.map((column) => source.table.cellText(rows[index], column)),
      ...[regime, show(value), show(lower), show(upper), remark].slice(-added.length),
    ]),
  );
}

export async function run(known: string, queries: string | undefined, flags: PredictFlags): Promise<void> {
  // A slip in the spec is better found before a large file is read.
  if (flags.method !== undefined) parseSpec(flags.method);
  const study = await loadStudy(known, queries, flags);
  const predictions = await runJob('Predicting', true, async (job) => {
    const verdicts = await new Classifier(job.engine, true).classify(study, job);
    // One fit is one task, which a worker would only delay.
    return predict(study, verdicts, flags, { ...job, engine: inlineEngine });
  });
  const { method, level, notes } = predictions;
  const banded = predictions.queries.some(({ lower }) => lower !== null);
  note(
    [`${method}, with ${banded ? `a ${formatNumber(100 * level, 6)}%` : 'no'} interval.`, ...notes].join(
      '\n',
    ),
  );
  const result = {
    json: () => ({ study: summarizeStudy(study), ...predictions }),
    csv: () => csv(study, predictions),
    table: () => table(study, predictions),
  };
  await emit(result, flags, inputsOf(study));
}
