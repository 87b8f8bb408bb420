import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { formatDate, formatDateLike, readDate } from '../../src/data/dates.ts';
import { readNumber } from '../../src/data/numbers.ts';
import { readTable } from '../../src/data/read.ts';
import { days } from './helpers.js';

const column = (cells, delimiter = '\t', name = 'v') =>
  readTable([`n${delimiter}${name}`, ...cells.map((cell, row) => row + delimiter + cell), ''].join('\n'))
    .columns[1];

describe('numbers', () => {
  test('equal Number(text) to the last bit, and keep their decimal place', () => {
    const random = randomLcg(1);
    const digits = (count) => Array.from({ length: count }, () => Math.floor(random() * 10)).join('');
    const upTo = (most) => Math.floor(random() * (most + 1));
    const cases = Array.from({ length: 60_000 }, (_, index) => {
      const [decimals, exponent] = [1 + upTo(19), [0, 0, upTo(20) - 10, upTo(320) - 160][index % 4]];
      return {
        text: `${index % 3 ? '' : '-'}${digits(1 + upTo(3))}.${digits(decimals)}${exponent ? `e${exponent}` : ''}`,
        place: decimals - exponent,
      };
    });
    // These lie exactly between two doubles.
    cases.push(
      { text: '9007199254740993', place: 0 },
      { text: '4503599627370496.5', place: 1 },
      { text: '4503599627370497.5', place: 1 },
    );
    const { values, places } = column(cases.map(({ text }) => text));
    expect(
      cases.filter(({ text, place }, row) => !Object.is(values[row], Number(text)) || places[row] !== place),
    ).toEqual([]);
  });

  test.each([
    ['1,234.5', 1234.5],
    ['1.234,5', 1234.5],
    ['1 234,5', 1234.5],
    ["1'234.5", 1234.5],
    ['12,34,567', 1234567],
    ['1.234.567', 1234567],
    ['$1,200.50', 1200.5],
    ['-$5', -5],
    ['$-5', -5],
    ['12,50 €', 12.5],
    ['USD 7', 7],
    ['(12.50)', -12.5],
    ['12.5-', -12.5],
    ['−3', -3],
    ['+3', 3],
    ['12.5%', 12.5],
    ['1,5E-3', 0.0015],
    ['1.5D+2', 150],
    ['.5', 0.5],
    ['２０．５', 20.5],
  ])('%s', (text, value) => expect(readNumber(text).value).toBe(value));

  test.each(['', '1,2,3', '1.2.3', '0x10', '1e999', 'inf', '--5', '5 kg', '1 2', '10²', '2024-01-05'])(
    '"%s" is none',
    (text) => {
      expect(readNumber(text)).toBeUndefined();
    },
  );

  test("the column's other cells settle a lone mark", () => {
    expect([...column(['1,234', '2,5']).values]).toEqual([1.234, 2.5]);
    expect([...column(['1,234', '2.5']).values]).toEqual([1234, 2.5]);
    expect([...column(['1.234', '2.345.678', '12']).values]).toEqual([1234, 2345678, 12]);
    expect([...column(['"1,234"', '12'], ',').values]).toEqual([1234, 12]);
    expect([...column(['1,234', '12'], ';').values]).toEqual([1.234, 12]);
    expect(column(['12', '1,234']).ambiguous).toBe(1);
  });

  test('text among numbers is unreadable, and numbers among text are levels', () => {
    expect(column(['1', 'x', '', '4'])).toMatchObject({ kind: 'number', unreadable: [1], blanks: [2] });
    expect(column(['a', '07', 'b', 'none'])).toMatchObject({
      kind: 'text',
      levels: ['a', '07', 'b', 'none'],
    });
  });
});

test('levels ignore case and spacing, except in short codes', () => {
  expect(column(['Near bay', 'NEAR  BAY', 'near bay.', 'Aa', 'AA', 'No', 'no']).levels).toEqual([
    'Near bay',
    'Aa',
    'AA',
    'No',
  ]);
});

describe('dates', () => {
  test.each([
    '2024-03-15',
    '2024/3/15',
    '15.03.2024',
    '15/3/24',
    '15 Mar 2024',
    '15-MAR-24',
    'March 15, 2024',
    'Fri, 15th March 2024',
    '15mar2024',
    '20240315',
  ])('%s', (text) => {
    expect(column([text, text], '\t', 'date')).toMatchObject({
      kind: 'date',
      values: Float64Array.of(19797, 19797),
      ambiguous: undefined,
    });
  });

  test.each([
    ['2024-03', '2024-03-01'],
    ['Mar 2024', '2024-03-01'],
    ['2024Q2', '2024-04-01'],
    ['2024-W02', '2024-01-08'],
    ['2024-03-15T14:30:05.25Z', '2024-03-15T14:30:05.25Z'],
    ['2024-03-15 14:30+02:00', '2024-03-15T12:30Z'],
    ['15/03/2024 12:05 AM', '2024-03-15T00:05Z'],
    ['2:30 pm', '1970-01-01T14:30Z'],
  ])('%s is %s', (text, iso) => expect(readDate(text)).toBe(days(iso)));

  test.each(['2023-02-29', '2024-13-01', '31/04/2024', '2024-01-01 10:61', 'May'])('%s is none', (text) => {
    expect(readDate(text)).toBeNaN();
  });

  test('one cell settles the order for its column, or else none is assumed', () => {
    expect(column(['01/02/2024', '13/02/2024']).values[0]).toBe(days('2024-02-01'));
    expect(column(['01/02/2024', '02/13/2024']).values[0]).toBe(days('2024-01-02'));
    expect(column(['01/01/2024', '01/02/2024']).ambiguous).toBe(1);
  });

  test('eight digits are a date only by the name of their column', () => {
    expect(column(['20240315'], ',', 'count').kind).toBe('number');
  });

  test('are written back', () => {
    expect([19797, 19797.5, 19797 + 1 / 86_400].map(formatDate)).toEqual([
      '2024-03-15',
      '2024-03-15 12:00',
      '2024-03-15 00:00:01',
    ]);
    expect(formatDateLike(19797, '31.12.1999')).toBe('15.03.2024');
    expect(formatDateLike(19797, '1/2/99', 'month-first')).toBe('3/15/24');
    expect(formatDateLike(19797.5, '1999-12-31T08:00')).toBe('2024-03-15T12:00');
    expect(formatDateLike(19797, '1999-12')).toBe('2024-03-15');
  });
});
