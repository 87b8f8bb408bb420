// What a column's name says about it.
import { listed } from '../../core/format.js';
import { Refusal } from '../../core/refusal.js';
import type { Source, Table } from '../../data/table.js';

const ID = /^(#|_?id|id[ _](no\.?|number)|obs\.?|index|idx|row_?names?|uuid|unnamed: ?\d+)$|[ _.-]id$/i;
const CAMEL_CASE_ID = /[a-z]I[Dd]$/;
const OWN_OUTPUT = /^(.+)_(predicted|lower|upper)$/i;

/** Names match whatever their case and spacing. */
export function nameKey(name: string): string {
  const key = name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ');
  return /^[ -~]*$/.test(key) ? key : key.normalize();
}

const indexes = new WeakMap<Table, Map<string, number>>();

/** The column of that name, or -1. An exact match comes first, so that `t` and `T` can both be columns. */
export function columnIndex(table: Table, name: string): number {
  let index = indexes.get(table);
  if (!index) {
    const columns = table.columns.map(({ name }, column) => [name, column] as const).reverse();
    index = new Map([
      ...columns.map(([name, column]) => [`~${nameKey(name)}`, column] as const),
      ...columns.map(([name, column]) => [`=${name}`, column] as const),
    ]);
    indexes.set(table, index);
  }
  return index.get(`=${name}`) ?? index.get(`~${nameKey(name)}`) ?? -1;
}

export function quotedNames(names: readonly string[], most = 12): string {
  const shown = names.slice(0, most).map((name) => `"${name}"`);
  return listed(names.length > most ? [...shown, `${names.length - most} more`] : shown);
}

/** The columns that a user's name stands for: one, or all the elements of an array. */
export function namedColumns({ name: file, table }: Source, name: string, setting: string): number[] {
  const column = columnIndex(table, name);
  // A row with null in place of an array leaves an empty column of the array's own name.
  if (column >= 0 && table.columns[column].kind !== 'empty') return [column];
  const elements = table.columns.flatMap(({ group }, index) =>
    group && nameKey(group) === nameKey(name) ? [index] : [],
  );
  if (elements.length > 0 || column >= 0) return elements.length > 0 ? elements : [column];
  const names = [...new Set(table.columns.map((column) => column.group ?? column.name))];
  throw new Refusal(
    `No column is named "${name}" (given as ${setting}). The columns are ${quotedNames(names)}.`,
    { file },
  );
}

/** A list on the command line is cut at commas, even those within a name such as "Flow (l/s, dry)". */
export function rejoined(table: Table, names: readonly string[]): readonly string[] {
  const unknown = new Set(names.filter((name) => columnIndex(table, name) < 0).map(nameKey));
  if (unknown.size === 0) return names;
  const given = new Set(names.map(nameKey));
  const partsOf = (name: string): string[] => name.split(',').map(nameKey);
  const whole = table.columns
    .map(({ name }) => name)
    .filter(
      (name) =>
        partsOf(name).every((part) => given.has(part)) && partsOf(name).some((part) => unknown.has(part)),
    );
  const parts = new Set(whole.flatMap(partsOf));
  return [...whole, ...names.filter((name) => !parts.has(nameKey(name)))];
}

export function isId(table: Table, column: number): boolean {
  const { name } = table.columns[column];
  return name === '' ? column === 0 : ID.test(name) || CAMEL_CASE_ID.test(name);
}

/** Whether Polate wrote the column: `yield_predicted`, and the `yield_lower` and `yield_upper` of a `yield`. */
export function isOwnOutput(table: Table, column: number): boolean {
  const [, target] = OWN_OUTPUT.exec(table.columns[column].name) ?? [];
  return target !== undefined && columnIndex(table, target) >= 0;
}

/** Whether the name alone says that this is the target. `last` is the last column that could be. */
export function isNamedTarget(table: Table, column: number, last: number): boolean {
  const key = nameKey(table.columns[column].name);
  return (
    /^(target|label|class)$/.test(key) || (key === 'y' && column === last && columnIndex(table, 'x') < 0)
  );
}
