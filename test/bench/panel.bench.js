// The Explorer in a browser, from the host's `open` message to the drawing.
/* global window, document, KeyboardEvent */
import { median } from 'd3-array';
import { launchChromium } from '../editor/chromium.js';
import { openPanel } from '../webview/harness.js';
import { csvText, gaussianRows, record } from './harness.js';

const RUNS = 5;
const browser = await launchChromium();

/** Milliseconds in the page from `act` until `done` holds. Both run there. */
function timeInPage(page, act, done, argument) {
  return page.evaluate(`new Promise((resolve) => {
    const argument = ${JSON.stringify(argument)};
    const labels = () => [...document.querySelectorAll('canvas')].flatMap(({ chart }) => chart.data.datasets.filter(({ data }) => data.length > 0).map(({ label }) => label));
    const start = performance.now();
    let frames = 0;
    (${act})(argument);
    const check = () => ((${done})(labels(), ++frames) ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(check));
    requestAnimationFrame(check);
  })`);
}

const open = ({ uri, tab }) =>
  window.dispatchEvent(
    new MessageEvent('message', { data: { type: 'open', uri, name: uri, focus: { tab } } }),
  );
const anyCurve = (labels) => labels.some((label) => ['auto', 'polynomial', 'gp', 'forest'].includes(label));
const everyCurve = (labels) => labels.includes('auto') && !document.querySelector('.chip[aria-busy=true]');

function table(rows, dims, queries, seed) {
  const names = [...Array.from({ length: dims }, (_, dim) => `x${dim + 1}`), 'target'];
  const cells = gaussianRows(rows + queries, dims + 1, seed).map(([noise, ...x], row) => [
    ...x,
    row < rows ? Math.sin(2 * x[0]) + x.at(-1) + noise / 10 : null,
  ]);
  return csvText(names, cells);
}

for (const dims of [1, 8]) {
  const panel = await openPanel(browser, { text: table(200, dims, 20, 1) });
  await panel.settle();
  let seed = 1;
  // Each run has new rows, so that no fit is at hand. The workers are running, as they are once a file is annotated.
  const timed = async (done) => {
    const times = [];
    while (times.length < RUNS) {
      panel.replace(table(200, dims, 20, ++seed));
      times.push(await timeInPage(panel.page, open, done, { uri: `${seed}.csv` }));
      await panel.settle();
    }
    return median(times);
  };
  record(`200 rows × ${dims}: the first curve`, await timed(anyCurve), 'ms', { under: 200 });
  record(`200 rows × ${dims}: every curve on show`, await timed(everyCurve), 'ms', { under: 2000 });
  await panel.close();
}

const large = await openPanel(browser, { text: table(100_000, 16, 10_000, 1), focus: { tab: 'map' } });
const { page } = large;
const size = '100,000 rows × 16, 10,000 queries';

/** Until the end of the second frame, by which a change is always drawn. */
async function response(act) {
  const times = [];
  while (times.length < RUNS) {
    times.push(await timeInPage(page, act, (_, frames) => frames === 2));
    await large.settle();
  }
  return median(times);
}

await large.settle();
const nextRow = () =>
  document
    .querySelector('[role=grid]')
    .dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true }));
const pan = () =>
  document
    .querySelector('main > :not([hidden]) canvas')
    .dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' }));
record(`${size}: selecting a query on the Map`, await response(nextRow), 'ms', { under: 100 });
record(`${size}: panning the Map`, await response(pan), 'ms', { under: 100 });
const fits = () => document.querySelector('[role=tab]').click();
record(`${size}: the first curve`, await timeInPage(page, fits, anyCurve), 'ms');
await large.settle();
record(`${size}: panning the Fits`, await response(pan), 'ms', { under: 100 });
await large.close();
await browser.close();
