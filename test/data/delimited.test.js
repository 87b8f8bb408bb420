import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readTable } from '../../src/data/read.ts';
import { days, read, textAt } from './helpers.js';

const CLEAN = { x: [1.5, 2.5, 3], y: [10, 20.25, null] };

describe('one table, as people save it', () => {
  test.each([
    ['commas', 'x,y\n1.5,10\n2.5,20.25\n3,\n'],
    ['no last line break', 'x,y\n1.5,10\n2.5,20.25\n3,'],
    ['Windows line breaks and a BOM', '\uFEFFx,y\r\n1.5,10\r\n2.5,20.25\r\n3,\r\n'],
    ['old Mac line breaks', 'x,y\r1.5,10\r2.5,20.25\r3,\r'],
    ['tabs', 'x\ty\n1.5\t10\n2.5\t20.25\n3\t\n'],
    ['pipes', 'x|y\n1.5|10\n2.5|20.25\n3|\n'],
    ['semicolons and decimal commas', 'x;y\n1,5;10\n2,5;20,25\n3;\n'],
    ['tabs and decimal commas', 'x\ty\n1,5\t10\n2,5\t20,25\n3\t\n'],
    ['quoted decimal commas', 'x,y\n"1,5",10\n"2,5","20,25"\n3,\n'],
    ["Excel's sep line", 'sep=;\nx;y\n1.5;10\n2.5;20.25\n3;\n'],
    ['aligned columns', '  x      y\n 1.5  10\n 2.5  20.25\n 3    NA\n'],
    ['spaces after commas', 'x, y\n1.5, 10\n2.5, 20.25\n3, \n'],
    ['everything quoted', '"x","y"\n"1.5","10"\n"2.5","20.25"\n"3",""\n'],
    ['a title', 'Kiln run 4\n\nx,y\n1.5,10\n2.5,20.25\n3,\n'],
    ['a title with a comma', 'Kiln run 4, March\nx,y\n1.5,10\n2.5,20.25\n3,\n'],
    ["a spreadsheet's padded title", 'Kiln run,\n,\nx,y\n1.5,10\n2.5,20.25\n3,\n'],
    ['notes above', 'Operator,Kim\nExported,2024-01-05\n\nx,y\n1.5,10\n2.5,20.25\n3,\n'],
    ['comments', '# run 4, 5\nx,y\n1.5,10\n#9,9\n2.5,20.25\n// end\n3,\n'],
    ['a header in a comment', '# x y\n1.5 10\n2.5 20.25\n3 nan\n'],
    [
      'prose above aligned columns',
      'Two words\nFrom a study of 3 kilns\nData:  x  y\n1.5 10\n2.5 20.25\n3 nan\n',
    ],
    ['a row of units', 'x,y\nmm,kg\n1.5,10\n2.5,20.25\n3,\n'],
    ['empty rows', '\n\nx,y\n\n1.5,10\n,\n2.5,20.25\n  \n3,\n\n'],
    ['delimiters after the last cell', 'x,y\n1.5,10,\n2.5,20.25,\n3,,\n'],
    ['a total', 'x,y\n1.5,10\n2.5,20.25\n3,\nTotal,30.25\n'],
    ['a note below', 'x,y\n1.5,10\n2.5,20.25\n3,\n\nSource: the lab\n'],
    ['a code fence', '```csv\nx,y\n1.5,10\n2.5,20.25\n3,\n```\n'],
  ])('%s', (_, text) => {
    const table = readTable(text);
    expect(read(text)).toEqual(CLEAN);
    expect(table.problems).toEqual([]);
    expect(textAt(table, table.cellSpan(1, 1))).toMatch(/^"?20[.,]25"?$/);
    expect(table.rowAt(table.cellSpan(1, 1).start)).toBe(1);
    expect(table.rowAt(table.headerSpan.start)).toBeUndefined();
  });

  test.each(['NA', 'n/a', 'NaN', 'null', 'None', '?', '-', '#N/A', '#DIV/0!', '.'])(
    '%s is missing',
    (blank) => {
      expect(read(`x,y\n${blank},1\n2,3\n4,${blank}\n`)).toEqual({ x: [null, 2, 4], y: [1, 3, null] });
    },
  );
});

