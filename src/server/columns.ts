import type { Column, Table } from '../data/table.js';

/** With more distinct numbers than this, a column is taken to hold amounts and not codes. */
const MAX_CODES = 20;
const SAMPLES = 3;
const SAMPLED_ROWS = 200;

/** Whether a column holds a few whole numbers, again and again. */
export function couldBeCategory({ kind, values }: Column): boolean {
  if (kind !== 'number') return false;
  const seen = new Set<number>();
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value) || seen.add(value).size > MAX_CODES) return false;
  }
  return seen.size > 1 && seen.size <= values.length / 2;
}

/** "540, 332.5, 198.6 …". */
export function sampleValues(table: Table, column: number): string {
  const cells = Array.from({ length: Math.min(table.rowCount, SAMPLED_ROWS) }, (_, row) =>
    table.cellText(row, column),
  );
  const distinct = [...new Set(cells.map((cell) => cell.trim().slice(0, 24)))].filter(Boolean);
  return distinct.slice(0, SAMPLES).join(', ') + (distinct.length > SAMPLES ? ' …' : '');
}
