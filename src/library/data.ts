import { refuseProblems, findStudy } from '../analysis/study/find.js';
import type { Study, StudyOptions } from '../analysis/study/study.js';
import { Refusal } from '../core/refusal.js';
import { sourceFrom } from '../data/read.js';
import type { Source } from '../data/table.js';
import { findingSchema } from '../workspace/config-schema.js';

/** `null`, `undefined` and NaN are missing. */
export type Value = number | string | boolean | Date | null | undefined;

/**
 * A table: records, rows of values (whose columns are named 1, 2, 3), one column of values, columns by name,
 * or what `readFile` and `parse` give.
 */
export type Data = readonly object[] | ArrayLike<Value> | Readonly<Record<string, ArrayLike<Value>>> | Source;

function isSource(data: Data): data is Source {
  return 'table' in data && typeof data.table === 'object' && 'rowSpan' in data.table;
}

/** Digits of a float32 past the seventh are noise, which would pass for a dimension. */
function itemsOf(array: object): unknown[] {
  return array instanceof Float32Array
    ? Array.from(array, (value) => Number(value.toPrecision(7)))
    : Array.from(array as ArrayLike<unknown>);
}

/** Data goes through the reader that files do, so that both always give the same study. */
export function sourceOf(data: Data, name: string): Source {
  if (typeof data !== 'object' || data === null) {
    throw new Refusal('Give an array, an object of columns, or what readFile or parse gives.', {
      file: name,
    });
  }
  if (isSource(data)) return data;
  const items = ArrayBuffer.isView(data) || Array.isArray(data) ? itemsOf(data) : [];
  const isValue = (item: unknown): boolean =>
    typeof item !== 'object' || item === null || item instanceof Date;
  const table = items.length > 0 && items.every(isValue) ? items.map((item) => ({ 1: item ?? null })) : data;
  const text = JSON.stringify(table, (_, value: unknown) => {
    if (ArrayBuffer.isView(value)) return itemsOf(value);
    if (typeof value === 'bigint') return Number(value);
    // JSON would write these as null, which means missing.
    return value === Infinity || value === -Infinity ? String(value) : value;
  });
  return { ...sourceFrom(`${name}.json`, text), name };
}

/** Throws a `Refusal` at bad input. */
export function studyOf(known: Data, queries: Data | undefined, options: StudyOptions): Study {
  const [fault] = findingSchema.safeParse(options).error?.issues ?? [];
  if (fault) throw new Refusal(`The option "${fault.path.join('.')}" cannot take this value.`);
  const study = findStudy(sourceOf(known, 'known'), queries && sourceOf(queries, 'queries'), options);
  refuseProblems(study);
  return study;
}
