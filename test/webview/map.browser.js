import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { csvText, gaussianRows } from '../bench/harness.js';
import { drawn, pixelOf, saved } from './harness.js';
import { upTo, usePanels } from './panels.js';

const open = usePanels();
const focus = { tab: 'map' };
const REGIMES = readFileSync('media/examples/regimes.csv', 'utf8');
const COLUMNS = /two columns/;

const pointsOf = async (page, chart, label) =>
  (await drawn(page, chart)).series.filter((one) => one.label === label).flatMap(({ points }) => points);
const selectedRow = (page) => page.locator('tr[aria-selected=true] td').first().textContent();

test('each regime stands where its distances put it', async () => {
  const { page } = await open({ text: REGIMES, focus });
  const signs = async (regime) =>
    (await pointsOf(page, /by distance/, regime)).map(({ x, y }) => [Math.sign(x), Math.sign(y)]);
  expect(await signs('interpolation')).toEqual([[0, 0]]);
  expect(await signs('extrapolation')).toEqual([
    [1, 0],
    [1, 0],
  ]);
  expect(await signs('hyperpolation')).toEqual([[0, 1]]);
  expect(await signs('held-out known rows')).toHaveLength(20);
  expect(await page.getByText('A projection can hide').textContent()).toMatch(
    '1 query outside the true hull looks inside',
  );
});

test('the selection is linked between the editor, the charts and the table', async () => {
  const { page, send, settle, messages } = await open({ text: REGIMES, focus });
  const revealed = () => messages.filter(({ type }) => type === 'reveal').map(({ row }) => row);
  await send({ type: 'focus', focus: { queryRow: 25 } });
  await settle();
  expect(await selectedRow(page)).toBe('25');
  expect(await page.getByRole('region').textContent()).toMatch(/pressure is 2 in every known row/);
  expect(revealed()).toEqual([]);

  await page.getByLabel('x', { exact: true }).selectOption('temperature');
  await page.getByLabel('y', { exact: true }).selectOption('minutes');
  await settle();
  await page.mouse.click(...(await pixelOf(page, COLUMNS, { x: 130, y: 15 })));
  await settle();
  expect(await selectedRow(page)).toBe('24');
  await page.locator('.table:has([role=grid])').press('ArrowUp');
  await settle();
  expect(revealed()).toEqual([24, 23]);
});

test('the table filters, sorts and exports, and follows an edit', async () => {
  const panel = await open({ text: REGIMES, focus });
  const { page } = panel;
  await page.getByLabel('Show').selectOption('extrapolation (2)');
  await panel.settle();
  for (let click = 0; click < 2; click++) await page.getByRole('button', { name: 'Distance' }).click();
  await page.getByTitle('Save this table').click();
  expect(String((await saved(panel)).bytes)).toMatch(
    /^Row,Regime.*\n24,extrapolation,.*\n23,extrapolation,.*\n$/,
  );
  await panel.edit(REGIMES.replace('130,15', '80,15'));
  await panel.settle();
  expect(await page.getByRole('grid').locator('td:first-child').allTextContents()).toEqual(['23']);
});

test('verdicts that could not be had show as a failure, not as an empty map', async () => {
  const intercept = ({ view }) => view === 'queries' && Promise.reject(new Error('The server stopped.'));
  const { page } = await open({ text: REGIMES, focus, intercept });
  expect(await page.getByRole('alert').textContent()).toMatch('The server stopped.');
});

test("the user's own model is scored by regime", async () => {
  const text = csvText(
    ['x', 't'],
    upTo(11).map((x) => [x, x]),
  );
  const rows = upTo(6).flatMap((step) => [
    [step + 0.5, 0, 1],
    [step + 20, 0, 3],
  ]);
  const queries = csvText(['x', 't', 'mine'], rows);
  const { page } = await open({ text, queries, focus, options: { target: 't', prediction: 'mine' } });
  const errors = await page.locator('section', { hasText: 'Your model: mine' }).innerText();
  expect(errors).toMatch(/interpolation\s+6\s+1\s+extrapolation\s+6\s+3\s/);
});

test('a large study is thinned, but for its unusual queries', async () => {
  const known = gaussianRows(6000, 2).map((row) => [...row, 1]);
  const queries = gaussianRows(4000, 2, 2).map(([a, b], index) => [
    index < 1000 ? a + 50 : a / 4,
    b / 4,
    null,
  ]);
  const { page, send, settle } = await open({
    text: csvText(['a', 'b', 't'], [...known, ...queries]),
    focus,
  });
  expect((await pointsOf(page, COLUMNS, 'known rows')).length).toBeLessThanOrEqual(2000);
  expect((await pointsOf(page, COLUMNS, 'interpolation')).length).toBeLessThan(1000);
  expect(await pointsOf(page, COLUMNS, 'extrapolation')).toHaveLength(1000);
  await send({ type: 'focus', focus: { queryRow: 9500 } });
  await settle();
  expect(await selectedRow(page)).toBe('9500');
  expect(await page.getByRole('grid').getByRole('row').count()).toBeLessThan(40);
});
