// A comparison, for people to read.
import { rollups } from 'd3-array';
import type { Comparison, ErrorSummary, MethodScore } from '../../analysis/fits/results.js';
import type { Study } from '../../analysis/study/study.js';
import { REGIMES } from '../../analysis/verdicts/verdict.js';
import { counted, exactPercent, formatNumber, listed } from '../../core/format.js';
import { textTable } from '../text-table.js';
import { columnTable, featureColumns, targetColumn } from './query-columns.js';

const BASES = {
  backtests: 'in backtests that hide the outer rows',
  targets: "against the queries' true targets",
  formula: 'against the formula',
};
/** The table lists this many queries, and the values of this many methods at each. */
const SHOWN = { queries: 20, methods: 6 };

function scores(methods: readonly MethodScore[], level: number): string {
  const onQueries = methods.some((score) => score.onQueries && score.onQueries.error !== score.beyond);
  const rows = methods.map((score) => [
    score.method,
    score.inside,
    score.beyond,
    score.ratio === null ? null : Number(score.ratio.toPrecision(2)),
    score.coverage === null ? null : Math.round(100 * score.coverage),
    ...(onQueries ? [score.onQueries?.error] : []),
  ]);
  return [
    `Root mean square error: inside by cross-validation, beyond ${BASES[methods[0].basis]}.`,
    `Coverage is the percentage of the truths beyond the data that the ${exactPercent(level)} interval held.`,
    '',
    textTable(
      ['method', 'inside', 'beyond', 'ratio', 'coverage', ...(onQueries ? ['all queries'] : [])],
      rows,
    ),
  ].join('\n');
}

/** One column of errors for each label that any method has rows under. */
function breakdown(
  title: string,
  methods: readonly MethodScore[],
  labels: readonly string[],
  find: (score: MethodScore, index: number) => ErrorSummary | undefined,
): string[] {
  const columns = labels.flatMap((label, index) => {
    const found = methods.map((score) => find(score, index));
    const rows = Math.max(...found.map((summary) => summary?.rows ?? 0));
    return rows > 0 ? [{ name: `${label} (${rows})`, cells: found.map((summary) => summary?.error) }] : [];
  });
  if (columns.length < 2) return [];
  const names = { name: 'method', cells: methods.map(({ method }) => method) };
  return [`${title}\n${columnTable([names, ...columns])}`];
}

function breakdowns(methods: readonly MethodScore[]): string[] {
  const ends = new Map(methods.flatMap(({ byDistance }) => byDistance.map(({ from, to }) => [from, to])));
  const bands = [...ends].sort(([a], [b]) => a - b);
  // Along one feature, the regimes often just repeat the errors inside and beyond.
  const repeats = methods.every(({ byRegime, inside, beyond }) =>
    byRegime.every(({ error }) => error === inside || error === beyond),
  );
  return [
    ...breakdown('Error by regime (rows):', repeats ? [] : methods, REGIMES, ({ byRegime }, index) =>
      byRegime.find(({ regime }) => regime === REGIMES[index]),
    ),
    ...breakdown(
      'Error by distance from the hull, in known ranges (rows):',
      methods,
      bands.map(([from, to]) => (to === null ? `over ${from}` : `${from}-${to}`)),
      ({ byDistance }, index) => byDistance.find(({ from }) => from === bands[index][0]),
    ),
  ];
}

function agreement(
  { divergence: { methods, noise, agreement, caveat } }: Comparison,
  applied: number,
): string[] {
  if (noise === null || agreement.length === 0) return [];
  const which =
    methods.length < applied
      ? `the methods that fit the known rows well (${listed(methods)})`
      : 'the methods';
  const title = `Divergence is the standard deviation of ${which}. They agree while it is under the noise, ${formatNumber(noise)}.`;
  return [[title, ...agreement.map(({ statement }) => `  ${statement}`), caveat].join('\n')];
}

function queryTable(study: Study, { queries, divergence }: Comparison, applied: number): string[] {
  if (queries.length === 0) return [];
  const shown = queries.slice(0, SHOWN.queries);
  const methods = divergence.methods.slice(0, SHOWN.methods);
  const truths = shown.map(({ truth }) => truth);
  const columns = [
    { name: 'row', cells: shown.map(({ row }) => row) },
    ...featureColumns(study),
    { name: 'regime', cells: shown.map(({ regime }) => regime) },
    ...(truths.some((truth) => truth !== undefined) ? [targetColumn(study, 'truth', truths)] : []),
    ...methods.map((method) =>
      targetColumn(
        study,
        method,
        shown.map(({ values }) => values[method]),
      ),
    ),
    { name: 'divergence', cells: shown.map((query) => query.divergence) },
  ];
  const cut = shown.length < queries.length || methods.length < applied;
  const rest = `\n--format json has every method's value at ${counted(queries.length, 'query', 'queries')}.`;
  return [columnTable(columns) + (cut ? rest : '')];
}

/** Each note once, behind the names of all the methods that share it. */
function notesOf(methods: readonly MethodScore[]): string[] {
  const said = methods.flatMap(({ method, notes, problem }) =>
    (problem ? [`Cannot apply. ${problem}`] : notes).map((note) => ({ method, note })),
  );
  const speakers = rollups(
    said,
    (all) => all.map(({ method }) => method).join(', '),
    ({ note }) => note,
  );
  const lines = rollups(
    speakers,
    (all) => all.map(([note]) => note).join(' '),
    ([, names]) => names,
  );
  return lines.map(([names, notes]) => `${names}: ${notes}`);
}

/** Methods are ranked by their error beyond the data. */
export function compareTable(study: Study, comparison: Comparison): string {
  const rank = ({ beyond }: MethodScore): number => beyond ?? Infinity;
  const applied = comparison.methods.filter(({ problem }) => !problem).sort((a, b) => rank(a) - rank(b) || 0);
  const remarks = notesOf([...applied, ...comparison.methods.filter(({ problem }) => problem)]);
  return [
    ...(applied.length > 0 ? [scores(applied, comparison.level), ...breakdowns(applied)] : []),
    ...(remarks.length > 0 ? [remarks.join('\n')] : []),
    ...agreement(comparison, applied.length),
    ...(applied.length > 0 ? queryTable(study, comparison, applied.length) : []),
  ].join('\n\n');
}
