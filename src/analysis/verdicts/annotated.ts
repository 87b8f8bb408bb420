// The queries' own cells with their verdicts beside them, as CSV.
import { AT, BIT, FINDINGS, flagsOf, regimeOf, STATUS, STATUSES } from '../../core/geometry/findings.js';
import { csvLines, rowWriter } from '../../data/csv-writer.js';
import { columnIndex } from '../study/names.js';
import type { Study } from '../study/study.js';
import { ByteWriter } from './byte-writer.js';
import type { Verdicts } from './verdict.js';

const COLUMNS = [
  'regime',
  'flags',
  'unusual',
  'distance',
  'off_subspace',
  'percentile',
  'nearest_row',
  'nearest_distance',
];

const COMMA = 44;
const NEWLINE = 10;
/** In bytes. */
const USUAL_VERDICT = 80;
const LONGEST_VERDICT = 250;

export function annotatedHeader({ queries: { source } }: Study): string {
  const own = source.table.columns.map(({ name }) => name);
  // Readers keep one column of each name, and the user's must not be the one that is lost.
  const prefix = COLUMNS.some((name) => columnIndex(source.table, name) >= 0) ? 'polate_' : '';
  return `${csvLines([[...own, ...COLUMNS.map((name) => prefix + name)]])}\n`;
}

export function annotatedRows({ known, queries }: Study, { count, findings }: Verdicts): Uint8Array {
  const { table } = queries.source;
  const cellsOf = rowWriter(table);
  const out = new ByteWriter(Math.ceil(count * (table.text.length / (table.rowCount || 1) + USUAL_VERDICT)));
  const labels: (string | undefined)[] = Array(STATUSES.length * 2 * BIT.unusual);
  for (let query = 0, at = 0; query < count; query++, at += FINDINGS) {
    const status = findings[at + AT.status] | 0;
    const bits = findings[at + AT.flags] | 0;
    const cells = cellsOf(queries.rows[query]);
    out.reserve(3 * cells.length + LONGEST_VERDICT);
    out.text(cells);
    out.text((labels[bits * STATUSES.length + status] ??= labelOf(status, bits)));
    if (status !== STATUS.waiting && status < STATUS.unreadable) {
      out.brief(findings[at + AT.distance]);
      out.byte(COMMA);
      out.brief(findings[at + AT.offSubspace]);
      out.byte(COMMA);
      out.brief(findings[at + AT.percentile]);
      out.byte(COMMA);
      out.whole(known.rows[findings[at + AT.nearest]] + 1);
      out.byte(COMMA);
      out.brief(findings[at + AT.nearestDistance]);
    }
    out.byte(NEWLINE);
  }
  return out.written;
}

/** The cells up to the first distance or, without a regime, all of them. */
function labelOf(status: number, bits: number): string {
  const regime = regimeOf(status);
  if (regime === null) return ','.repeat(COLUMNS.length);
  return ['', regime, flagsOf(bits).join(' '), (bits & BIT.unusual) !== 0, ''].join();
}

export function annotatedCsv(study: Study, verdicts: Verdicts): string {
  return annotatedHeader(study) + new TextDecoder().decode(annotatedRows(study, verdicts));
}
