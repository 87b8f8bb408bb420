import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratch } from '../bench/harness.js';
import { launchChromium } from '../editor/chromium.js';
import { drawn } from './harness.js';
import { HOSTILE, HOSTILE_CSV } from './panels.js';

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());

/** Writes a report and opens it from its file. `trouble` holds errors, and requests for anything else. */
async function openReport(...args) {
  const out = join(scratch, 'report.html');
  execFileSync(process.execPath, ['dist/cli.js', 'report', ...args, '--out', out], { stdio: 'pipe' });
  const page = await browser.newPage({ offline: true });
  const { href } = pathToFileURL(out);
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.stack));
  page.on('console', (entry) => entry.type() === 'error' && trouble.push(entry.text()));
  page.on('request', (request) => request.url() !== href && trouble.push(request.url()));
  await page.goto(href);
  return { page, trouble, html: readFileSync(out, 'utf8') };
}

const labels = async (page, chart = /fitted curves/) =>
  (await drawn(page, chart)).series.map(({ label }) => label);

test('a report works from its file, without the controls that need an editor', async () => {
  const { page, trouble } = await openReport('media/examples/regimes.csv');
  await expect.poll(() => labels(page)).toEqual(expect.arrayContaining(['auto', 'gp', 'known rows']));
  await page.getByRole('button', { name: 'mlp', exact: true }).click();
  await page.getByLabel('Along').selectOption('minutes');
  await expect
    .poll(
      async () =>
        (await drawn(page, /fitted curves/)).series.find(({ label }) => label === 'mlp')?.points.at(-1).x,
    )
    .toBeLessThan(100);
  await expect.poll(() => page.getByRole('table', { name: 'Scores' }).textContent()).toMatch(/mlp\d/);
  expect(
    await page
      .getByRole('slider')
      .or(page.getByLabel(/Tune|Add a method|Next query/))
      .or(page.getByText('Change', { exact: true }))
      .count(),
  ).toBe(0);
  const download = page.waitForEvent('download');
  await page.getByTitle('Save the curves').click();
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/^minutes,auto,/);

  await page.getByRole('tab', { name: 'Map' }).click();
  await page.getByLabel('y', { exact: true }).selectOption('pressure');
  await page.getByRole('gridcell', { name: 'hyperpolation' }).click();
  await expect.poll(() => page.getByRole('region').textContent()).toMatch('pressure is 2 in every known row');
  await expect.poll(async () => (await drawn(page, /two columns/)).y[1]).toBeCloseTo(5.15);
  await page.getByRole('tab', { name: 'Surface' }).click();
  await page.getByRole('img').first().waitFor();
  expect(await page.getByText('This report does not hold').count()).toBe(0);
  expect(trouble).toEqual([]);
});

test("a report shows the methods asked for, keeps a user's text as text, and names no folder", async () => {
  const file = join(scratch, 'a&lt;b.csv');
  writeFileSync(file, HOSTILE_CSV);
  const { page, trouble, html } = await openReport(
    file,
    '--method',
    'polynomial:degree=2',
    '--method',
    'spline',
  );
  await expect.poll(() => labels(page)).toContain('polynomial:degree=2');
  expect(await labels(page)).not.toContain('auto');
  await expect.poll(() => page.getByRole('region').textContent()).toContain(HOSTILE.markup);
  expect(await page.getByRole('status').textContent()).toMatch('spline is not drawn.');
  expect(await page.title()).toBe('Polate: a&lt;b.csv');
  expect(await page.locator('img, #bold').count()).toBe(0);
  expect(html).not.toContain(scratch);
  expect(trouble).toEqual([]);
});
