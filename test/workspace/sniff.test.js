import { expect, test } from 'vitest';
import { couldBeStudy, couldList } from '../../src/workspace/sniff.ts';
import { JSON_SHAPES } from '../data/shapes.js';

test.each([
  ['a blank target', 'x,y\n1,2\n3,4\n5,\n'],
  ['a title and decimal commas', 'Run 4\nx;y\n1,5;2\n3,5;4\n5;?\n'],
  ['a short row', 'x y\n1 2\n3 4\n5\n'],
  ['dates', 'day,y\n2024-01-01,2\n2024-01-02,4\n2024-01-03,NA\n'],
  ['a split column', 'x,split\n1,train\n2,train\n3,test\n'],
  ['queries after many rows', `x,y\n${'1.5,2.5\n'.repeat(100_000)}5,\n`],
  ['one query among many rows', `x,y\n${'1.5,2.5\n'.repeat(10_000)}5,\n${'1.5,2.5\n'.repeat(100_000)}`],
  ...JSON_SHAPES,
])('could be a study: %s', (_, text) => expect(couldBeStudy('data', text)).toBe(true));

test.each([
  ['complete.csv', `x,y\n${'1.5,2.5\n'.repeat(100_000)}`],
  ['addresses.csv', 'name,street,city\nAl,1 High St,Rome\nBo,2 Low St,\nCy,3 Mid St,Oslo\n'],
  ['notes.txt', 'Buy milk, eggs\nCall Al at 5\nDone\n'],
  ['package.json', '{"a":[{"x":1},{"x":2},{"x":3,"y":null}]}'],
  ['theme.json', '{"name":"x","size":12,"colors":{"a":"#fff","b":null}}'],
])('is no study: %s', (name, text) => expect(couldBeStudy(name, text)).toBe(false));

test('polate.json may list a file by name or by glob', () => {
  expect(couldList('{"known":"data/a.csv"}', '/w/data/a.csv')).toBe(true);
  expect(couldList('{"known":"a.csv"}', '/w/b.csv')).toBe(false);
  expect(couldList('{"known":"a.csv","queries":"runs/*"}', '/w/runs/b.csv')).toBe(true);
});
