// Reads a table as labelled vectors, and finds rows in it.
import { bisectLeft, mode } from 'd3-array';
import { counted, listed } from '../../core/format.js';
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../data/table.js';
import { findStudy } from '../study/find.js';
import { nameKey, quotedNames } from '../study/names.js';
import type { Study } from '../study/study.js';
import { isSeries, labelColumn, vectorColumns, type VectorOptions } from './columns.js';
import { findUnmeasurable } from './measurable.js';
import { namedRow, rowText, shortLabel, type LabelledVectors } from './naming.js';
import type { NamedRow, PathEnd } from './results.js';

const MOST_LISTED = 5;

/** Every row of a table as a vector. */
export class Vectors {
  /** Every usable row is known, and there are no queries. */
  readonly study: Study;
  readonly labelled: LabelledVectors;
  private readonly labelColumn?: number;

  constructor(
    private readonly source: Source,
    options: VectorOptions = {},
  ) {
    const { table } = source;
    this.labelColumn = labelColumn(source, options);
    const chosen = vectorColumns(source, options, this.labelColumn);
    if (isSeries(table, chosen)) this.refuseRagged(chosen);

    const columns = chosen.map((column) => table.columns[column].name);
    // Without its levels, a train/test column does not set rows aside as queries.
    const whole = { ...table, columns: table.columns.map((column) => ({ ...column, levels: [] })) };
    const { components, decimal, tolerance } = options;
    const stated = { target: null, features: columns, components, decimal, tolerance };
    this.study = findStudy({ ...source, table: whole }, undefined, stated);
    const [problem] = this.study.problems;
    if (problem?.row !== undefined) throw this.refusalAt(problem.row, `cannot be read. ${problem.message}`);
    if (problem)
      throw new Refusal(problem.message, { file: source.name, line: table.lineAt(problem.span.start) });

    const { points, rows } = this.study.known;
    const stray = findUnmeasurable(points);
    if (stray) throw this.refusalAt(rows[stray.point], stray.predicate);
    const labels = this.labelColumn === undefined ? [] : Array.from(rows, (row) => this.labelOf(row));
    this.labelled = { points, rows, labels, columns, summary: this.summary(chosen) };
  }

  /** The index of the point that an end stands for. */
  find(end: PathEnd): number {
    const { rows } = this.labelled;
    if (typeof end === 'string' && !/^\s*\d+\s*$/.test(end)) return this.findLabel(end);
    const row = Number(end) - 1;
    const point = bisectLeft(rows, row);
    if (rows[point] === row) return point;
    const leftOut = this.study.known.leftOut.find((left) => left.row === row);
    if (leftOut) throw this.refusalAt(row, `is not a whole vector: ${leftOut.reason}`);
    const asLabel = this.labelled.labels.includes(String(end)) ? ` For the label, write label:${end}.` : '';
    throw this.refusal(
      `There is no row ${end}: rows count from 1 to ${this.source.table.rowCount}.${asLabel}`,
    );
  }

  /** The first rows whose label holds `text`, those that start with it first. */
  search(text: string, most: number): NamedRow[] {
    const wanted = text.toLowerCase();
    const starting: number[] = [];
    const holding: number[] = [];
    for (const [point, label] of this.labelled.labels.entries()) {
      const at = label.toLowerCase().indexOf(wanted);
      if (at >= 0) (at === 0 ? starting : holding).push(point);
      if (starting.length === most) break;
    }
    return [...starting, ...holding].slice(0, most).map((point) => namedRow(this.labelled, point));
  }

  private findLabel(end: string): number {
    const { labels, rows } = this.labelled;
    const wanted = labels.includes(end) ? end : end.replace(/^label:/, '');
    const matching = (test: (label: string) => boolean): number[] =>
      [...labels.keys()].filter((point) => test(labels[point]));
    const exact = matching((label) => label === wanted);
    const found = exact.length > 0 ? exact : matching((label) => nameKey(label) === nameKey(wanted));
    if (found.length === 1) return found[0];

    const quoted = `"${shortLabel(wanted)}"`;
    if (found.length > 1) {
      const which = someOf(found.map((point) => rows[point]));
      throw this.refusal(`${quoted} is the label of rows ${which}. Give a row number.`);
    }
    if (labels.length === 0)
      throw this.refusal(`No row is labelled ${quoted}: no column holds labels. Give a row number.`);
    const near = this.search(wanted.slice(0, 3), MOST_LISTED).map(({ label }) => label ?? '');
    throw this.refusal(
      `No row is labelled ${quoted}.${near.length > 0 ? ` Similar: ${quotedNames(near)}.` : ''}`,
    );
  }

  private refuseRagged(chosen: readonly number[]): void {
    const { rowCount, columns } = this.source.table;
    const lengths = new Int32Array(rowCount).fill(chosen.length);
    for (const column of chosen) for (const row of columns[column].blanks) lengths[row]--;
    const present = lengths.filter((length) => length > 0);
    const usual = mode(present);
    const odd = lengths.findIndex((length) => length > 0 && length !== usual);
    if (odd >= 0)
      throw this.refusalAt(odd, `has ${counted(lengths[odd], 'value')}, but most rows have ${usual}.`);
  }

  private summary(chosen: readonly number[]): LabelledVectors['summary'] {
    const { table } = this.source;
    const { points, leftOut } = this.study.known;
    const names = chosen.map((column) => table.columns[column].name);
    const from =
      table.columns[chosen[0]].group ??
      (names.length > MOST_LISTED ? `${names[0]} to ${names[names.length - 1]}` : names.join(', '));
    const label =
      this.labelColumn === undefined ? '' : `, labelled by ${table.columns[this.labelColumn].name}`;
    const size = `${counted(points.count, 'vector')} of ${counted(points.dims, 'dimension')}`;
    const lacking = `${leftOut.length > 1 ? 'rows' : 'row'} ${someOf(leftOut.map(({ row }) => row))}`;
    return {
      rows: points.count,
      dims: points.dims,
      text: table.hasHeader || table.format !== 'delimited' ? `${size} (${from})${label}` : size,
      notes: leftOut.length > 0 ? [`Left out for lack of a value: ${lacking}.`] : [],
    };
  }

  private labelOf(row: number): string {
    return this.labelColumn === undefined ? '' : this.source.table.cellText(row, this.labelColumn);
  }

  private refusal(message: string, line?: number): Refusal {
    return new Refusal(message, { file: this.source.name, line });
  }

  /** `predicate` completes a sentence about the row. */
  private refusalAt(row: number, predicate: string): Refusal {
    const { table } = this.source;
    const subject = rowText({ row: row + 1, label: shortLabel(this.labelOf(row)) || null });
    return this.refusal(`R${subject.slice(1)} ${predicate}`, table.lineAt(table.rowSpan(row).start));
  }
}

/** "3, 7 and 9", or "3, 7, 9, 12, 15 and 40 more", of rows that count from 0. */
function someOf(rows: readonly number[]): string {
  const shown = rows.slice(0, MOST_LISTED).map((row) => String(row + 1));
  return listed(rows.length > MOST_LISTED ? [...shown, `${rows.length - MOST_LISTED} more`] : shown);
}
