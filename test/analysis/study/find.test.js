import { describe, expect, test } from 'vitest';
import {
  describeStudy,
  dimensionNames,
  featureText,
  summarizeStudy,
} from '../../../src/analysis/study/describe.ts';
import { detectStudy } from '../../../src/analysis/study/detect.ts';
import { findStudy, refuseProblems } from '../../../src/analysis/study/find.ts';
import { sourceFrom } from '../../../src/data/read.ts';

const one = (text, options, previous) => findStudy(sourceFrom('k.csv', text), undefined, options, previous);
const two = (known, queries, options) =>
  findStudy(sourceFrom('k.csv', known), sourceFrom('q.csv', queries), options);
const names = ({ features }) => features.map(({ name }) => name);
const roles = (study) => [names(study).join(), study.target?.name];
const values = ({ points }) => [...points.values];

describe('one file', () => {
  test.each([
    ['the last column', 'a,b,c\n1,2,3\n4,5,\n7,8,9\n', 'c', true, [1]],
    ['blanks in the last rows', 'a,b,c\n1,2,3\n4,5,6\n7,?,9\n', 'b', true, [2]],
    ['blanks in a middle column', 'a,b,c\n1,2,3\n4,,6\n7,8,9\n', 'b', false, [1]],
    ['the last column over a hole', 'a,b,c\n1,,3\n2,,3\n4,5,\n7,8,9\n', 'c', true, [2]],
    ['the last column before notes', 'a,b,note\n1,2,\n4,,so so\n7,8,fine\n9,9,\n', 'b', true, [1]],
    ['a row that stops short', 'a,b\n1,2\n3\n5,6\n', 'b', true, [1]],
    ['a named target over holes', 'label,a,b\n0,1,2\n1,,4\n0,5,6\n', 'label', false, []],
    ['nothing blank', 'a,b\n1,2\n3,4\n', undefined, false, []],
  ])('%s', (_, text, target, sure, queries) => {
    const study = one(text);
    expect([study.target?.name, study.sure, [...study.queries.rows], study.problems]).toEqual([
      target,
      sure,
      queries,
      [],
    ]);
  });

  test('a split column', () => {
    const study = one('x,class,split\n1,0,Train\n2,1,test\n3,0,train\n');
    expect([...roles(study), [...study.queries.rows], [...study.queries.targets]]).toEqual([
      'x',
      'class',
      [1],
      [1],
    ]);
  });

  test('the target holds across edits', () => {
    const before = one('a,b,c\n1,2,3\n4,5,6\n7,,9\n');
    const typing = 'a,b,c\n1,2,3\n4,5,6\n7,,9\n8,1';
    expect(one(typing).target.name).toBe('c');
    expect(one(typing, {}, before)).toMatchObject({ target: { name: 'b' }, sure: true });
  });

  test('known points are the same object until a known feature changes', () => {
    const before = one('k,x,y\na,1,2\na,3,4\nb,5,6\nb,6,7\na,2,\n');
    for (const text of [
      'k,x,y\na,1,9\na,3,4\nb,5,6\nb,6,7\na,2.5,\n',
      'k,x,y\nc,0,\na,1,2\na,3,4\nb,5,6\nb,6,7\n',
    ]) {
      expect(one(text, {}, before).known.points).toBe(before.known.points);
    }
    expect(values(one('k,x,y\na,1,2\nb,3,4\nb,5,6\na,6,7\na,2,\n', {}, before).known).slice(3, 6)).toEqual([
      0, 1, 3,
    ]);
  });
});

