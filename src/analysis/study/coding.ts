// Turns table columns into points.
import { createPoints, type Points } from '../../core/points.js';
import { levelKey } from '../../data/columns.js';
import { LIMITS, checkLimit, pastLimit } from '../../data/limits.js';
import type { Column } from '../../data/table.js';
import { cellRounding } from './rounding.js';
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

export function dimsOf(features: readonly Feature[]): number {
  return features.reduce((dims, feature) => dims + widthOf(feature), 0);
}

function copyInto(to: Float64Array, dim: number, dims: number, values: Float64Array, rows: Int32Array): void {
  for (let index = 0; index < rows.length; index++) to[index * dims + dim] = values[rows[index]];
}

/** The values of some rows; NaN without a column of numbers or dates. */
export function valuesAt(column: Column | undefined, rows: Int32Array): Float64Array {
  const values = new Float64Array(rows.length);
  if (!column || column.kind === 'text') return values.fill(NaN);
  copyInto(values, 0, 1, column.values, rows);
  return values;
}

export function codePoints(
  features: readonly Feature[],
  columns: readonly (Column | undefined)[],
  rows: Int32Array,
): Points {
  const points = createPoints(rows.length, dimsOf(features));
  const { dims, values } = points;
  features.forEach((feature, index) => {
    const column = columns[index];
    if (column && feature.kind !== 'category')
      return copyInto(values, feature.dim, dims, column.values, rows);
    const known = new Map(feature.levels.map((level, slot) => [levelKey(level), slot]));
    const slots = column?.levels.map((level) => known.get(levelKey(level)) ?? -1) ?? [];
    rows.forEach((row, point) => {
      const [level, first] = [column?.values[row] ?? NaN, point * dims + feature.dim];
      if (Number.isNaN(level)) values.fill(NaN, first, first + widthOf(feature));
      else if (slots[level] >= 0) values[first + slots[level]] = 1;
    });
  });
  return points;
}

function isConstant({ count, dims, values }: Points, dim: number): boolean {
  for (let point = 1; point < count; point++) if (values[point * dims + dim] !== values[dim]) return false;
  return true;
}

/** The rounding of each query cell. Where the known rows never vary, any other value is off their flat. */
export function queryRounding(
  features: readonly Feature[],
  columns: readonly (Column | undefined)[],
  rows: Int32Array,
  known: Points,
): Float64Array {
  const { dims, values } = createPoints(rows.length, known.dims);
  features.forEach(({ kind, dim }, index) => {
    const places = columns[index]?.places;
    if (!places || kind !== 'number' || isConstant(known, dim)) return;
    for (let point = 0; point < rows.length; point++)
      values[point * dims + dim] = cellRounding(places[rows[point]]);
  });
  return values;
}
