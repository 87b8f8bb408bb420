import { describe, expect, test } from 'vitest';
import { checkPath } from '../../../src/analysis/paths/check.js';
import { pathCsv } from '../../../src/analysis/paths/export.js';
import { job, read } from './helpers.js';

const WORDS = [
  ['cat', 1, 0.5, 2],
  ['dog', 0.25, 1, 3],
  ['1990', -1, 2, 0.5],
  ['Emu', 4, 1, 1],
];
const lines = (rows, separator) => rows.map((row) => row.join(separator)).join('\n');
const records = WORDS.map(([word, ...embedding], id) => ({ id, word, tokens: 7 * id, embedding }));
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const glove = () => read('glove.txt', lines(WORDS, ' '));

test.each([
  ['words.csv', `word,a,b,c\n${lines(WORDS, ',')}`],
  [
    'indexed.csv',
    `id,word,a,b,c,class\n${lines(
      WORDS.map((row, id) => [id, ...row, id % 2]),
      ',',
    )}`,
  ],
  [
    'split.csv',
    `word,a,b,c,split\n${lines(
      WORDS.map((row, id) => [...row, id ? 'train' : 'test']),
      ',',
    )}`,
  ],
  [
    'queries.csv',
    `word,a,b,c,yield\n${lines(
      WORDS.map((row, id) => [...row, id < 3 ? id : '']),
      ',',
    )}`,
  ],
  ['words.json', JSON.stringify(records)],
  ['words.jsonl', jsonLines(records)],
  ['glove.txt', lines(WORDS, ' ')],
  ['word2vec.txt', `4 3\n${lines(WORDS, ' ')}`],
])('%s gives the same labelled vectors', (name, text) => {
  const { points, labels } = read(name, text).labelled;
  expect(labels).toEqual(WORDS.map(([word]) => word));
  expect([...points.values]).toEqual(WORDS.flatMap(([, ...vector]) => vector));
});

test('options choose the columns and the label', () => {
  const text = 'name,code,a,b,c\nx,10,1,2,3\ny,20,4,5,6';
  expect(read('t.csv', text, { label: 'code', ignore: ['b'] }).labelled).toMatchObject({
    columns: ['a', 'c'],
    labels: ['10', '20'],
  });
  expect(read('t.csv', text, { features: ['b', 'c'] }).labelled.columns).toEqual(['b', 'c']);
});

describe('an end', () => {
  test.each([
    [2, 1],
    ['2', 1],
    ['dog', 1],
    ['emu', 3],
    ['label:1990', 2],
  ])('%j is point %i', (end, point) => {
    expect(glove().find(end)).toBe(point);
  });

  test.each([
    ['cats', 'No row is labelled "cats". Similar: "cat".'],
    [0, 'There is no row 0: rows count from 1 to 4.'],
    ['1990', 'For the label, write label:1990.'],
  ])('%j is refused', (end, message) => {
    expect(() => glove().find(end)).toThrow(message);
  });

  test('is not guessed from a shared label', () => {
    const vectors = read('t.csv', 'label,a,b\nx,1,2\ny,2,1\nx,3,3');
    expect(() => vectors.find('x')).toThrow('"x" is the label of rows 1 and 3');
  });

  test('that lacks a value is named, and other such rows are left out', () => {
    const vectors = read('t.csv', 'mass,length,width\n1,2,3\n4,,6\n7,8,9\n2,2,2');
    expect(vectors.labelled.summary.notes).toEqual(['Left out for lack of a value: row 2.']);
    expect(vectors.find(3)).toBe(1);
    expect(() => vectors.find(2)).toThrow('Row 2 is not a whole vector: "length" is blank.');
  });
});

test.each([
  ['short.jsonl', jsonLines(records.with(1, { word: 'dog', embedding: [1, 2] })), /Row 2 \("dog"\).* 2 /],
  [
    'long.jsonl',
    jsonLines(records.with(1, { word: 'dog', embedding: [1, 2, 3, 4] })),
    /Row 2 \("dog"\).* 4 /,
  ],
  ['first.json', JSON.stringify(records.with(0, { word: 'cat', embedding: [1] })), /Row 1 \("cat"\)/],
  ['short.txt', lines([...WORDS, ...WORDS].with(5, ['dog', 1, 2]), ' '), /Row 6 \("dog"\)/],
  ['long.txt', lines([...WORDS, ...WORDS].with(5, ['dog', 1, 2, 3, 4]), ' '), /Row 6 \("dog"\)/],
  ['short.csv', 'z1,z2,z3\n1,2,3\n4,5,6\n7,8', /Row 3 has 2 values, but most rows have 3/],
  ['padded.csv', 'z1,z2,z3\n1,2,3\n4,5,6\n7,8,', /Row 3 has 2 values, but most rows have 3/],
  ['named.csv', 'a,b,c\n1,2,3\n4,5,6\n7,8', /Row 3/],
])('ragged %s names the row', (name, text, message) => {
  expect(() => read(name, text)).toThrow(message);
});

test('a table without numbers is refused', () => {
  expect(() => read('t.csv', 'name,city\nAda,Oslo\nBo,Rome')).toThrow('There are no vectors here');
});

test('an exported path has its coordinates, and a label stays text', async () => {
  const vectors = read('t.csv', 'word,t,u\n=1+1,0,1\nb,2,3');
  const path = await checkPath(vectors, { from: 1, to: 2, steps: 3, hull: false }, job);
  const [header, first, middle] = pathCsv(path, vectors.labelled.columns).split('\n');
  expect(header).toMatch(/^path_t,norm,.*,t,u$/);
  expect(first).toContain("'=1+1");
  expect(middle).toMatch(/^0\.5,.*,1,2$/);
});

test.each([
  ['1e200,0\n0,1e199\n1,1', /Row 1 holds 1e\+200, which is too large/],
  ['1e-200,0\n0,2e-200\n0,0', /Row 2 holds 2e-200, .* too small/],
  ['1,0\n0,1\n2,2\n9.97e36,1\n3,1', /Row 4 is .* farther out .* missing value/],
])('rows whose distances cannot be measured are refused (%#)', (rows, message) => {
  expect(() => read('t.csv', `a,b\n${rows}`)).toThrow(message);
});
