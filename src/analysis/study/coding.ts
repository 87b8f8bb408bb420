// Turns table columns into points.
import { createPoints, type Points } from '../../core/points.js';
import { levelKey } from '../../data/columns.js';
import { LIMITS, checkLimit, pastLimit } from '../../data/limits.js';
import type { Column } from '../../data/table.js';
import { packNumbers } from './pack.js';
import type { Feature } from './study.js';

export function widthOf({ kind, levels }: Feature): number {
  return kind === 'category' ? levels.length : 1;
}

/** Lays out the dimensions. Levels are sorted, so that the order of rows does not matter. */
export function defineFeatures(columns: readonly Column[], rows: Int32Array, file: string): Feature[] {
  let dims = 0;
  const features = columns.map(({ name, kind, values, levels: all }): Feature => {
    const seen = new Uint8Array(all.length);
    if (kind === 'text') for (const row of rows) seen[values[row]] = 1;
    const levels = all.filter((_, level) => seen[level]).sort();
    if (levels.length > LIMITS.levels.most) {
      throw pastLimit('levels', { file }, `"${name}" has ${levels.length}: ignore that column.`);
    }
    const feature = {
      name,
      kind: kind === 'text' ? 'category' : kind === 'date' ? 'date' : 'number',
      dim: dims,
      levels,
    } as const;
    dims += widthOf(feature);
    return feature;
  });
  checkLimit('columns', dims, { file });
  checkLimit('cells', dims * rows.length, { file });
  return features;
}

function dimsOf(features: readonly Feature[]): number {
  return features.reduce((dims, feature) => dims + widthOf(feature), 0);
}

/** The values of some rows; NaN without a column of numbers or dates. */
export function valuesAt(column: Column | undefined, rows: Int32Array): Float64Array {
  const values = new Float64Array(rows.length);
  if (!column || column.kind === 'text') return values.fill(NaN);
  packNumbers(new Map([[0, column]]), rows, { count: rows.length, dims: 1, values });
  return values;
}

type Columns = readonly (Column | undefined)[];

/** What a level keeps when another program writes it: M as m, 01 as 1, TRUE as 1. */
function looseKey(level: string): string {
  const key = levelKey(level).toLowerCase();
  return key === 'true' ? '1' : key === 'false' ? '0' : key.replace(/^0+(?=\d+$)/, '');
}

function codeLevels(
  feature: Feature,
  column: Column | undefined,
  rows: Int32Array,
  { dims, values }: Points,
): void {
  const known = new Map(feature.levels.map((level, slot) => [levelKey(level), slot]));
  const alike = new Map<string, number>();
  feature.levels.map(looseKey).forEach((key, slot) => alike.set(key, alike.has(key) ? -1 : slot));
  const slots =
    column?.levels.map((level) => known.get(levelKey(level)) ?? alike.get(looseKey(level)) ?? -1) ?? [];
  for (let point = 0; point < rows.length; point++) {
    const level = column ? column.values[rows[point]] : NaN;
    const first = point * dims + feature.dim;
    if (Number.isNaN(level)) values.fill(NaN, first, first + widthOf(feature));
    else if (slots[level] >= 0) values[first + slots[level]] = 1;
  }
}

/** Points, with their rounding per dimension. */
export function codePoints(
  features: readonly Feature[],
  columns: Columns,
  rows: Int32Array,
  cellRounding?: Float64Array,
): { points: Points; rounding: Float64Array } {
  const points = createPoints(rows.length, dimsOf(features));
  const numbers = new Map<number, Column>();
  features.forEach(
    ({ kind, dim }, index) => columns[index] && kind !== 'category' && numbers.set(dim, columns[index]),
  );
  const rounding = packNumbers(numbers, rows, points, cellRounding);
  features.forEach(
    (feature, index) => numbers.has(feature.dim) || codeLevels(feature, columns[index], rows, points),
  );
  return { points, rounding };
}

function isConstant({ count, dims, values }: Points, dim: number): boolean {
  for (let point = 1; point < count; point++) if (values[point * dims + dim] !== values[dim]) return false;
  return true;
}

/** Points, with their rounding per cell. Where the known rows never vary, any other value is off their flat. */
export function codeQueries(
  features: readonly Feature[],
  columns: Columns,
  rows: Int32Array,
  known: Points,
): { points: Points; rounding: Float64Array } {
  const { dims, values: rounding } = createPoints(rows.length, known.dims);
  const { points } = codePoints(features, columns, rows, rounding);
  for (const { kind, dim } of features) {
    if (kind !== 'number' || !isConstant(known, dim)) continue;
    for (let at = dim; at < rounding.length; at += dims) rounding[at] = 0;
  }
  return { points, rounding };
}
