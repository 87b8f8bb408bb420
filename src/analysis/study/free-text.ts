// Tells categories from names and notes.
import type { Column } from '../../data/table.js';

export const FREE_TEXT = 'free text';

/** The share of rows that may hold a value seen only once, in a column that is still a category. */
const MOST_SINGLES = 0.05;

/** Judged on the known rows alone, so that no query changes what the features are. */
export function isFreeText({ kind, values, levels }: Column, queries: readonly number[] = []): boolean {
  if (kind !== 'text') return false;
  const counts = new Int32Array(levels.length);
  for (const level of values) if (level >= 0) counts[level]++;
  for (const row of queries) if (values[row] >= 0) counts[values[row]]--;
  const rows = counts.reduce((sum, count) => sum + count, 0);
  const singles = counts.filter((count) => count === 1).length;
  return singles === rows || singles > Math.max(1, MOST_SINGLES * rows);
}
