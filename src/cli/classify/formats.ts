// Each format is written a batch of queries at a time, so that none holds them all.
import type { Study } from '../../analysis/study/study.js';
import { annotatedHeader, annotatedRows } from '../../analysis/verdicts/annotated.js';
import { describeKnown, listVerdicts, reasonsOf } from '../../analysis/verdicts/classification.js';
import type { ModelError } from '../../analysis/verdicts/model-error.js';
import type { Explanation, Summary, Verdicts } from '../../analysis/verdicts/verdict.js';
import type { Format } from '../options.js';
import { printable } from '../output.js';
import { textTable, type Cell } from '../text-table.js';

/** Unless asked for all, the table explains this many unusual queries. */
const EXPLAINED = 10;
const JSON_LINES = 1000;

export interface Batch {
  readonly study: Study;
  readonly verdicts: Verdicts;
  explain(query: number): Promise<Explanation>;
}

export interface Totals {
  readonly summary: Summary;
  readonly modelError?: ModelError;
}

export interface Writer {
  begin(batch: Batch): string;
  rows(batch: Batch): Iterable<Uint8Array> | AsyncIterable<string>;
  end(totals: Totals): string;
}

function csvWriter(): Writer {
  return {
    begin: ({ study }) => annotatedHeader(study),
    rows: ({ study, verdicts }) => annotatedRows(study, verdicts),
    end: () => '',
  };
}

function jsonWriter(explainAll: boolean): Writer {
  let written = 0;
  const fields = (object: object): string => JSON.stringify(object, null, 2).slice(2, -2);
  return {
    begin: ({ study, verdicts }) => `{\n${fields(describeKnown(study, verdicts))},\n  "queries": [`,
    async *rows({ study, verdicts, explain }) {
      const all = await listVerdicts(study, verdicts, explainAll ? explain : undefined);
      for (let first = 0; first < all.length; first += JSON_LINES) {
        const lines = all.slice(first, first + JSON_LINES).map((verdict) => JSON.stringify(verdict));
        yield `${written++ > 0 ? ',' : ''}\n    ${lines.join(',\n    ')}`;
      }
    },
    end: (totals) => `\n  ],\n${fields(totals)}\n}\n`,
  };
}

function tableWriter(explainAll: boolean): Writer {
  let explained = 0;
  return {
    begin: () => '',
    async *rows({ study, verdicts, explain }) {
      const all = await listVerdicts(study, verdicts);
      if (all.length === 0) return;
      const cells = all.map(({ row, regime, distance, percentile, nearestRow, unusual, flags, problem }) => [
        row,
        regime,
        distance,
        percentile && Math.round(percentile),
        nearestRow,
        unusual ? 'yes' : '',
        problem ?? flags.join(', '),
      ]);
      const parts = [
        textTable(['row', 'regime', 'distance', 'percentile', 'nearest', 'unusual', 'flags'], cells),
      ];
      for (const [query, { row, regime, unusual }] of all.entries()) {
        if (regime === null || !(explainAll || (unusual && explained++ < EXPLAINED))) continue;
        const { why } = reasonsOf(study, await explain(query));
        parts.push([`Row ${row}: ${regime}`, ...why].join('\n  '));
      }
      yield `${printable(parts.join('\n\n'))}\n`;
    },
    end: ({ modelError }) =>
      (explained > EXPLAINED ? '\nAdd --explain for the reasons of every row.\n' : '') +
      (modelError ? `\n${errorTable(modelError)}\n` : ''),
  };
}

function errorTable({ byRegime, byDistance, ordinary, unusual }: ModelError): string {
  const line = (name: string, { rows, error }: ModelError['all']): Cell[] => [name, rows, error];
  return textTable(
    ['queries', 'rows', 'error (RMS)'],
    [
      ...byRegime.map((part) => line(part.regime, part)),
      ...byDistance.map((part) =>
        line(part.to === null ? `over ${part.from} out` : `${part.from} to ${part.to} out`, part),
      ),
      line('ordinary', ordinary),
      line('unusual', unusual),
    ],
  );
}

export const WRITERS: Record<Format, (explainAll: boolean) => Writer> = {
  csv: csvWriter,
  json: jsonWriter,
  table: tableWriter,
};
