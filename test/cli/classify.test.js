import { range } from 'd3-array';
import { spawnSync } from 'node:child_process';
import { linkSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { classify, readFile, suggest } from '../../dist/index.js';

const EXAMPLE = resolve('media/examples/regimes.csv');
let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'polate-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const save = (name, text) => writeFileSync(join(folder, name), text);
const polate = (args, input) =>
  spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], {
    cwd: folder,
    encoding: 'utf8',
    input,
    maxBuffer: Infinity,
  });

test('the table has every regime, and reasons for the unusual rows', () => {
  const { stdout, stderr, status } = polate(['classify', EXAMPLE]);
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /^predicting yield from 3 columns · 20 known rows\n1 auto, 1 inter, 2 extra, 1 hyper/,
  );
  expect(stdout).toMatch(
    /autopolation.*interpolation.*extrapolation.*hyperpolation.*pressure is 2 in every known row; here 5/s,
  );
});

test('JSON is what the library gives', async () => {
  const json = (...args) => JSON.parse(polate([...args, EXAMPLE, '--format', 'json']).stdout);
  const plain = (value) => JSON.parse(JSON.stringify(value));
  expect(json('classify', '--explain')).toEqual(
    plain(await classify(readFile(EXAMPLE), undefined, { explain: true })),
  );
  expect(json('suggest')).toEqual(await suggest(readFile(EXAMPLE)));
});

test.each([
  ['hyperpolation', 1],
  ['unseen-level,far', 1],
  ['unusual', 1],
  ['off-manifold,incomplete', 0],
  ['dubious', 2],
])('--fail-on %s exits %d', (names, status) => {
  expect(polate(['classify', EXAMPLE, '--fail-on', names]).status).toBe(status);
});

test('a gate never lets through a query that was not judged', () => {
  save('known.csv', 'a,b\n0,0\n1,0\n0,1\n');
  const { status, stderr } = polate(
    ['classify', 'known.csv', '-', '--fail-on', 'far'],
    'a,b\n0.1,0.1\nNA,NA\n',
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('not judged: 1 query, first at row 2')]);
});

test('bad input is named by file and line', () => {
  save('runs.csv', 'x,y\n1,2\n2,4\nthree,6\n4,8\n5,10\n6,\n');
  const { status, stdout, stderr } = polate(['classify', 'runs.csv']);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^polate: runs\.csv:4: .*three/)]);
  expect(polate(['classify', 'gone.csv'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('gone.csv'),
  });
});

describe('queries that come in several batches', () => {
  const COUNT = 90_000;
  const padding = 'x'.repeat(100);
  const queries = `x,comment\n${range(COUNT)
    .map((i) => `${i + 0.5},${padding}${i}\n`)
    .join('')}`;
  beforeEach(() => save('known.csv', 'x\n0\n50000\n'));

  test('keep their order and their numbers', () => {
    const { summary, queries: all } = JSON.parse(
      polate(['classify', 'known.csv', '-', '--format', 'json'], queries).stdout,
    );
    expect(summary).toMatchObject({ interpolation: 50_000, extrapolation: 40_000 });
    expect(all.map(({ row }) => row)).toEqual(range(1, COUNT + 1));
  });

  test('leave --out as it was when a late row is bad', () => {
    save('out.csv', 'earlier');
    const { status, stderr } = polate(
      ['classify', 'known.csv', '-', '--out', 'out.csv'],
      `${queries}soon,x\n`,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(`standard input:${COUNT + 2}`)]);
    expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toBe('earlier');
    expect(readdirSync(folder).sort()).toEqual(['known.csv', 'out.csv']);
  });
});

test('--out takes its format from its name, and never replaces an input', () => {
  const text = 'x,y\n1,2\n3,6\n2,\n';
  save('runs.csv', text);
  linkSync(join(folder, 'runs.csv'), join(folder, 'alias.csv'));
  expect(polate(['classify', 'runs.csv', '--out', 'alias.csv']).status).toBe(2);
  expect(readFileSync(join(folder, 'runs.csv'), 'utf8')).toBe(text);
  expect(polate(['classify', 'runs.csv', '--out', 'out.csv'])).toMatchObject({ status: 0, stdout: '' });
  expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toMatch(/^x,y,regime,flags,.*\n2,,interpolation,/);
});

test('escape sequences in cells do not reach the terminal', () => {
  save('known.csv', 'kind,x\na,1\na,2\nb,1\nb,2\n');
  const { stdout } = polate(['classify', 'known.csv', '-'], 'kind,x\n\u001b[2Jc,1\n');
  expect(stdout).toContain('[2Jc');
  expect(stdout).not.toContain('\u001b');
});

test('--out spares polate.json, and the known rows may come from standard input', () => {
  save('polate.json', '{}');
  const known = 'x,y\n1,1\n3,2\n2,\n';
  expect(polate(['classify', '-', '--out', 'polate.json'], known).stderr).toContain('overwrite an input');
  expect(polate(['classify', '-', '--format', 'csv'], known).stdout).toContain('2,,interpolation');
});
