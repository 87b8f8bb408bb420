import { expect, test } from 'vitest';
import { path, readFile } from '../../dist/index.js';
import { polate } from './helpers.js';

const FILE = 'media/examples/two-clusters.csv';
const ENDS = ['--from', '13', '--to', '326'];
const run = (args, input) => polate(['path', ...args], input);

test('the table ends with a verdict and the survey', () => {
  const { stdout, status } = run([FILE, ...ENDS]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/lerp from row 13 to row 326.*crosses a void.*Across the table/s);
});

test('JSON is what the library gives', async () => {
  const { stdout } = run([FILE, ...ENDS, '--kind', 'geodesic', '--steps', '7', '--format', 'json']);
  const expected = await path(readFile(FILE), { from: 13, to: 326, kind: 'geodesic', steps: 7 });
  expect(JSON.parse(stdout)).toEqual(expected);
  expect(expected.steps).toHaveLength(7);
});

test('CSV holds only the steps, and labelled vectors may come from standard input', () => {
  const args = ['-', '--from', 'east', '--to', 'north', '--steps', '3', '--format', 'csv'];
  const { stdout, stderr } = run(args, 'east 1 0 0\nnorth 0 1 0\nup 0 0 1\n');
  expect(stdout.trim().split('\n')).toHaveLength(4);
  expect(stdout).toMatch(/^0\.5,0\.7071.*,0\.5,0\.5,0$/m);
  expect(stderr).toContain('loses 29% of its norm');
});

test('nearest rows that share a label are told apart', () => {
  const { stdout } = run(['-', '--from', '1', '--to', '3'], 'name,a,b\ncat,1,0\ncat,2,1\ndog,4,4\n');
  expect(stdout).toContain('cat (row 1), cat (row 2), dog\n');
});

test('without ends it surveys the table', () => {
  expect(JSON.parse(run([FILE, '--format', 'json']).stdout).survey.pairs).toBe(2000);
});

test.each([
  [['--from', '1'], 'needs both --from and --to'],
  [['--from', '1', '--to', '601'], 'There is no row 601'],
  [[...ENDS, '--steps', '1'], 'from 2 to 10000 steps'],
])('%j is bad usage', (args, message) => {
  expect(run([FILE, ...args])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
