// The queries' own cells with their verdicts beside them, as CSV.
import { AT, BIT, FINDINGS, flagsOf, regimeOf, STATUS, STATUSES } from '../../core/geometry/findings.js';
import { kernels } from '../../core/simd/generated/annotate.js';
import { csvLines, csvRow } from '../../data/csv-writer.js';
import type { Span } from '../../data/table.js';
import { columnIndex } from '../study/names.js';
import type { Study } from '../study/study.js';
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

/** The characters of the file that the kernel sees at a time, and about the bytes in a piece of output. */
const WINDOW = 1 << 18;
const LABEL_BYTES = 128;
/** Room for a label and the longest numbers. */
const VERDICT_BYTES = 2048;

export function annotatedHeader({ queries: { source } }: Study): string {
  const own = source.table.columns.map(({ name }) => name);
  // Readers keep one column of each name, and the user's must not be the one that is lost.
  const prefix = COLUMNS.some((name) => columnIndex(source.table, name) >= 0) ? 'polate_' : '';
  return `${csvLines([[...own, ...COLUMNS.map((name) => prefix + name)]])}\n`;
}

/** The lines under the header, in pieces of UTF-8. Joining strings for these would take longer than judging. */
export function* annotatedRows(study: Study, verdicts: Verdicts): Generator<Uint8Array> {
  const lines = new Lines(study, verdicts.findings);
  for (let query = 0; query < verdicts.count;) {
    query = lines.fill(query);
    yield* lines.take();
  }
}

class Lines {
  private readonly arena = kernels({
    text: [Uint8Array, 2 * WINDOW],
    labels: [Uint8Array, LABEL_BYTES * STATUSES.length * 2 * BIT.unusual],
    out: [Uint8Array, 2 * WINDOW + VERDICT_BYTES],
  });
  /** All the kernel's memory, so that its addresses are offsets. */
  private readonly memory = Buffer.from(this.arena.out.buffer);
  private readonly pieces: Uint8Array[] = [];
  private window: Span = { start: 0, end: 0 };
  private end = this.arena.out.byteOffset;

  constructor(
    private readonly study: Study,
    private readonly findings: Float64Array,
  ) {}

  /** Writes lines from `query` on until a piece is full, and returns the next query. */
  fill(query: number): number {
    const { rows } = this.study.queries;
    const full = this.arena.out.byteOffset + WINDOW;
    for (; query < rows.length && this.end < full; query++) {
      this.writeCells(rows[query]);
      this.writeVerdict(query * FINDINGS);
    }
    return query;
  }

  take(): Uint8Array[] {
    this.cut();
    return this.pieces.splice(0);
  }

  private cut(): void {
    const { out } = this.arena;
    this.pieces.push(out.slice(0, this.end - out.byteOffset));
    this.end = out.byteOffset;
  }

  private writeCells(row: number): void {
    const { table } = this.study.queries.source;
    const { start, end } = table.rowSpan(row);
    const fits = table.delimiter === ',' && end - start <= WINDOW;
    if (fits && end > this.window.end) this.slideTo(start);
    const from = this.arena.text.byteOffset + 2 * (start - this.window.start);
    const copied = fits
      ? this.arena.kernels.copyNumbers(this.end, from, end - start, table.columns.length)
      : 0;
    if (copied > 0) this.end = copied;
    else this.writeText(csvRow(table, row));
  }

  private slideTo(start: number): void {
    this.window = { start, end: start + WINDOW };
    const visible = this.study.queries.source.table.text.slice(start, start + WINDOW);
    this.memory.write(visible, this.arena.text.byteOffset, 'utf16le');
  }

  private writeText(text: string): void {
    if (3 * text.length <= WINDOW) this.end += this.memory.write(text, this.end);
    else {
      this.cut();
      this.pieces.push(Buffer.from(text));
    }
  }

  private writeVerdict(at: number): void {
    const { findings, memory } = this;
    const { kernels, labels } = this.arena;
    const status = findings[at + AT.status] | 0;
    const bits = findings[at + AT.flags] | 0;
    const label = labels.byteOffset + LABEL_BYTES * (bits * STATUSES.length + status);
    if (memory[label] === 0) memory[label] = memory.write(labelOf(status, bits), label + 1);
    this.end = kernels.writeLabel(this.end, label);
    if (status === STATUS.waiting || status >= STATUS.unreadable) return;
    this.end = kernels.writeMeasures(
      this.end,
      findings[at + AT.distance],
      findings[at + AT.offSubspace],
      findings[at + AT.percentile],
      this.study.known.rows[findings[at + AT.nearest]] + 1,
      findings[at + AT.nearestDistance],
    );
  }
}

/** The cells up to the first distance or, without a regime, all of them. */
function labelOf(status: number, bits: number): string {
  const regime = regimeOf(status);
  if (regime === null) return `${','.repeat(COLUMNS.length)}\n`;
  return ['', regime, flagsOf(bits).join(' '), (bits & BIT.unusual) !== 0, ''].join();
}

export function annotatedCsv(study: Study, verdicts: Verdicts): string {
  return annotatedHeader(study) + Buffer.concat([...annotatedRows(study, verdicts)]).toString();
}
