import { range } from 'd3-array';
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { csvText, gaussianRows } from '../bench/harness.js';
import { launchChromium } from '../editor/chromium.js';
import { drawn, openPanel, pixelOf } from './harness.js';

const CONE = readFileSync('media/examples/cone.csv', 'utf8');
const MARKUP = '<img src=x>';

let browser, panel;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());
afterEach(async () => {
  await panel.close();
  expect(panel.errors).toEqual([]);
});

async function open(text, options) {
  panel = await openPanel(browser, { text, focus: { tab: 'surface' }, ...options });
  await panel.settle();
  return panel.page;
}
const verdict = () => panel.page.locator('.surface .notice').first().textContent();
const cutAt = async () => Number(await panel.page.getByRole('slider').getAttribute('aria-valuetext'));

/** How light the heat map is at a place. Its colours get lighter as values rise. */
function lightness(place) {
  return panel.page.getByRole('img', { name: 'The surface' }).evaluate(({ chart }, { x, y }) => {
    const at = [chart.scales.x.getPixelForValue(x), chart.scales.y.getPixelForValue(y)];
    const [red, green] = chart.ctx.getImageData(...at, 1, 1).data;
    return red + green;
  }, place);
}

test('the cone is drawn as a conjecture, and a click or a key moves its cross-section', async () => {
  const page = await open(CONE);
  expect(await verdict()).toMatch(/^Conjecture: z = sqrt/);
  expect(await lightness({ x: 0.5, y: 7 })).toBeGreaterThan(await lightness({ x: 0.5, y: -4.5 }));
  expect(await lightness({ x: 0.5, y: -4.5 })).toBeGreaterThan(await lightness({ x: 0.5, y: -1 }));

  await page.mouse.click(...(await pixelOf(page, 'The surface', { x: -5, y: 6 })));
  const clicked = await cutAt();
  expect(Math.abs(clicked - 6)).toBeLessThan(0.3);
  await page.getByRole('slider').press('ArrowRight');
  await panel.settle();
  const y = await cutAt();
  expect(y).toBeGreaterThan(clicked);
  const { series } = await drawn(page, 'A cross-section');
  for (const point of series.find(({ label }) => label === 'candidate 1').points) {
    expect(point.y).toBeCloseTo(Math.hypot(point.x, y), 2);
  }
});

test('a formula is chosen by keyboard, copied, and still chosen after a reload', async () => {
  const page = await open(CONE);
  await page.getByRole('button', { name: 'LaTeX' }).press('Enter');
  await expect
    .poll(() => panel.messages.at(-1))
    .toEqual({ type: 'copy', text: expect.stringContaining('\\sqrt{') });
  await page.getByRole('radio', { checked: true }).press('ArrowDown');
  await page.reload();
  await page.getByText('z, by candidate 2').waitFor();
});

test('a baseline takes over the map and the answers', async () => {
  const page = await open(CONE);
  await page.getByLabel('Answer with').selectOption('extrusion from the nearest known row');
  await panel.settle();
  expect(await verdict()).toContain('with no interval');
  expect(await lightness({ x: 6.1, y: 6 })).toBe(await lightness({ x: 6.1, y: -4 }));
  const cells = await page.getByRole('grid', { name: 'Queries' }).locator('tbody tr').first().locator('td');
  expect((await cells.allTextContents()).slice(1, 4)).toEqual(['0', '0', '3']);
});

test('after an edit to noise it says that there is no evidence, and names stay text', async () => {
  const page = await open(CONE);
  const noise = gaussianRows(30, 1).map(([z], x) => [x, 3, z]);
  await panel.edit(csvText(['x', MARKUP, 'z'], [...noise, [1, 5, null]]));
  await page.getByText('No evidence:').waitFor();
  await panel.settle();
  expect(await verdict()).toContain(MARKUP);
  expect(await page.locator('img').count()).toBe(0);
});

test('rows on no slice get a surface once a new dimension is named', async () => {
  const rows = range(-10, 10.5, 0.5).map((x) => [x, Math.hypot(x, 3)]);
  const page = await open(csvText(['x', 'z'], [...rows, [12, null]]));
  expect(await verdict()).toContain('Name a new dimension');
  await page.getByLabel('New dimension').fill('depth');
  await page.keyboard.press('Enter');
  await panel.settle();
  expect(await page.getByRole('radiogroup').textContent()).toContain('depth');
});

test('the search can be stopped, and started again', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  panel = await openPanel(browser, { text: CONE, focus: { tab: 'surface' }, intercept: () => held });
  await panel.page.getByRole('button', { name: 'Stop' }).click();
  await expect.poll(() => panel.messages.at(-1).type).toBe('cancel');
  release();
  await panel.page.getByRole('button', { name: 'Try again' }).click();
  await panel.settle();
  expect(await verdict()).toMatch(/^Conjecture/);
});
