import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findStudy } from '../../src/analysis/study/find.ts';
import { readTable, sourceFrom } from '../../src/data/read.ts';
import { outcome, snapshot } from './helpers.js';
import { JSON_SHAPES } from './shapes.js';

const ROWS = Array.from({ length: 14 }, (_, row) => [
  `2024-01-${10 + row}`,
  row % 2 ? 'a' : 'b',
  row * 1.25,
  row < 11 ? row * row : null,
]);
const NAMES = ['day', 'kind', 'x', 'y'];
const lines = (delimiter, newline) => [NAMES, ...ROWS].map((row) => row.join(delimiter) + newline).join('');
const records = ROWS.map((row) =>
  JSON.stringify(Object.fromEntries(row.map((cell, at) => [NAMES[at], cell]))),
);
const TEXTS = [
  lines(',', '\n'),
  lines(';', '\r\n').replaceAll('.', ','),
  lines(' ', '\n'),
  lines(',', '\n').replaceAll(',a,', ',"a\n""z",'),
  records.join('\n'),
  `[${records.join(',\n')}]`,
  `[\n${records.join(',\n')}\n]\n`,
];

const piece = fc.oneof(
  fc.constantFrom(...'"\n\r,; \t#{}[]:-.e\\/7x', '', '\n1,2,3,4\n', 'NaN', 'Total', '1,234', '01/02/2024'),
  fc.string({ unit: 'binary', maxLength: 2 }),
);
const edit = fc.record({
  at: fc.nat(1000).map((at) => at / 1000),
  cut: fc.constantFrom(0, 0, 1, 1, 3, 40),
  text: piece,
});
const edits = fc.array(edit, { minLength: 1, maxLength: 8 });

function applied(text, { at, cut, text: put }) {
  const start = Math.floor(at * text.length);
  return text.slice(0, start) + put + text.slice(start + cut);
}

function plain(study) {
  const side = ({ rows, points, targets, rounding, leftOut, unreadable }) => ({
    rows,
    values: [...points.values],
    targets,
    rounding: [...rounding],
    leftOut,
    unreadable,
  });
  return { features: study.features, known: side(study.known), queries: side(study.queries) };
}

test('a mangled table gives a result with sound spans, or a refusal', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...TEXTS, ...JSON_SHAPES.map(([, text]) => text)),
      edits,
      (clean, changes) => {
        const text = changes.reduce(applied, clean);
        const source = outcome(() => sourceFrom('t', text));
        if (typeof source === 'string') return;
        const { rows, problems, columns } = snapshot(source.table);
        const spans = [
          ...problems.map(({ span }) => span),
          ...rows.flatMap(({ span, cells }) => [span, ...cells.map(([, place]) => place)]),
        ];
        expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual(
          [],
        );
        // The scanner's numbers are those of the parser's cells.
        columns.forEach(({ kind, values }, column) =>
          rows.forEach(({ cells }, row) => {
            const [cell] = cells[column];
            if (kind === 'number' && /^-?\d{1,9}(\.\d\d?)?$/.test(cell))
              expect(values[row]).toBe(Number(cell));
          }),
        );
        const study = outcome(() => findStudy(source, undefined));
        if (typeof study !== 'string') expect(study.known.points.values.every(Number.isFinite)).toBe(true);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 600) },
  );
});

test('reading only what changed equals reading afresh', () => {
  fc.assert(
    fc.property(fc.constantFrom(...TEXTS), edits, (clean, changes) => {
      const options = { target: 'y' };
      let [text, source] = [clean, sourceFrom('t', clean)];
      let study = findStudy(source, undefined, options);
      for (const change of changes) {
        text = applied(text, change);
        const fresh = outcome(() => sourceFrom('t', text));
        if (typeof fresh === 'string') continue;
        source = sourceFrom('t', text, source);
        expect(snapshot(source.table)).toEqual(snapshot(fresh.table));
        const expected = outcome(() => plain(findStudy(fresh, undefined, options)));
        expect(outcome(() => plain((study = findStudy(source, undefined, options, study))))).toEqual(
          expected,
        );
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 150) },
  );
});

describe('limits', () => {
  test.each([
    ['columns', () => `${'1,'.repeat(20_001)}\n`],
    ['columns', () => JSON.stringify([{ e: Array(20_001).fill(1) }])],
    ['rows', () => `x\n${'1\n'.repeat(10_000_001)}`],
    ['cells', () => Array.from({ length: 20_000 }, (_, row) => `{"k${row}":1}`).join('\n')],
    ['quotes', () => `a,b\n${'"x,1\n'.repeat(1_001)}`],
    ['characters in a line', () => '1,'.repeat(1_000_001)],
    ['nesting', () => `[${'{"a":'.repeat(40)}1${'}'.repeat(40)}]`],
    ['nesting', () => '['.repeat(100_000)],
  ])('on %s', (what, text) => {
    expect(() => readTable(text(), 'big')).toThrow(new RegExp(`past the limit of .* ${what}`));
  });

  test('too many levels', () => {
    const rows = Array.from({ length: 2_002 }, (_, row) => `city${row >> 1},${row}\n`);
    expect(() => findStudy(sourceFrom('t', `city,x\n${rows.join('')}`), undefined)).toThrow(
      '"city" has 1001',
    );
  });

  test('what is not text', () => {
    expect(() => readTable('PK\u0003\u0004\0\0', 'book.xlsx')).toThrow('not UTF-8 text');
  });
});