describe('two files', () => {
  const known = 'A,b,c\n1,2,3\n4,5,6\n';
  test.each([
    ['lacking', known, 'B,a\n1,2\n', 'A,b', 'c'],
    ['left empty', known, 'a,b,c\n1,,2\n3,NA,4\n', 'A,c', 'b'],
    ['several lacking', known, 'a\n1\n', 'A', undefined],
    ['identical columns', 'x1,x2\n1,2\n', 'x1,x2\n3,4\n', 'x1,x2', undefined],
    ['named', 'Label,a\n1,2\n', 'label,a\n3,4\n', 'a', 'Label'],
    ['a last y', 't,y\n1,2\n', 't,y\n3,4\n', 't', 'y'],
    ['y beside x', 'x,y\n1,2\n', 'x,y\n3,4\n', 'x,y', undefined],
    ['no headers', '1,2,3\n4,5,6\n', '7,8\n', '1,2', '3'],
    ['names that differ only in case', 't,T,v\n1,2,3\n', 'T,t\n2,1\n', 't,T', 'v'],
    ['a level named none', 'k,x\nnone,1\nnone,2\nwax,3\nwax,4\n', 'k,x\nnone,1\n', 'k,x', undefined],
    ['JSON against CSV', known, '[{"b":1,"a":2}]', 'A,b', 'c'],
  ])('%s', (_, text, queries, features, target) =>
    expect(roles(two(text, queries))).toEqual([features, target]),
  );

  test('columns are matched by name', () => {
    expect(values(two(known, 'B,a\n1,2\n').queries)).toEqual([2, 1]);
    expect(two(known, 'a\n1\n').targetChoices).toEqual(['b', 'c']);
  });

  test('files with no column in common are refused', () => {
    expect(() => two(known, '1,2\n3,4\n')).toThrow('Only one of the two files has a header');
  });
});

describe('features', () => {
  test('ids, free text, sparse columns and Polate’s own output are none; a count is one', () => {
    const study = one(
      ',id,Run ID,n,name,rare,y,y_predicted,y_lower\n0,7,4,1,al,,5,,\n1,8,5,2,bo,1,6,,\n2,9,6,3,cy,,7,,\n3,1,7,4,di,,,8,7\n',
    );
    expect(roles(study)).toEqual(['n', 'y']);
    expect(study.ignored.map(({ name }) => name)).toEqual([
      '',
      'id',
      'Run ID',
      'name',
      'rare',
      'y_predicted',
      'y_lower',
    ]);
  });

  test('categories are one-hot; an unseen level is zeros and a missing one NaN', () => {
    const study = two('k,x\nred,1\nblue,2\nred,3\nblue,4\n', 'k,x\nRED,1\ngreen,2\nNA,\n');
    expect(dimensionNames(study.features)).toEqual(['k = blue', 'k = red', 'x']);
    expect(values(study.queries)).toEqual([0, 1, 1, 0, 0, 2, NaN, NaN, NaN]);
    expect([0, 3, 6].map((at) => featureText(study.features[0], values(study.queries).slice(at)))).toEqual([
      'red',
      'an unseen level',
      'missing',
    ]);
  });

  test('numbers may be declared a category', () => {
    expect(values(two('c\n1\n3\n', 'c\n3.0\n2\n', { categorical: ['C'] }).queries)).toEqual([0, 1, 0, 0]);
  });

  test('options choose them, and an array goes by its name', () => {
    const text = '[{"e":[1,2],"id":1,"w":3,"v":4},{"e":[2,3],"id":2,"w":4,"v":5}]';
    expect(roles(one(text, { features: ['e', 'id'], target: 'W' }))).toEqual(['e[0],e[1],id', 'w']);
    const study = one(text, { ignore: ['e'], prediction: 'v', tolerance: { W: 0.5 } });
    expect([names(study), study.options.tolerance]).toEqual([['w'], { w: 0.5 }]);
    expect(() => one(text, { ignore: ['z'] })).toThrow(
      'No column is named "z" (given as a column to ignore). The columns are "e", "id", "w" and "v".',
    );
  });

  test('__proto__ is a name like any other', () => {
    const study = one('__proto__,y\n1,2\n3,4\n2,\n', { tolerance: JSON.parse('{"__proto__":1}') });
    expect([names(study), Object.keys(study.options.tolerance)]).toEqual([['__proto__'], ['__proto__']]);
  });

  test('a repeated name is refused', () => {
    expect(() => one('a,a,y\n1,2,3\n4,5,\n')).toThrow('Two columns are named "a"');
  });
});

