// Between a study's queries and places in their file.
import { bisectLeft, bisector } from 'd3-array';
import type { PredictedQuery } from '../analysis/fits/results.js';
import type { Rows } from '../analysis/study/study.js';
import type { Span } from '../data/table.js';
import type { Snapshot } from './snapshot.js';

export function spanOf({ source, rows }: Rows, index: number): Span {
  return source.table.rowSpan(rows[index]);
}

/** The index of a table row among one side's rows. */
export function indexOfRow({ rows }: Rows, row: number | undefined): number | undefined {
  if (row === undefined) return undefined;
  const index = bisectLeft(rows, row);
  return rows[index] === row ? index : undefined;
}

/** The indices of the rows that start within a span. */
export function indicesWithin({ source, rows }: Rows, { start, end }: Span): number[] {
  const starts = bisector((row: number) => source.table.rowSpan(row).start);
  const first = starts.left(rows, start);
  return Array.from({ length: starts.right(rows, end) - first }, (_, index) => first + index);
}

export function predictionAt({ forecast }: Snapshot, query: number): PredictedQuery | undefined {
  return forecast?.predictions instanceof Error ? undefined : forecast?.predictions?.queries[query];
}
