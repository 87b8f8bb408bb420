import { expect, test } from 'vitest';
import { csvText } from '../bench/harness.js';
import { drawn, pixelOf, saved } from './harness.js';
import { HOSTILE, HOSTILE_CSV, upTo, usePanels } from './panels.js';

const open = usePanels();
const CHART = /fitted curves/;

/** t = x² at 0 to 10, with queries at 2.5 (row 12) and 13 (row 13). */
const parabola = (scale = 1) =>
  csvText(['x', 't'], [...upTo(11).map((x) => [x, scale * x * x]), [2.5, null], [13, null]]);

/** t = a + 2b on a triangle, with queries in rows 67 and 68. */
const TRIANGLE = csvText(
  ['a', 'b', 't'],
  [...upTo(11).flatMap((a) => upTo(11 - a).map((b) => [a, b, a + 2 * b])), [2.5, 1, null], [15, 3, null]],
);

const series = async (page, label) => (await drawn(page, CHART)).series.find((one) => one.label === label);
const chip = (page, name) => page.getByRole('button', { name, exact: true });

/** Expects a method's curve to follow `truth` wherever x is past `from`. */
async function expectCurve(page, label, truth, from = -Infinity) {
  const points = (await series(page, label)).points.filter(({ x }) => x > from);
  expect(points.length).toBeGreaterThan(20);
  for (const { x, y } of points) expect(y).toBeCloseTo(truth(x), 6);
}

test('a method is toggled, tuned and fanned, and the editor hears of it', async () => {
  const { page, settle, messages } = await open({ text: parabola() });
  expect(await series(page, 'linear')).toBeUndefined();
  await chip(page, 'linear').click();
  await chip(page, 'gp').click();
  await settle();
  await expectCurve(page, 'linear', (x) => 100 + 19 * (x - 10), 10);
  expect(await series(page, 'gp')).toBeUndefined();
  expect(messages.findLast(({ type }) => type === 'methods').specs).toEqual([
    'auto',
    'polynomial',
    'spline',
    'linear',
  ]);
  const dashes = await Promise.all(
    ['auto', 'polynomial', 'spline', 'linear'].map(async (name) => String((await series(page, name)).dash)),
  );
  expect(new Set(dashes).size).toBe(4);

  await page.getByLabel('Tune polynomial').click();
  await page.getByRole('spinbutton', { name: 'degree' }).fill('1');
  await page.keyboard.press('Enter');
  await settle();
  await expectCurve(page, 'polynomial:degree=1', (x) => 10 * x - 15);

  const before = (await drawn(page, CHART)).series.length;
  await page.getByLabel('Fan').selectOption('over degree');
  await settle();
  expect((await drawn(page, CHART)).series).toHaveLength(before + 5);
});

test('dragging the cut-off hides the rows past it, and shows what a method would have predicted', async () => {
  const { page, settle } = await open({ text: parabola() });
  await chip(page, 'linear').click();
  await settle();
  const { x: range } = await drawn(page, CHART);
  const grip = await page.getByText('◂ cut-off').boundingBox();
  const [[from], [to]] = await Promise.all([10, 6.5].map((x) => pixelOf(page, CHART, { x, y: 0 })));
  await page.mouse.move(grip.x + 10, grip.y + 5);
  await page.mouse.down();
  await page.mouse.move(grip.x + 10 + to - from, grip.y + 5, { steps: 6 });
  await page.mouse.up();
  await settle();
  expect((await series(page, 'hidden by the cut-off')).points.map(({ x }) => x)).toEqual([7, 8, 9, 10]);
  await expectCurve(page, 'linear', (x) => 36 + 11 * (x - 6), 6);
  expect((await drawn(page, CHART)).x).toEqual(range);
  // It misses by 2, 6, 12 and 20.
  const row = page.getByRole('table', { name: 'Scores' }).getByRole('row', { name: /linear/ });
  expect(await row.getByRole('cell').last().textContent()).toBe('12.1');

  await page.getByRole('slider', { name: 'Cut-off' }).press('End');
  await settle();
  await expectCurve(page, 'linear', (x) => 100 + 19 * (x - 10), 10);
});

