import { range } from 'd3-array';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { annotatedCsv } from '../../../src/analysis/verdicts/annotated.js';
import { listVerdicts } from '../../../src/analysis/verdicts/classification.js';
import { modelError } from '../../../src/analysis/verdicts/model-error.js';
import { suggestRows } from '../../../src/analysis/verdicts/suggest.js';
import { withTypedPoint } from '../../../src/analysis/verdicts/typed-point.js';
import { judged, regimesOf, seeded, studyOf } from './helpers.js';

async function suggested(known, queries, count) {
  const { study, verdicts } = await judged(known, queries);
  return (await suggestRows(study, verdicts, count, { engine: inlineEngine })).suggestions;
}

describe('suggestions', () => {
  test('pick the far end of the side with most queries, and then the other side', async () => {
    expect(await suggested([[0], [10]], [[12], [-90], [15], [5], [13], [-2]], 5)).toMatchObject([
      { row: 3, supports: [1, 5] },
      { row: 2, supports: [6], closed: 1 },
    ]);
  });

  test('support what they claim to', async () => {
    const { cloud } = seeded(1);
    const [known, queries] = [cloud(30, 3), cloud(80, 3).map((row) => row.map((value) => 1.5 * value))];
    const suggestions = await suggested(known, queries, 3);
    const before = await regimesOf(known, queries);
    const after = await regimesOf([...known, ...suggestions.map(({ row }) => queries[row - 1])], queries);
    const gained = range(1, 81).filter(
      (row) => after[row - 1] === 'interpolation' && before[row - 1] !== 'interpolation',
    );
    expect(gained.length).toBeGreaterThan(3);
    expect(suggestions.flatMap(({ supports }) => supports).sort((a, b) => a - b)).toEqual(gained);
  });

  test('open a held column, but do not take one new level for another', async () => {
    expect(await suggested('x,t\n0,1\n10,1\n', 'x,t\n5,2\n5,3\n', 1)).toMatchObject([
      { row: 2, supports: [1] },
    ]);
    const levels = await suggested('x,kind\n0,a\n9,a\n0,b\n9,b\n', 'x,kind\n5,c\n5,d\n5,c\n', 1);
    expect(levels).toMatchObject([{ row: 1, supports: [3] }]);
  });
});

test("a model's error is broken down by regime", async () => {
  const rows = [
    ...range(1, 7).map((x) => `${x},0,${x % 2 ? 1 : -1}`),
    ...range(11, 17).map((x) => `${x},0,3`),
  ];
  const { study, verdicts } = await judged('x,y\n0,0\n10,0\n', `x,y,model\n${rows.join('\n')}\n`, {
    target: 'y',
    prediction: 'model',
  });
  expect(modelError(study, verdicts)).toMatchObject({
    ratio: expect.closeTo(3),
    byRegime: [
      { regime: 'interpolation', rows: 6, error: expect.closeTo(1) },
      { regime: 'extrapolation', rows: 6, error: expect.closeTo(3) },
    ],
  });
});

describe('a typed point', () => {
  const study = studyOf('heat,time,y\n1,10,0\n5,30,1\n3,,\n');
  const typed = (text) => [...withTypedPoint(study, text).queries.points.values];

  test.each(['2.5, 20', '2.5 20', '2,5; 20', 'Time = 20, heat=2.5'])('may be written %s', (text) => {
    expect(typed(text)).toEqual([2.5, 20]);
  });

  test('may leave a feature out', () => expect(typed('time=20')).toEqual([NaN, 20]));

  test.each([
    ['1', /Give 2 values, for heat and time/],
    ['heat=1, cost=2', /"cost" is not a feature/],
    ['1, soon', /soon/],
  ])('is refused as %s', (text, message) => expect(() => typed(text)).toThrow(message));
});

describe('the annotated table', () => {
  const annotated = async (...args) => {
    const { study, verdicts } = await judged(...args);
    const { data, errors } = Papa.parse(annotatedCsv(study, verdicts), {
      header: true,
      skipEmptyLines: true,
    });
    expect(errors).toEqual([]);
    return { data, all: await listVerdicts(study, verdicts) };
  };

  test('holds every query, with its numbers to four digits', async () => {
    const { cloud } = seeded(2);
    const queries = cloud(9000, 2).map((row, i) => row.map((value) => value * 10 ** ((i % 13) - 4)));
    const { data, all } = await annotated(cloud(100, 2), queries);
    expect(data.map(({ x1, x2 }) => [Number(x1), Number(x2)])).toEqual(queries);
    const brief = (value) => Number(value.toPrecision(4));
    expect(
      data.map((row) => [
        row.regime,
        row.flags,
        Number(row.distance),
        Number(row.nearest_row),
        Number(row.nearest_distance),
      ]),
    ).toEqual(
      all.map((row) => [
        row.regime,
        row.flags.join(' '),
        brief(row.distance),
        row.nearestRow,
        brief(row.nearestDistance),
      ]),
    );
  });

  test("keeps the user's text as text, and the user's columns as theirs", async () => {
    const long = 'é'.repeat(300_000);
    const queries = `x,regime\n1,=1+1\n2,-1+2\n3,"a,b"\nNA,${long}\n4,-e1\n`;
    const { data } = await annotated('x\n0\n9\n', queries);
    expect(data.map(({ regime }) => regime)).toEqual(["'=1+1", "'-1+2", 'a,b', long, "'-e1"]);
    expect(data.map((row) => row.polate_regime)).toEqual([
      'interpolation',
      'interpolation',
      'interpolation',
      '',
      'interpolation',
    ]);
  });
});
