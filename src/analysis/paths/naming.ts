import { shortened } from '../../core/format.js';
import type { Points } from '../../core/points.js';
import type { NamedRow, VectorSurvey } from './results.js';

const LONGEST_LABEL = 60;

/** A table's vectors, in a form that a worker can be sent. */
export interface LabelledVectors {
  readonly points: Points;
  /** The table row, from 0, of each point. */
  readonly rows: Int32Array;
  /** One for each point, or none at all. */
  readonly labels: readonly string[];
  readonly columns: readonly string[];
  readonly summary: VectorSurvey['vectors'];
}

export function namedRow({ rows, labels }: LabelledVectors, point: number): NamedRow {
  return { row: rows[point] + 1, label: labels[point] ? shortLabel(labels[point]) : null };
}

/** A label short enough for a sentence or a cell. A label may be a whole embedded document. */
export function shortLabel(label: string): string {
  return shortened(label, LONGEST_LABEL);
}

/** `row 12`, or `row 12 ("king")`. */
export function rowText({ row, label }: NamedRow): string {
  return label === null ? `row ${row}` : `row ${row} ("${label}")`;
}