test('a quick curve is drawn while a slow one is still out, and a failure is shown', async () => {
  let fail;
  const held = new Promise((_, reject) => (fail = reject));
  const intercept = ({ view, params }) => view === 'curve' && params.spec === 'auto' && held;
  const { page, settle } = await open({ text: parabola(), intercept, settled: false });
  await expect.poll(() => series(page, 'polynomial')).toBeDefined();
  expect(await series(page, 'auto')).toBeUndefined();
  fail(new Error('The worker died.'));
  await settle();
  expect(await page.getByRole('status').textContent()).toBe('auto is not drawn. The worker died.');
});

test('an exploding curve does not flatten the data, and is named', async () => {
  const text = csvText(['x', 't'], [...upTo(30).map((x) => [x, Math.sin(x * x)]), [45, null]]);
  const { page } = await open({ text, options: { method: 'polynomial:degree=12' } });
  const { y } = await drawn(page, CHART);
  expect(y[1] - y[0]).toBeLessThan(12);
  expect(await page.getByText('Off the chart').textContent()).toMatch(
    /polynomial:degree=12 (rises|falls) to -?(\d{5}|[\d.]+e\d)/,
  );
});

test('it says how far the methods agree', async () => {
  const { page, settle } = await open({ text: parabola() });
  for (const name of ['auto', 'gp', 'spline', 'linear']) await chip(page, name).click();
  await settle();
  // The noise is 1/√1.5, and the two curves lie (x - 9)(x - 10) apart, which is twice their deviation.
  const limit = 9.5 + Math.sqrt(0.25 + 2 / Math.sqrt(1.5));
  expect(await page.getByRole('heading', { name: /They/ }).textContent()).toBe(
    `They agree up to x = ${limit.toFixed(1)}.`,
  );
});

test('choices, cut-off and zoom are set by keyboard, survive a reload, and the curves follow an edit', async () => {
  const panel = await open({ text: parabola() });
  const { page, settle } = panel;
  await chip(page, 'linear').press('Space');
  await page.keyboard.press('Shift+Tab');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Tune spline');
  await page.getByRole('slider').press('PageDown');
  const whole = (await drawn(page, CHART)).x;
  await page.getByRole('img', { name: CHART }).press('+');
  await settle();
  await page.keyboard.press('ArrowRight');
  await settle();
  const zoomed = (await drawn(page, CHART)).x;
  expect(zoomed[1] - zoomed[0]).toBeCloseTo((whole[1] - whole[0]) / 1.3);
  expect(zoomed[0] + zoomed[1]).toBeGreaterThan(whole[0] + whole[1] + 1);
  expect((await drawn(page, /Divergence/)).x).toEqual(zoomed);

  await page.reload();
  await settle();
  expect((await drawn(page, CHART)).x).toEqual(zoomed);
  await expectCurve(page, 'linear', (x) => 81 + 17 * (x - 9), 9);
  await panel.edit(parabola(2));
  await settle();
  await expectCurve(page, 'linear', (x) => 162 + 34 * (x - 9), 9);
  await page.getByRole('img', { name: CHART }).press('0');
  await settle();
  expect((await drawn(page, CHART)).x).toEqual(whole);
});

test('the mouse zooms with Ctrl and pans, and the curves reach the new edges', async () => {
  const { page, settle } = await open({ text: parabola() });
  const whole = (await drawn(page, CHART)).x;
  const [x, y] = await pixelOf(page, CHART, { x: 9, y: 20 });
  await page.mouse.move(x, y);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, 100);
  await page.keyboard.up('Control');
  await settle();
  const wider = (await drawn(page, CHART)).x;
  expect(wider[1] - wider[0]).toBeGreaterThan(whole[1] - whole[0]);
  await page.mouse.down();
  await page.mouse.move(x - 200, y, { steps: 5 });
  await page.mouse.up();
  await settle();
  const panned = (await drawn(page, CHART)).x;
  expect(panned[1]).toBeGreaterThan(wider[1] + 3);
  expect((await series(page, 'polynomial')).points.at(-1).x).toBeGreaterThanOrEqual(panned[1]);
});

