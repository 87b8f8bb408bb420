import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { csvRow, toCsv } from '../../src/data/csv-writer.ts';
import { applyEdits, cellEdits, columnEdits } from '../../src/data/edits.ts';
import { readTable } from '../../src/data/read.ts';
import { days, read } from './helpers.js';
import { JSON_SHAPES } from './shapes.js';

const setCell = (text, row, column, value) =>
  applyEdits(text, cellEdits(readTable(text), row, [{ column, value }]));
const fill = (text, value) =>
  applyEdits(
    text,
    columnEdits(readTable(text), [
      { name: 'y_predicted', values: new Map([[2, value]]), like: 1 },
      { name: 'y_lower', values: new Map([[2, null]]), like: 1 },
    ]),
  );

describe.each([
  ['CSV', 'x,y\n1.5,10\n2.5,20.25\n3,\n'],
  ['CSV with a short last row', 'x,y\r\n1.5,10\r\n2.5,20.25\r\n3'],
  ['CSV with delimiters to spare', 'x,y\n1.5,10,\n2.5,20.25,\n3,,\n'],
  ['decimal commas', 'x;y\n1,5;10\n2,5;20,25\n3;\n'],
  ['aligned columns', 'x   y\n1.5 10\n2.5 20.25 \n3\n'],
  ...JSON_SHAPES,
])('%s', (_, text) => {
  test('sets a cell, present or not', () => {
    expect(read(setCell(setCell(text, 0, 0, -7.125), 2, 1, 0.5))).toEqual({
      x: [-7.125, 2.5, 3],
      y: [10, 20.25, 0.5],
    });
  });

  test('adds columns once, and then fills them again', () => {
    const once = fill(text, 31.23456);
    const expected = (value) => ({
      ...read(text),
      y_predicted: [null, null, value],
      y_lower: [null, null, null],
    });
    expect(read(once)).toEqual(expected(31.23));
    expect(readTable(once).problems).toEqual([]);
    expect(read(fill(once, -0.0123456))).toEqual(expected(-0.01235));
  });
});

test("cells keep their column's style", () => {
  expect(setCell('a;b\n1,5;2\n2,5;3\n', 1, 1, 3.25)).toBe('a;b\n1,5;2\n2,5;3,25\n');
  expect(setCell('a,b\n$5,2%\n$6,3%\n', 1, 0, -7.5)).toBe('a,b\n$5,2%\n-$7.5,3%\n');
  expect(setCell('a,b\n$5,2%\n$6,3%\n', 0, 1, 4)).toBe('a,b\n$5,4%\n$6,3%\n');
  expect(setCell('d,b\n12/31/2023,1\n', 0, 0, days('2024-03-05'))).toBe('d,b\n03/05/2024,1\n');
  expect(setCell('a,b\nx,1\n', 0, 0, 'Doe, "J"')).toBe('a,b\n"Doe, ""J""",1\n');
  expect(setCell('[\n  {\n    "a": 1,\n    "b": 2\n  },\n  {\n    "a": 3\n  }\n]', 1, 1, 4)).toContain(
    '    "a": 3,\n    "b": 4\n  }',
  );
});

test.each(['1.5,10\n2.5,20.25\n3,\n', '[[1.5,10],[2.5,20.25],[3,null]]'])(
  'a table without a header gains one with its new columns',
  (text) => {
    expect(read(fill(text, 5))).toMatchObject({ 1: [1.5, 2.5, 3], y_predicted: [null, null, 5] });
  },
);

describe('exported CSV', () => {
  test('keeps formulas as text, and numbers as numbers', () => {
    const cells = [
      '=1+1',
      '+cmd|x',
      '-2+3',
      '@SUM(A1)',
      '\t=1',
      '=a\nb',
      '-2.5e-3',
      '-1,5',
      -4,
      NaN,
      null,
      'a,"b"',
    ];
    expect(Papa.parse(toCsv(['=name'], [cells]).trimEnd(), { delimiter: ',' }).data).toEqual([
      ["'=name"],
      ["'=1+1", "'+cmd|x", "'-2+3", "'@SUM(A1)", "'\t=1", "'=a\nb", '-2.5e-3', '-1,5', '-4', '', '', 'a,"b"'],
    ]);
  });

  test('a cell reference is no number', () => expect(toCsv(['-e1'], [])).toBe('"\'-e1"\n'));

  test("echoes a table's rows with every cell", () => {
    const table = readTable('a,b\n-1e-3,2024-01-05\n5\n-1+2,=A1\n7,8,\n');
    const write = (row) => csvRow(table, row);
    expect([0, 1, 2, 3].map(write)).toEqual(['-1e-3,2024-01-05', '5,', '"\'-1+2","\'=A1"', '7,8']);
  });
});
