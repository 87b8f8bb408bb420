import { readTable } from '../../src/data/read.ts';

/** A table as `{name: [values]}`, with levels for text and null for blanks. */
export function contents(table) {
  const decode = ({ kind, levels }, value) =>
    Number.isNaN(value) ? null : kind === 'text' ? levels[value] : value;
  return Object.fromEntries(
    table.columns.map((column) => [column.name, Array.from(column.values, (value) => decode(column, value))]),
  );
}

export const read = (text, name) => contents(readTable(text, name));
export const textAt = ({ text }, { start, end }) => text.slice(start, end);
export const days = (iso) => Date.parse(iso) / 86_400_000;

/** Everything that a table says, as plain data. */
export function snapshot(table) {
  const { columns, problems, headerSpan, rowCount } = table;
  const rows = Array.from({ length: rowCount }, (_, row) => ({
    span: table.rowSpan(row),
    cells: columns.map((_, column) => [table.cellText(row, column), table.cellSpan(row, column)]),
  }));
  return { columns, problems, headerSpan, rows };
}

/** The result of some work, or the message with which it is refused. Any other error fails the test. */
export function outcome(work) {
  try {
    return work();
  } catch (error) {
    if (error.name !== 'Refusal') throw error;
    return error.message;
  }
}
