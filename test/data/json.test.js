import { describe, expect, test } from 'vitest';
import { readTable } from '../../src/data/read.ts';
import { read, textAt } from './helpers.js';
import { JSON_SHAPES } from './shapes.js';

test.each(JSON_SHAPES)('%s', (_, text) => {
  const table = readTable(text);
  expect(read(text)).toEqual({ x: [1.5, 2.5, 3], y: [10, 20.25, null] });
  expect(table.problems).toEqual([]);
  expect(textAt(table, table.cellSpan(1, 1))).toMatch(/^"?20.25"?$/);
  expect(table.rowAt(table.cellSpan(1, 1).start)).toBe(1);
  expect([...table.columns[1].places]).toEqual([0, 2, 0]);
});

test('arrays without a header are numbered', () => {
  expect(read('[[1,2],[3,4]]')).toEqual({ 1: [1, 3], 2: [2, 4] });
});

test('nested keys and arrays become columns', () => {
  const text =
    '[{"a":{"b":1,"c":"\\u00e9\\n"},"e":[1,2],"ok":true},{"a":{"b":2,"c":"NaN here"},"e":[3,4],"ok":false}]';
  expect(read(text)).toEqual({
    'a.b': [1, 2],
    'a.c': ['é', 'NaN here'],
    'e[0]': [1, 3],
    'e[1]': [2, 4],
    ok: ['true', 'false'],
  });
  expect(readTable(text).columns.map(({ group }) => group)).toEqual([
    undefined,
    undefined,
    'e',
    'e',
    undefined,
  ]);
});

test('__proto__ is a column like any other', () => {
  const { columns } = readTable('[{"__proto__":{"polluted":1},"constructor":2}]');
  expect(columns.map(({ name }) => name)).toEqual(['__proto__.polluted', 'constructor']);
  expect({}.polluted).toBeUndefined();
});

describe('bad input', () => {
  test.each([
    ['a missing value', '[{"x":1,"y":2},\n{"x":,"y":4},\n{"x":5,"y":6}]'],
    ['a missing comma', '[{"x":1,"y":2},\n{"x":3 "y":4},\n{"x":5,"y":6}]'],
    ['a repeated key', '[{"x":1,"y":2},\n{"x":3,"x":4},\n{"x":5,"y":6}]'],
    ['a half-typed line', '{"x":1,"y":2}\n{"x":3,"y\n{"x":5,"y":6}'],
  ])('%s is placed, and spares the other rows', (_, text) => {
    const table = readTable(text);
    expect(table.problems).toMatchObject([{ row: 1 }]);
    expect(table.lineAt(table.problems[0].span.start)).toBe(2);
    expect(read(text).y.filter((_, row) => row !== 1)).toEqual([2, 6]);
  });

  test.each(['{"x":3,"y', '{"x":', '{'])('the half-typed record %s does not swallow the next', (typed) => {
    const text = `[\n{"x":1,"y":2},\n${typed}\n{"x":5,"y":6},\n{"x":7,"y":8}\n]`;
    expect(readTable(text).problems).toMatchObject([{ row: 1 }]);
    expect(read(text).y).toEqual([2, null, 6, 8]);
  });

  test('an array of another length names both lengths, unless it holds text', () => {
    const { problems } = readTable(
      '{"e":[1,2],"t":["a"]}\n{"e":[1,2,3],"t":["a","b"]}\n{"e":[3,4],"t":["c"]}',
    );
    expect(problems).toMatchObject([{ row: 1, message: '"e" has length 3 here, but 2 in most rows.' }]);
  });

  test.each(['{"name": "x", "version": {"major": 1}}', '[]', '42'])('%s is no table', (text) => {
    expect(() => readTable(text, 'a.json')).toThrow('no table');
  });
});