test('the slice runs through the selected query, and the selection is linked both ways', async () => {
  const { page, settle, send, messages } = await open({ text: TRIANGLE });
  await expectCurve(page, 'polynomial', (a) => a + 6);
  await send({ type: 'focus', focus: { queryRow: 67 } });
  await page.getByLabel('Along').selectOption('b');
  await settle();
  await expectCurve(page, 'polynomial', (b) => 2.5 + 2 * b);
  expect(await page.getByRole('region').innerText()).toMatch(
    /Row 67\s+interpolation.*mix of.*polynomial\s+4\.5/s,
  );

  await page.mouse.click(...(await pixelOf(page, CHART, (await series(page, 'extrapolation')).points[0])));
  await settle();
  expect(messages.findLast(({ type }) => type === 'reveal')).toMatchObject({ side: 'query', row: 68 });
  await expectCurve(page, 'polynomial', (b) => 15 + 2 * b);
});

test('dates are on a date axis, and are exported as dates', async () => {
  const rows = upTo(8).map((year) => [`${2010 + year}-01-01`, year < 7 ? year : null]);
  const panel = await open({ text: csvText(['day', 't'], rows) });
  expect((await drawn(panel.page, CHART)).ticks).toEqual(expect.arrayContaining(['2012', '2016']));
  await panel.page.getByTitle('Save the curves').click();
  expect(String((await saved(panel)).bytes)).toMatch(/^day,auto,.*divergence\n.*\n2013-01-01,/s);
});

test('the scores sort, and the charts export as a picture', async () => {
  const panel = await open({ text: parabola() });
  const table = panel.page.getByRole('table', { name: 'Scores' });
  await table.getByRole('button', { name: 'Beyond' }).click();
  await table.getByRole('button', { name: 'Beyond' }).click();
  const errors = (await table.locator('td:nth-child(3)').allTextContents()).map(Number);
  expect(errors).toHaveLength(4);
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  await panel.page.getByRole('button', { name: 'PNG' }).click();
  const { name, bytes } = await saved(panel);
  expect([name, bytes.toString('latin1', 1, 4)]).toEqual(['data-fits.png', 'PNG']);
  expect(bytes.readUInt32BE(16)).toBeGreaterThan(1800);
});

test('the curves take the colours of a new theme', async () => {
  const { page, setTheme, settle } = await open({ text: parabola() });
  const light = (await series(page, 'auto')).colour;
  await setTheme('dark');
  await settle();
  expect((await series(page, 'auto')).colour).not.toBe(light);
});

test("a user's text stays text, on the page and in an exported table", async () => {
  const panel = await open({ text: HOSTILE_CSV });
  const { page } = panel;
  expect(await page.getByRole('region').textContent()).toContain(`__proto__ ${HOSTILE.markup}`);
  await page.getByTitle('Save the curves').click();
  expect(String((await saved(panel)).bytes)).toMatch(/^"'=1\+cmd/);
  await page.getByRole('tab', { name: 'Map' }).click();
  await panel.settle();
  expect(await page.locator('img, #bold, a').count()).toBe(0);
});

test.each([
  ['no target', 'a,b\n1,2\n2,3\n3,5\n', 'Which column should be predicted?'],
  ['a text target', 'a,kind\n1,u\n2,v\n3,u\n4,v\n5,\n', 'Curves need a numeric target'],
  ['no study', 'name\nAda Byron\nAlan Turing\nKurt Gödel\n', 'Nothing to judge here yet'],
])('with %s it says what to do', async (_, text, title) => {
  const { page, messages, settle } = await open({ text });
  expect(await page.locator('.empty h2').textContent()).toBe(title);
  await page
    .locator('.empty')
    .getByRole('button', { name: /Choose|Set up/ })
    .click();
  await settle();
  expect(messages.at(-1)).toEqual({ type: 'setUp' });
});
