// Small tables as people really save them, from text to study.
import { describe, expect, test } from 'vitest';
import { describeIgnored } from '../../../src/analysis/study/describe.ts';
import { findStudy, refuseProblems } from '../../../src/analysis/study/find.ts';
import { formatDate, readDate } from '../../../src/data/dates.ts';
import { sourceFrom } from '../../../src/data/read.ts';

function study(known, queries, options) {
  const found = findStudy(sourceFrom('k', known), queries && sourceFrom('q', queries), options);
  refuseProblems(found);
  return found;
}
const names = ({ features }) => features.map(({ name }) => name);
const values = ({ points }) => [...points.values];

describe('lines that are no rows', () => {
  test.each([
    ['the header of a second shard', 'x,y\r\n1,2\r\n\uFEFFx,y\r\n3,4\r\nx,y\r\n2,\r\n'],
    ['units of any name', 'x,y\nfurlongs,wt%\n1,2\n3,4\n2,\n'],
    ['a mean below numbers', 'x,y\n1,2\n3,4\n2,\nMean,3\n'],
  ])('%s', (_, text) => {
    const { known, queries } = study(text);
    expect([values(known), values(queries)]).toEqual([[1, 3], [2]]);
  });

  test('a first row of bad values is not taken for units', () => {
    expect(() => study('x,y\n<0.1,<0.2\n1,2\n3,4\n2,\n')).toThrow('"<0.1" in "x" is not a number');
  });

  test('a row that merely holds the header is kept', () => {
    expect(sourceFrom('k', 'a,b\n1,2\n3,4\n5,6\naa,bb\n7,8\n').table.rowCount).toBe(5);
  });

  test('a last row whose level is "Average" is a row', () => {
    const known = 'grade,x\nGood,1\nGood,2\nAverage,1\nAverage,3\n';
    expect(study(known, 'grade,x\nGood,1\nAverage,2\n').queries.rows).toHaveLength(2);
  });

  test('a short first vector is a row with a problem', () => {
    const { table } = sourceFrom('k', 'the 0.1\ncat 0.2 0.1 0.5\ndog 0.3 0.9 0.1\ncow 0.4 0.5 0.6\n');
    expect([table.rowCount, table.problems.map(({ row }) => row)]).toEqual([4, [0]]);
  });
});

describe('levels', () => {
  test.each([
    ['F', 'M', 'm', [0, 1]],
    ['FALSE', 'TRUE', '1', [0, 1]],
    ['01', '02', '2', [0, 1]],
    ['AA', 'Aa', 'aa', [0, 0]],
  ])('among %s and %s, %s', (a, b, query, coded) => {
    const { queries } = study(`g\n${a}\n${b}\n`, `g\n${query}\n`, { categorical: ['g'] });
    expect(values(queries)).toEqual(coded);
  });

  test('recurring codes are a category, and a slip is not', () => {
    expect(study('n\n0\n1\n0\n3+\n1\n3+\n', 'n\n1\n').features[0].levels).toEqual(['0', '1', '3+']);
    expect(() => study('n\n0\n1\n0\n1o\n1\n', 'n\n1\n')).toThrow('"1o" in "n" is not a number');
  });
});

describe('a split column', () => {
  const train = 'x,v,split\n1,1,train\n3,2,train\n';

  test('is no feature of two files', () => {
    const found = study(train, 'x,v,split\n2,,test\n');
    expect([names(found), found.target.name]).toEqual([['x'], 'v']);
    expect(describeIgnored(found)).toBe('Not used: "split" (splits known rows from queries).');
  });

  test('that marks no queries leaves them to blank targets', () => {
    expect(values(study(`${train}2,,train\n`).queries)).toEqual([2]);
  });
});

test('a name with a comma survives being cut there', () => {
  const found = study('"Flow (l/s, dry)",x,y\n1,2,3\n4,5,\n', undefined, { ignore: ['flow (l/s', 'dry)'] });
  expect(names(found)).toEqual(['x']);
});

describe('two files', () => {
  test.each(['[1]', '[1,1,1]'])('an array %s among pairs is refused', (array) => {
    expect(() => study('[{"e":[0,0]},{"e":[4,1]}]', `[{"e":${array}}]`)).toThrow(
      /"e" has length \d here, but 2/,
    );
  });

  test('a level that was not UTF-8 is not taken for an unseen one', () => {
    const known = 'city,x\nZ\uFFFDrich,1\nZ\uFFFDrich,2\nBern,1\nBern,3\n';
    expect(() => study(known, 'city,x\nZürich,1\n')).toThrow('not UTF-8');
    expect(values(study(known, 'city,x\nBern,2\n').queries)).toEqual([1, 0, 2]);
  });

  test('one query as an object by itself', () => {
    const { queries } = study('[{"a":{"b":0},"c":0},{"a":{"b":2},"c":3}]', '{\n"a": {"b": 1},\n"c": 2\n}');
    expect(values(queries)).toEqual([1, 2]);
  });
});

test.each([
  ['20240315T143005Z', '2024-03-15 14:30:05'],
  ['2024-03-15T14', '2024-03-15 14:00'],
  ['2024-03-15_14:30', '2024-03-15 14:30'],
  ['15 Mar 2024 2 PM', '2024-03-15 14:00'],
  ['Fri Mar 15 14:30:05 2024', '2024-03-15 14:30:05'],
  ['15/Mar/2024:14:30:05 +0100', '2024-03-15 13:30:05'],
  ['2024:03:15 14:30:05', '2024-03-15 14:30:05'],
  ['2024年3月15日', '2024-03-15'],
  ['2024M03', '2024-03-01'],
  ['2024-3', '2024-03-01'],
  ['2Q2024', '2024-04-01'],
])('the date %s', (text, iso) => expect(formatDate(readDate(text))).toBe(iso));
