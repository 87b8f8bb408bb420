import { expect, test } from 'vitest';
import { classify, parse, Refusal } from '../../dist/index.js';

const regimes = async (...args) => (await classify(...args)).queries.map(({ regime }) => regime);

test.each([
  [
    'records',
    [
      { a: 0, b: 0 },
      { a: 4, b: 0 },
      { a: 0, b: 4 },
    ],
    [
      { b: 1, a: 1 },
      { a: 3, b: 3 },
    ],
  ],
  [
    'rows',
    [
      [0, 0],
      [4, 0],
      [0, 4],
    ],
    [
      [1, 1],
      [3, 3],
    ],
  ],
  [
    'typed rows',
    [Float32Array.of(0, 0), Float32Array.of(4, 0), Float32Array.of(0, 4)],
    [
      [1, 1],
      [3, 3],
    ],
  ],
  ['columns', { a: Float64Array.of(0, 4, 0), b: [0, 0, 4] }, { a: [1, 3], b: [1, 3] }],
  ['one column', Float64Array.of(0, 4), [1, 5]],
  [
    'dates',
    [new Date('2024-01-01'), new Date('2024-03-01')],
    [new Date('2024-02-01'), new Date('2025-01-01')],
  ],
  [
    'parsed text',
    parse('known.csv', 'a;b\n0;0\n4;0\n0;4\n'),
    [
      { a: 1, b: 1 },
      { a: 3, b: 3 },
    ],
  ],
])('takes %s', async (_, known, queries) => {
  expect(await regimes(known, queries)).toEqual(['interpolation', 'extrapolation']);
});

test('null, undefined and NaN all mark a query', async () => {
  const rows = [{ x: 0, y: 1 }, { x: 4, y: 2 }, { x: 1, y: null }, { x: 5 }, { x: 0, y: NaN }];
  expect(await regimes(rows)).toEqual(['interpolation', 'extrapolation', 'autopolation']);
});

test('infinity is refused, and not taken for a missing value', async () => {
  await expect(classify([[0], [1], [2], [3]], [[1], [Infinity]])).rejects.toThrow(Refusal);
});

test('a call can be aborted', async () => {
  await expect(classify([0, 1], [2], { signal: AbortSignal.abort() })).rejects.toThrow('abort');
});
