import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { gaussianRows } from '../bench/harness.js';
import { launchChromium } from '../editor/chromium.js';
import { drawn, openPanel } from './harness.js';

const CLUSTERS = readFileSync('media/examples/two-clusters.csv', 'utf8');
const MARKUP = '<img src=x onerror=alert(1)>';

/** Labelled unit vectors. The first two are at right angles, unless `second` says otherwise. */
function sphere(second = [0, 1]) {
  const rows = gaussianRows(60, 24).map((row, index) => {
    const vector = [[1], second][index]?.concat(Array(24).fill(0)).slice(0, 24) ?? row;
    const embedding = vector.map((value) => value / (Math.hypot(...vector) || 1));
    return JSON.stringify({ word: ['east', 'north', MARKUP][index] ?? `w${index}`, embedding });
  });
  return rows.join('\n');
}

let browser, panel;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());
afterEach(async () => {
  await panel.close();
  expect(panel.errors).toEqual([]);
});

async function open(name, text, ends) {
  panel = await openPanel(browser, { name, text, focus: { tab: 'path', ends } });
  await panel.settle();
  return panel.page;
}
const verdict = () => panel.page.locator('.path .notice').first().textContent();

test('it opens on the void, and the slider moves on by keyboard', async () => {
  const page = await open('two-clusters.csv', CLUSTERS, [13, 326]);
  expect(await verdict()).toMatch(/crosses a void.*narrowest crossing/);
  expect(await page.locator('.step').textContent()).toMatch(/in a void.*interpolation.*far/);
  const { series } = await drawn(page, 'The paths over the known rows');
  expect(series.find(({ label }) => label === 'known rows').points).toHaveLength(600);
  expect(series.map(({ label }) => label)).toEqual(expect.arrayContaining(['lerp', 'geodesic', 'void']));

  await page.getByRole('slider').press('End');
  await page.getByRole('list', { name: 'Nearest rows' }).getByRole('button').first().press('Enter');
  await panel.settle();
  expect(panel.messages.at(-1)).toEqual({ type: 'reveal', side: 'source', row: 326 });
});

test('ends are chosen by label, kinds by arrow key, and both outlast a reload', async () => {
  const page = await open('words.jsonl', sphere());
  for (const [field, label] of [
    ['From', 'east'],
    ['To', 'north'],
  ]) {
    await page.getByRole('combobox', { name: field, exact: true }).fill(label);
    await page.keyboard.press('Enter');
  }
  await panel.settle();
  expect(await verdict()).toMatch(/^lerp loses 29% of its norm/);
  const lerp = (await drawn(page, 'Norm against t')).series.find(({ label }) => label === 'lerp');
  expect(lerp.points[50].y).toBeCloseTo(Math.SQRT1_2, 6);

  await page.getByRole('radio', { checked: true }).press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await page.reload();
  await page.getByText('slerp stays on the data').waitFor();
  expect(await page.getByRole('combobox', { name: 'To', exact: true }).inputValue()).toBe('north');
});

test('it follows an edit, and names an end that is gone', async () => {
  const page = await open('words.jsonl', sphere(), ['east', 'north']);
  await panel.edit(sphere([0, 0]));
  await page.getByText('There is a zero vector in row 2').waitFor();
  expect(await page.getByRole('radio', { name: /^slerp/ }).isDisabled()).toBe(true);
  await panel.edit(sphere().replace('north', 'south'));
  expect(await page.getByRole('alert').textContent()).toContain('No row is labelled "north"');
  expect(await page.getByRole('slider').isVisible()).toBe(false);
});

test('a label stays text, and the chosen path is exported with its coordinates', async () => {
  const page = await open('words.jsonl', sphere(), [3, 1]);
  await page.getByRole('slider').press('Home');
  expect(await page.locator('.step li').first().textContent()).toContain(MARKUP);
  expect(await page.locator('img').count()).toBe(0);

  await page.getByRole('button', { name: 'JSON' }).click();
  await expect.poll(() => panel.messages.at(-1).type, { timeout: 20_000 }).toBe('save');
  const { name, content } = panel.messages.at(-1);
  expect(name).toBe('words-lerp-3-1.json');
  expect(JSON.parse(content).steps[10].point.slice(0, 2)).toEqual([1, 0]);
});
