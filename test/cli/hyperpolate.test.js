import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findFormulas, hyperpolate, readFile } from '../../dist/index.js';

const CONE = 'media/examples/cone.csv';
const SLOW = { timeout: 60_000 };
const run = (...args) =>
  spawnSync(process.execPath, ['dist/cli.js', 'hyperpolate', ...args], { encoding: 'utf8' });

test('JSON is what the library gives', SLOW, async () => {
  const printed = JSON.parse(run(CONE, '--format', 'json').stdout);
  expect(printed).toEqual(await hyperpolate(readFile(CONE)));
  expect(printed.queries.map(({ value }) => value)).toEqual(
    [0, Math.hypot(4, 6), 10].map((z) => expect.closeTo(z, 9)),
  );
});

test('CSV leaves the target blank, and the warning goes to standard error', SLOW, () => {
  const { stdout, stderr } = run(CONE, '--format', 'csv');
  expect(stdout).toMatch(/^x,y,z,z_predicted,z_lower,z_upper,remark\n0,0,,0,/);
  expect(stderr).toMatch(/Conjecture/);
});

test.each([
  [['--new', 'y=far'], /Give a number/],
  [['--new', 'y'], /already a column/],
  [['--level', '90'], /between 0 and 1/],
])('%j is bad usage', SLOW, (args, message) => {
  expect(run(CONE, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('the library finds formulas', SLOW, async () => {
  const rows = Array.from({ length: 20 }, (_, t) => ({ t, height: 4.9 * t * t }));
  const { adequate, formulas } = await findFormulas(rows, { target: 'height' });
  expect([adequate, formulas[0].formula, formulas[0].python]).toEqual([true, '4.9*t^2', '4.9*t**2']);
});
