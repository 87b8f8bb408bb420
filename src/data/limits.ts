import { Refusal, type Place } from '../core/refusal.js';

/** The most that one file may hold. Each is far above what people bring, and keeps memory bounded. */
export const LIMITS = {
  bytes: { most: 500_000_000, of: 'bytes' },
  jsonBytes: { most: 200_000_000, of: 'characters of JSON (JSON Lines may have more)' },
  configBytes: { most: 1_000_000, of: 'characters in polate.json' },
  line: { most: 2_000_000, of: 'characters in a line' },
  rows: { most: 10_000_000, of: 'rows' },
  columns: { most: 20_000, of: 'columns' },
  cells: { most: 100_000_000, of: 'cells' },
  textCells: { most: 20_000_000, of: 'cells that are not plain numbers' },
  badRows: { most: 1_000_000, of: 'rows of the wrong length' },
  openQuotes: { most: 1_000, of: 'quotes that are never closed' },
  levels: { most: 1_000, of: 'levels in a category' },
  nesting: { most: 32, of: 'levels of nesting' },
} as const;

export function pastLimit(limit: keyof typeof LIMITS, place: Place = {}, advice = ''): Refusal {
  const { most, of } = LIMITS[limit];
  return new Refusal(
    `This is past the limit of ${most.toLocaleString('en-US')} ${of}. ${advice}`.trim(),
    place,
  );
}

export function checkLimit(limit: keyof typeof LIMITS, count: number, place?: Place): void {
  if (count > LIMITS[limit].most) throw pastLimit(limit, place);
}

export function checkSize(rows: number, columns: number): void {
  checkLimit('rows', rows);
  checkLimit('columns', columns);
  checkLimit('cells', rows * columns);
}
