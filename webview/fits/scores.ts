import { exactPercent, percent } from '../../src/core/format.js';
import type { ViewResult } from '../../src/protocol/panel.js';
import { brief } from '../charts/axes.js';
import { lineKey } from '../charts/legend.js';
import { live } from '../shell/host.js';
import { button } from '../ui/controls.js';
import { fill, h, note, section, type Child } from '../ui/dom.js';
import { exportName, saveCsv } from '../ui/export.js';
import { distanceBand } from '../ui/study.js';
import { Table, type Column } from '../ui/table.js';
import type { Entry } from './lineup.js';

type Score = ViewResult<'score'>;

const BASES = {
  backtests: 'on backtests that hide the outer rows',
  targets: 'on the queries outside the hull, against their true targets',
  formula: 'against the true formula',
};

/** A score is shown only for the settings that it was measured with. */
function scoreOf({ scores: { answer }, spec }: Entry): Score | undefined {
  return answer?.params.spec === spec ? answer.result : undefined;
}

function measure(
  title: string,
  hint: string,
  pick: (score: Score) => number | null | undefined,
  format: (value: number) => string = brief,
): Column<Entry> {
  const value = (entry: Entry): number | null => {
    const score = scoreOf(entry);
    return (score && pick(score)) ?? null;
  };
  const show = (entry: Entry): string => {
    const number = value(entry);
    return number !== null ? format(number) : scoreOf(entry) || entry.scores.failure ? '–' : '…';
  };
  return { title, hint, numeric: true, value, show };
}

const METHOD: Column<Entry> = {
  title: 'Method',
  value: ({ spec }) => spec,
  show: ({ choice, spec }) => lineKey(choice.style, spec),
};

const OVERALL = [
  measure('Inside', 'Error inside the data, cross-validated', ({ inside }) => inside),
  measure('Beyond', 'Error beyond the data', ({ beyond }) => beyond),
  measure(
    'Ratio',
    'How many times worse it is beyond the data',
    ({ ratio }) => ratio,
    (ratio) => `${brief(ratio, 2)}×`,
  ),
  measure(
    'Coverage',
    'The share of the truths beyond the data that its band held',
    ({ coverage }) => coverage,
    percent,
  ),
];

const PAST_CUTOFF: Column<Entry> = {
  title: 'Past cut-off',
  hint: 'Error on the rows that the cut-off hides',
  numeric: true,
  value: ({ curves }) => curves.answer?.result.hidden?.error,
};

/** A column for each regime, and for each band of distance, that any of the scores has. */
function breakdown(scores: readonly Score[]): Column<Entry>[] {
  const regimes = new Set(scores.flatMap(({ byRegime }) => byRegime.map(({ regime }) => regime)));
  const bands = new Map(
    scores.flatMap(({ byDistance }) => byDistance.map(({ from, to }) => [from, to] as const)),
  );
  return [
    ...[...regimes].map((regime) =>
      measure(
        regime.replace('polation', ''),
        `Error on ${regime}`,
        ({ byRegime }) => byRegime.find((part) => part.regime === regime)?.error,
      ),
    ),
    ...[...bands]
      .sort(([a], [b]) => a - b)
      .map(([from, to]) =>
        measure(
          distanceBand({ from, to }),
          'Error this far outside the hull, as a share of the known range',
          ({ byDistance }) => byDistance.find((part) => part.from === from)?.error,
        ),
      ),
  ];
}

/** What a method found, or why it failed. */
function remarksOn(entry: Entry): Child {
  const { notes = [] } = entry.curves.answer?.result ?? {};
  const failure = entry.curves.failure ? undefined : (entry.scores.failure ?? scoreOf(entry)?.problem);
  const scored = entry.curves.answer?.params.cutoff === undefined ? (scoreOf(entry)?.notes ?? []) : [];
  const all = [...new Set([...notes, ...scored, failure && `Not scored. ${failure}`])].filter(Boolean);
  return all.length > 0 && note(h('b', {}, entry.spec), ` ${all.join(' ')}`);
}

/** The sortable table of each method's errors. */
export class ScoreTable {
  readonly element: HTMLElement;
  private readonly table = new Table<Entry>('Scores');
  private readonly parts = new Table<Entry>('Error by regime and distance');
  private readonly tables = h(
    'div',
    {},
    this.table.element,
    h('details', {}, h('summary', {}, 'By regime and distance'), this.parts.element),
  );
  private readonly offer = h('div');
  private readonly notes = h('div');
  private shown: unknown[] = [];

  constructor(file: string, start: () => void) {
    const save = (): void => {
      const parts = new Map(this.parts.cells().map(([method, ...cells]) => [method, cells]));
      saveCsv(
        exportName(file, 'scores.csv'),
        this.table.cells().map((row) => [...row, ...(parts.get(row[0]) ?? [])]),
      );
    };
    this.offer.append(
      note(
        'Scoring refits each method many times, which is slow on this many rows. ',
        button('Score them', start),
      ),
    );
    this.element = section(
      'Scores',
      [button('CSV', save, { kind: 'quiet', title: 'Save the scores as CSV' })],
      this.offer,
      this.tables,
      this.notes,
    );
  }

  show(entries: readonly Entry[], level: number, scoring: boolean, version: number): void {
    this.element.hidden = entries.length === 0;
    this.offer.hidden = scoring || !live;
    this.tables.hidden = !scoring;
    this.tables.ariaBusy = String(
      entries.some(({ scores }) => scores.answer && scores.answer.version !== version),
    );
    // Redrawing at each report of progress would lose clicks on the headers.
    const sources = entries.flatMap(({ spec, curves, scores }) => [
      spec,
      curves.answer,
      curves.failure,
      scores.answer,
      scores.failure,
    ]);
    if (sources.length === this.shown.length && sources.every((source, at) => source === this.shown[at]))
      return;
    this.shown = sources;
    const scores = entries.flatMap((entry) => scoreOf(entry) ?? []);
    const cut = entries.some(({ curves }) => curves.answer?.result.hidden);
    this.table.show([METHOD, ...OVERALL, ...(cut ? [PAST_CUTOFF] : [])], entries);
    this.parts.show([METHOD, ...breakdown(scores)], entries);
    const basis =
      scores[0] &&
      `Errors are root mean squares: inside by cross-validation, beyond ${BASES[scores[0].basis]}. Coverage should be ${exactPercent(level)}.${cut ? ' Only the last column heeds the cut-off.' : ''}`;
    fill(this.notes, basis && note(basis), ...entries.map(remarksOn));
  }
}