describe('headers', () => {
  test.each([
    ['none', '1,2\n3,4\n', { 1: [1, 3], 2: [2, 4] }],
    ['none, with a query first', '1\n3,4\n5,6\n', { 1: [1, 3, 5], 2: [null, 4, 6] }],
    ['none, with text', 'a,1\nb,2\n', { 1: ['a', 'b'], 2: [1, 2] }],
    ['wavelengths', 'fat,850,852\n1,0.5,0.6\n2,0.7,0.8\n', { fat: [1, 2], 850: [0.5, 0.7], 852: [0.6, 0.8] }],
    ["pandas' numbers", '0,1\n0.5,0.6\n0.7,0.8\n', { 0: [0.5, 0.7], 1: [0.6, 0.8] }],
    ["R's row names", '"a" "b"\n"1" 5 6\n"2" 7 8\n', { '': [1, 2], a: [5, 7], b: [6, 8] }],
    ['over text alone', 'name,city\nAl,Rome\nBo,Oslo\n', { name: ['Al', 'Bo'], city: ['Rome', 'Oslo'] }],
    ['over one column of decimal commas', 'x\n1,5\n2,25\n', { x: [1.5, 2.25] }],
    ['over one column of times', 'at\n2024-01-01 12:00\n', { at: [days('2024-01-01T12:00Z')] }],
    [
      'over rows that are mostly short',
      'x,y\n1,2\n3,4\n5\n6\n7\n8\n',
      { x: [1, 3, 5, 6, 7, 8], y: [2, 4, null, null, null, null] },
    ],
    ['years', 'land,2019,2020\nA,1.5,2\nB,3,4\n', { land: ['A', 'B'], 2019: [1.5, 3], 2020: [2, 4] }],
    [
      'none, over other years',
      '2019,2020\n1990,1995\n2001,2003\n',
      { 1: [2019, 1990, 2001], 2: [2020, 1995, 2003] },
    ],
    ['a Markdown table', '| x |\n|---|\n| 1 |\n| 2 |\n', { '': [null, null], x: [1, 2] }],
    ['alone', 'x,y\n', { x: [], y: [] }],
  ])('%s', (_, text, expected) => expect(read(text)).toEqual(expected));

  test('a bad first row does not pass for the header', () => {
    const { columns } = readTable('name,x\nfoo,abc\nbar,1\nbaz,2\n');
    expect(columns.map(({ name }) => name)).toEqual(['name', 'x']);
    expect(columns[1].unreadable).toEqual([0]);
  });

  test('too few names are refused, with the line', () => {
    expect(() => readTable('# note\na,b\n5,2,3\n4,5,6\n', 'f.csv')).toThrow(
      expect.objectContaining({
        message: expect.stringContaining('2 names, but the rows have 3'),
        place: { file: 'f.csv', line: 2 },
      }),
    );
  });

  test('a repeated label is no total', () => {
    expect(read('stat,v\nmean,1\nmax,2\nmean,3\n').v).toEqual([1, 2, 3]);
  });
});

describe('vectors', () => {
  const glove =
    'the 0.1 0.2 0.3\n, 0.4 0.5 0.6\n" 0.7 0.8 0.9\n# 1.1 1.2 1.3\n1990 1.4 1.5 1.6\nof 1.7 1.8 1.9\n';
  test.each([
    ['GloVe', glove],
    ['word2vec', `6 3\n${glove.replaceAll('\n', ' \n')}`],
  ])('%s', (_, text) => {
    const table = readTable(text);
    expect(Array.from({ length: table.rowCount }, (_, row) => table.cellText(row, 0))).toEqual([
      'the',
      ',',
      '"',
      '#',
      '1990',
      'of',
    ]);
    expect(table.columns.map(({ group }) => group)).toEqual([undefined, 'vector', 'vector', 'vector']);
    expect([...table.columns[3].values]).toEqual([0.3, 0.6, 0.9, 1.3, 1.6, 1.9]);
  });
});

test('a short vector is a problem, and costs no other row', () => {
  const table = readTable('cat 1 0.5 2\ndog 1 2\n1990 -1 2 0.5\nEmu 4 1 1\n');
  expect(table).toMatchObject({ rowCount: 4, problems: [{ row: 1 }] });
});

describe('bad rows', () => {
  test.each([
    ['short-row', '3', '3'],
    ['long-row', '3,4,5,6', '6'],
    ['open-quote', '3,"4,5', '"4,5'],
  ])('%s is placed, and spares the rows below', (code, row, place) => {
    const table = readTable(`a,b,c\n1,2,3\n${row}\n7,8,"9"\n10,11,12\n`);
    expect(table.problems).toMatchObject([{ code, row: 1 }]);
    expect(textAt(table, table.problems[0].span)).toBe(place);
    expect(table.lineAt(table.problems[0].span.start)).toBe(3);
    expect([...table.columns[2].values.slice(2)]).toEqual([9, 12]);
  });
});

test('quoted cells may follow a space', () => {
  expect(read('n, name\n1, "Doe, J"\n2, "Roe, R"\n').name).toEqual(['Doe, J', 'Roe, R']);
});

test('any cells that a CSV writer writes come back, each at its place', () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab1 ,;\t"\n.é😀') }).map((text) => `w${text}w`);
  const row = fc.tuple(fc.integer(), word, fc.double({ noNaN: true, noDefaultInfinity: true }), word);
  const options = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n'),
    quotes: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 3 }), options, (rows, config) => {
      const table = readTable(Papa.unparse([['n', 's', 'x', 't'], ...rows], config));
      expect(table.problems).toEqual([]);
      expect(table.rowCount).toBe(rows.length);
      rows.forEach((cells, row) =>
        cells.forEach((cell, column) => {
          expect(table.cellText(row, column)).toBe(String(cell));
          expect([String(cell), `"${String(cell).replaceAll('"', '""')}"`]).toContain(
            textAt(table, table.cellSpan(row, column)),
          );
          if (typeof cell === 'number') expect(table.columns[column].values[row]).toBe(cell + 0);
        }),
      );
    }),
  );
});

test('a table longer and wider than the scanner takes at once', () => {
  for (const [count, width] of [
    [30_000, 2],
    [70, 3_000],
  ]) {
    const rows = Array.from({ length: count }, (_, row) =>
      Array.from({ length: width }, (_, column) => row + column / 8 + 0.5),
    );
    const table = readTable(rows.join('\n'));
    for (const column of [0, width - 1])
      expect([...table.columns[column].values]).toEqual(rows.map((row) => row[column]));
    expect(textAt(table, table.rowSpan(count - 2))).toBe(rows.at(-2).join());
  }
});
