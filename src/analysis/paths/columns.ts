// Which columns of a table make up its vectors, and which one names them.
import { greatest, group } from 'd3-array';
import { Refusal } from '../../core/refusal.js';
import type { Source, Table } from '../../data/table.js';
import { isId, isNamedTarget, isOwnOutput, namedColumns } from '../study/names.js';
import type { StudyOptions } from '../study/study.js';

export interface VectorOptions extends StudyOptions {
  /** The column that names the rows. */
  readonly label?: string;
}

const LABEL_NAME = /^(label|word|token|name|title|text)$/i;

/** Undefined when nothing names the rows. */
export function labelColumn(source: Source, { label }: VectorOptions): number | undefined {
  if (label !== undefined) return namedColumns(source, label, 'the label')[0];
  const { table } = source;
  const texts = [...table.columns.keys()].filter((column) => table.columns[column].kind === 'text');
  const named = [...table.columns.keys()].filter((column) => LABEL_NAME.test(table.columns[column].name));
  const telling = (column: number): number => table.columns[column].levels.length;
  return greatest(named, telling) ?? greatest(texts, telling);
}

/** Whether the columns are numbered parts of one vector, such as z1, z2, z3, rather than separate quantities. */
export function isSeries({ columns }: Table, chosen: readonly number[]): boolean {
  const stems = chosen.map((column) => columns[column].group ?? columns[column].name.replace(/\d+$/, ''));
  return new Set(stems).size === 1;
}

export function vectorColumns(source: Source, options: VectorOptions, label: number | undefined): number[] {
  const { table, name: file } = source;
  const named = (setting: string, names: readonly (string | null | undefined)[] = []): number[] =>
    names.flatMap((name) => (typeof name === 'string' ? namedColumns(source, name, setting) : []));
  const { target, prediction, ignore = [], categorical = [] } = options;
  const excluded = new Set([
    label,
    ...named('a column to leave out', [target, prediction, ...ignore, ...categorical]),
  ]);
  const isNumber = (column: number): boolean => table.columns[column].kind === 'number';

  const stated = named('a feature', options.features);
  const numbers = (stated.length > 0 ? stated : [...table.columns.keys()]).filter(
    (column) => isNumber(column) && !excluded.has(column),
  );
  const chosen = stated.length > 0 ? numbers : likeliest(table, numbers, target === undefined);
  if (chosen.length > 0) return chosen;
  throw new Refusal('There are no vectors here: a path needs columns of numbers, or an array field.', {
    file,
  });
}

/** The longest array field, or else the numbers that are neither an id nor a target. */
function likeliest(table: Table, numbers: readonly number[], guessTarget: boolean): number[] {
  const arrays = group(numbers, (column) => table.columns[column].group);
  arrays.delete(undefined);
  const longest = greatest(arrays.values(), (elements) => elements.length);
  if (longest) return longest;

  const measured = numbers.filter((column) => !isId(table, column) && !isOwnOutput(table, column));
  const last = measured[measured.length - 1];
  const ragged = table.problems.some(({ code }) => code === 'short-row');
  const [before] = measured.slice(-2);
  // The last column is a target when it is blank in rows that are otherwise there.
  const hasQueries = (column: number): boolean =>
    column === last &&
    !ragged &&
    !isSeries(table, [before, last]) &&
    table.columns[last].blanks.some((row) => !Number.isNaN(table.columns[before].values[row]));
  return measured.filter(
    (column) => !guessTarget || !(isNamedTarget(table, column, last) || hasQueries(column)),
  );
}
