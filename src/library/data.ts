import { refuseProblems, findStudy } from '../analysis/study/find.js';
import type { Study, StudyOptions } from '../analysis/study/study.js';
import { sourceFrom } from '../data/read.js';
import type { Source } from '../data/table.js';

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

/** Data goes through the reader that files do, so that both always give the same study. */
export function sourceOf(data: Data, name: string): Source {
  if (isSource(data)) return data;
  const items = ArrayBuffer.isView(data) || Array.isArray(data) ? Array.from(data as ArrayLike<unknown>) : [];
  const isValue = (item: unknown): boolean =>
    typeof item !== 'object' || item === null || item instanceof Date;
  const table = items.length > 0 && items.every(isValue) ? items.map((item) => ({ 1: item ?? null })) : data;
  const text = JSON.stringify(table, (_, value: unknown) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
    // JSON would write these as null, which means missing.
    return value === Infinity || value === -Infinity ? String(value) : value;
  });
  return { ...sourceFrom(`${name}.json`, text), name };
}

/** Throws a `Refusal` at bad input. */
export function studyOf(known: Data, queries: Data | undefined, options: StudyOptions): Study {
  const study = findStudy(sourceOf(known, 'known'), queries && sourceOf(queries, 'queries'), options);
  refuseProblems(study);
  return study;
}
