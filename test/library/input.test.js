// What callers really pass to the library.
import { expect, test } from 'vitest';
import { classify } from '../../src/library/verdicts.ts';

const known = [{ x: 0 }, { x: 4 }];
const regimes = async (...input) => (await classify(...input)).queries.map(({ regime }) => regime);

test.each([{ features: 'x' }, { components: 0 }, { tolerance: { x: -1 } }, { tolerance: 0.5 }])(
  'the option %j is refused by name',
  (options) =>
    expect(classify(known, [{ x: 1 }], options)).rejects.toThrow(`option "${Object.keys(options)}`),
);

test('a path is no table', () => expect(classify('train.csv')).rejects.toThrow('readFile'));

test('big integers are numbers', async () => {
  expect(await regimes(known, [{ x: 2n }, { x: 5n }])).toEqual(['interpolation', 'extrapolation']);
});

test('the noise of float32 is not a dimension', async () => {
  const shares = (a, b, total = 1) => Float32Array.of(a, b, total - a - b);
  const rows = Array.from({ length: 49 }, (_, i) => shares((i % 7) / 13, Math.floor(i / 7) / 17));
  expect(await regimes(rows, [shares(1 / 9, 1 / 11), shares(1 / 9, 1 / 11, 0.9)])).toEqual([
    'interpolation',
    'hyperpolation',
  ]);
});

test('times of day are explained as times', async () => {
  const { queries } = await classify([{ t: '09:00' }, { t: '12:00' }], [{ t: '12:05' }], { explain: true });
  expect(queries[0].why).toContain('t is 5 minutes above its known maximum of 12:00.');
});
