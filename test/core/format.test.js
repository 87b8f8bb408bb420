import { expect, test } from 'vitest';
import { counted, exactPercent, formatNumber, listed, shortened } from '../../src/core/format.js';

test.each([
  [0, '0'],
  [1 / 3, '0.333'],
  [-41.25001, '-41.3'],
  [85421.4, '85421'],
  [1.2345e-7, '1.23e-7'],
  [2e150, '2e+150'],
])('%d reads as %s', (value, text) => expect(formatNumber(value)).toBe(text));

test('counts take separators and a plural', () => {
  expect([1, 0, 1_234_567].map((count) => counted(count, 'row'))).toEqual([
    '1 row',
    '0 rows',
    '1,234,567 rows',
  ]);
});

test('a list ends with "and"', () => {
  expect([['a'], ['a', 'b'], ['a', 'b', 'c']].map(listed)).toEqual(['a', 'a and b', 'a, b and c']);
});

test('a stated level keeps its digits', () => {
  expect([0.9, 0.995].map(exactPercent)).toEqual(['90%', '99.5%']);
});

test('long text is cut between characters', () => {
  expect(['abcd', 'abcde', 'ab🙂c'].map((text) => shortened(text, 4))).toEqual(['abcd', 'abc…', 'ab…']);
});