describe('ambiguous cells', () => {
  const known = 'day,y\n01/02/2024,1\n03/04/2024,2\n';
  test('are refused with their place and the settings that settle them', () => {
    expect(() => one(known)).toThrow(
      expect.objectContaining({
        place: { file: 'k.csv', line: 2 },
        choices: [{ dateOrder: 'day-first' }, { dateOrder: 'month-first' }],
      }),
    );
    expect(() => one('x\ty\n1,234\t5\n')).toThrow('decimals or thousands');
    expect(() => two('x;y\n1.234,5;5\n2,5;6\n', 'x;y\n1.200;\n')).toThrow('decimals or thousands');
  });

  test('are settled by a setting, or by the other file', () => {
    const first = (study) => featureText(study.features[0], study.known.points.values);
    expect(first(one(known, { dateOrder: 'month-first' }))).toBe('2024-01-02');
    expect(first(two(known, 'day\n25/02/2024\n'))).toBe('2024-02-01');
    expect(values(one('x\ty\n1,234\t5\n', { decimal: 'comma' }).known)).toEqual([1.234, 5]);
    expect(values(one('x;y\n1.234;5\n', { decimal: 'comma' }).known)).toEqual([1234, 5]);
  });
});

describe('rounding', () => {
  test.each([
    ['fixed decimals, with zeros dropped', ['0.125', '0.5', '1'], 0.0005],
    ['significant digits', ['0.001234', '1.234', '123.4'], 0.05],
    ['whole numbers', ['1.0', '20.0', '3'], 0],
    ['a constant', ['2.5', '2.5'], 0],
    ['huge values', ['1.25e150', '2.5e150'], 5e147],
    ['tiny values', ['1.25e-150', '2.5e-150'], 5e-153],
  ])('of known rows with %s', (_, cells, rounding) => {
    const [found] = one(`x\n${cells.join('\n')}\n`).known.rounding;
    expect(Number(found.toPrecision(12))).toBe(rounding);
  });

  test('of queries is per cell, and none against a constant', () => {
    expect([...two('a,c\n1,2.5\n2,2.5\n', 'a,c\n1.50,2.5\n3,2.6\n').queries.rounding]).toEqual([
      0.005, 0, 0, 0,
    ]);
  });
});

describe('bad input', () => {
  const study = one('a,b,y\n1,2,3\n4,x,6\n7,,9\n2,3,4\n5,6,\noops,1,\n8\n');

  test('leaves known rows out, and says why', () => {
    expect(summarizeStudy(study).leftOut).toEqual([
      { row: 2, reason: '"x" in "b" is not a number.' },
      { row: 3, reason: '"b" is blank.' },
    ]);
    expect(describeStudy(study)).toBe('predicting y from 2 columns · 2 known rows (2 rows left out)');
  });

  test('keeps every query, and marks the unreadable', () => {
    expect([[...study.queries.rows], [...study.queries.unreadable.keys()]]).toEqual([
      [4, 5, 6],
      [1, 2],
    ]);
  });

  test('can be turned into a refusal with file and line', () => {
    expect(() => refuseProblems(study)).toThrow(
      expect.objectContaining({ place: { file: 'k.csv', line: 3 } }),
    );
  });

  test('in a column that is not used is no problem', () => {
    expect(one('a,b,y\n1,2,3\n4,x,6\n5,6,\n', { ignore: ['b'] }).problems).toEqual([]);
  });
});

describe('a file that nobody asked about', () => {
  const detect = (text) => detectStudy(sourceFrom('f', text));
  test.each([
    [
      'an address list',
      'name,street,zip,phone\nAl,1 High St,10001,5551234\nBo,2 Low St,10002,\nCy,3 Mid St,10003,5554321\n',
    ],
    ['a complete table', 'a,b\n1,2\n3,4\n'],
    ['a list of tasks', '[{"id":1,"title":"a","done":null},{"id":2,"title":"b","done":true}]'],
  ])('is no study if it is %s', (_, text) => expect(detect(text)).toBeUndefined());

  test('is one if it has measurements and queries', () => {
    expect(detect('x,y\n1,2\n3,4\n2,\n').target.name).toBe('y');
    expect(() => detect('day,y\n01/02/2024,1\n03/04/2024,2\n05/06/2024,\n')).toThrow('day-first');
  });
});
