// The built panel in a browser, with a stand-in for the editor that answers from the real view functions.
import { pathToFileURL } from 'node:url';
import { load } from '../bench/harness.js';
import { THEMES } from './themes.js';

const polate = await load(
  'src/analysis/engine/worker-engine.ts',
  'src/analysis/study/find.ts',
  'src/analysis/verdicts/classifier.ts',
  'src/analysis/views/answer.ts',
  'src/analysis/views/study-context.ts',
  'src/data/read.ts',
  'src/protocol/page.ts',
);

/** Its requests are answered by `page.route`, and never reach a socket. */
const ORIGIN = 'http://panel.test';

function contextOf({ name, text, queries, options }, classifier, engine) {
  const source = polate.sourceFrom(name, text);
  try {
    const study = polate.findStudy(source, queries && polate.sourceFrom('queries.csv', queries), options);
    return polate.studyContext(study, classifier, { engine });
  } catch (error) {
    const refuse = () => {
      throw error;
    };
    return { source, study: refuse, verdicts: refuse };
  }
}

function applyTheme({ className, style }) {
  document.body.className = className;
  document.documentElement.style.cssText = style;
}

/** Runs in the page, in place of what VS Code puts there. */
function provideApi() {
  window.acquireVsCodeApi = () => ({
    postMessage: (message) => window.toHost(JSON.stringify(message)),
    getState: () => JSON.parse(sessionStorage.state ?? 'null') ?? undefined,
    setState: (state) => (sessionStorage.state = JSON.stringify(state)),
  });
}

/**
 * Opens the panel on `text`, or on `text` and `queries`. `messages` holds all that the panel has sent, and
 * `errors` whatever went wrong in the page. `intercept(message)` may throw, or hold an answer back.
 */
export async function openPanel(
  browser,
  { theme = 'light', width = 640, height = 900, focus = {}, intercept, ...given },
) {
  const file = { name: 'data.csv', options: {}, ...given };
  const engine = new polate.WorkerEngine();
  const classifier = new polate.Classifier(engine);
  let context = contextOf(file, classifier, engine);
  const page = await browser.newPage({ viewport: { width, height } });
  const [messages, errors, running] = [[], [], new Map()];
  const send = async (message) => {
    const post = (json) => window.postMessage(JSON.parse(json));
    if (!page.isClosed()) await page.evaluate(post, JSON.stringify(message)).catch(() => {});
  };

  async function answer(message) {
    const { id, view, params } = message;
    const { signal } = running.set(id, new AbortController()).get(id);
    const job = { engine, signal, onProgress: (share) => send({ type: 'progress', id, share }) };
    const publish = (result) => send({ type: 'partial', id, result });
    try {
      await intercept?.(message);
      await send({
        type: 'answer',
        id,
        result: await polate.answerView(view, params, { ...context, job, publish }),
      });
    } catch (error) {
      await send({ type: 'failure', id, message: error.message });
    }
    running.delete(id);
  }

  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (entry) => entry.type() === 'error' && errors.push(entry.text()));
  await page.exposeFunction('toHost', async (json) => {
    const message = JSON.parse(json);
    messages.push(message);
    if (message.type === 'ask') void answer(message);
    else if (message.type === 'cancel') running.get(message.id)?.abort();
    else if (message.type === 'ready') {
      await page.evaluate(applyTheme, THEMES[theme]);
      await send({ type: 'open', uri: pathToFileURL(file.name).href, name: file.name, focus });
    }
  });
  await page.addInitScript(provideApi);
  await page.route(`${ORIGIN}/**`, (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname !== '/') return route.fulfill({ path: `dist${pathname}` });
    const body = polate.panelPage('Polate', { scriptUri: '/webview.js', styleUri: '/webview.css' });
    return route.fulfill({ body, contentType: 'text/html' });
  });
  await page.goto(ORIGIN);

  return {
    page,
    messages,
    errors,
    send,
    setTheme: (name) => page.evaluate(applyTheme, THEMES[(theme = name)]),
    /** Changes the file without telling the panel. */
    replace: (text) => void (context = contextOf({ ...file, text }, classifier, engine)),
    edit(text) {
      this.replace(text);
      return send({ type: 'changed' });
    },
    /** Waits until the panel has every answer, has drawn them, and asks nothing more. */
    async settle() {
      for (
        let seen = -1;
        running.size > 0 || seen < messages.length || !messages.some(({ type }) => type === 'ask');
      ) {
        seen = running.size > 0 ? -1 : messages.length;
        await page.waitForTimeout(200);
        await page.evaluate(
          () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
        );
      }
    },
    async close() {
      await page.close();
      await engine.close();
    },
  };
}

/** What the chart whose label matches has drawn: its axes, and each series with its points. */
export function drawn(page, label) {
  return page.getByRole('img', { name: label }).evaluate(({ chart }) => ({
    x: [chart.scales.x.min, chart.scales.x.max],
    y: [chart.scales.y.min, chart.scales.y.max],
    ticks: chart.scales.x.ticks.map((tick) => tick.label),
    series: chart.data.datasets.map(({ label, data, borderColor, borderDash, fill }) => ({
      label,
      colour: borderColor,
      dash: borderDash,
      filled: Boolean(fill),
      points: data.map(({ x, y }) => ({ x, y })),
    })),
  }));
}

/** Where a point of that chart is on the page. */
export function pixelOf(page, label, point) {
  return page.getByRole('img', { name: label }).evaluate((canvas, { x, y }) => {
    const [{ left, top }, { scales }] = [canvas.getBoundingClientRect(), canvas.chart];
    return [left + scales.x.getPixelForValue(x), top + scales.y.getPixelForValue(y)];
  }, point);
}

/** The last file that the panel asked to save. */
export async function saved({ messages, settle }) {
  await settle();
  const { name, content, encoding } = messages.findLast(({ type }) => type === 'save');
  return { name, bytes: Buffer.from(content, encoding) };
}
