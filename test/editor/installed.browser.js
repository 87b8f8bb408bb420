// The packed .vsix, installed into a fresh profile and used with mouse and keyboard.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { EXAMPLE, SQUARE, STUDY } from '../server/setup.js';
import { drawn } from '../webview/harness.js';
import { startCodeServer } from './code-server.js';
import { folderWith } from './folder.js';
import { VSIX, openWorkbench } from './workbench.js';

/** Starts a code-server for the tests of one `describe`, and gives a way to open a window on new files. */
function windows(options) {
  let server;
  beforeAll(async () => {
    server = await startCodeServer({ vsix: VSIX, ...options });
    return () => server.stop();
  });
  return async (files, opened = '.') => {
    const folder = folderWith(files);
    const window = await openWorkbench(server, join(folder, opened));
    onTestFinished(async () => {
      await window.page.context().close();
      rmSync(folder, { recursive: true, force: true });
    });
    return { ...window, folder };
  };
}

const cursorLine = (page, line) => page.getByRole('button', { name: new RegExp(`^Ln ${line},`) }).waitFor();

describe('in a trusted window', () => {
  const windowOn = windows();

  test('a lens opens the Explorer at its row, and the two stay linked through edits and a reload', async () => {
    const { page, panel, lens, open, goToLine, run } = await windowOn({ 'runs.csv': EXAMPLE });
    await open('runs.csv');
    await lens('20 known rows · 1 auto, 1 inter, 2 extra, 1 hyper').waitFor();
    await lens('≈').waitFor();
    await lens('hyperpolation').click();
    const card = panel.getByRole('region', { name: 'Selected query' }).filter({ visible: true });
    await card.filter({ hasText: /Row 25.*hyperpolation.*pressure/is }).waitFor();
    const curves = async () =>
      (await drawn(panel, 'The fitted curves')).series.filter(({ points }) => points.length > 20);
    await expect.poll(async () => (await curves()).map(({ label }) => label)).toContain('gp');

    await goToLine(22);
    await card.filter({ hasText: /Row 21.*autopolation/is }).waitFor();
    await card.getByText('row 9').first().click();
    await cursorLine(page, 10);

    await page.locator('.view-line', { hasText: '74,25,2,' }).click();
    await page.keyboard.press('End');
    await page.keyboard.type('47');
    await panel.getByText('21 known rows').first().waitFor();
    await run('File: Save All Files');
    await page.locator('.tab.dirty').waitFor({ state: 'detached' });

    await Promise.all([page.waitForEvent('load'), run('Developer: Reload Window')]);
    await panel.getByText('21 known rows').first().waitFor();
  });

  test("a hover's link goes to the known row, and a problem's code to its section of the guide", async () => {
    const { page, panel, lens, open, goToLine, hover, run } = await windowOn({ 'runs.csv': EXAMPLE });
    await open('runs.csv');
    await lens('≈').waitFor();
    await goToLine(22);
    await (await hover()).locator('a', { hasText: 'row 9' }).first().click();
    await cursorLine(page, 10);

    await run('View: Toggle Problems');
    await page.locator('.markers-panel a', { hasText: 'hyperpolation' }).click();
    const heading = panel.getByRole('heading', { name: 'hyperpolation' });
    await expect
      .poll(() => heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top)))
      .toBeLessThan(100);
  });

  test('Set Up Study screens a test file against a training file, and a report is exported', async () => {
    const files = { 'train.csv': SQUARE, 'test.csv': 'x,y,z\n15,5,20\n2,2,4\n' };
    const { page, folder, picker, choice, lens, open, run, notice } = await windowOn(files);
    await open('test.csv');
    await run('Polate: Set Up Study');
    await choice('holds the queries').click();
    await choice('train.csv').click();
    for (const step of ['Target', 'Features']) {
      await picker.getByText(`Set Up Study: ${step}`).waitFor();
      await page.keyboard.press('Enter');
    }
    await lens(
      'predicting z from 2 columns · 5 known rows · from train.csv · 0 auto, 1 inter, 1 extra',
    ).waitFor();
    await expect
      .poll(() => JSON.parse(readFileSync(join(folder, 'polate.json'), 'utf8')))
      .toEqual({ studies: [{ known: 'train.csv', queries: 'test.csv', target: 'z' }] });

    await run('Polate: Classify a Point');
    await choice('autopolation').waitFor();
    await picker.locator('.quick-input-box input').fill('3, 40');
    await choice('extrapolation').waitFor();
    await page.keyboard.press('Escape');

    await run('Polate: Export Report');
    await expect
      .poll(() => picker.locator('.quick-input-box input').inputValue())
      .toContain('test-report.html');
    await picker.getByRole('button', { name: 'OK' }).click();
    await notice('Saved test-report.html').waitFor();
    expect(existsSync(join(folder, 'test-report.html'))).toBe(true);
  });

  test('markup in a file stays text', async () => {
    const name = '[run](command:polate.restart) <img src=x> $(zap) https://example.com';
    const { page, panel, lens, open, goToLine, hover } = await windowOn({
      'a.csv': `x,${name}\n1,2\n2,4\n3,6\n4,8\n9,\n`,
    });
    await open('a.csv');
    await lens('≈').waitFor();
    expect(
      (await lens('predicting').innerText()).replaceAll('\u200b', '').replaceAll('\u00a0', ' '),
    ).toContain(name);
    await goToLine(1);
    const shown = await hover();
    await shown.getByText(name).waitFor();
    expect(await shown.locator('.markdown-hover :is(a, img, .codicon-zap)').count()).toBe(0);
    await page.keyboard.press('Escape');
    await lens('extrapolation').click();
    await panel.getByText(name).first().waitFor();
    expect(await panel.locator('img').count()).toBe(0);
  });

  test('the walkthrough opens an example in the Explorer', async () => {
    const { page, panel, choice, run } = await windowOn({ 'notes.md': '' });
    await run('Welcome: Open Walkthrough');
    await choice('Get Started with Polate').click();
    await page.getByText('Check a path between two rows').click();
    await page.getByRole('button', { name: 'Cross Two Clusters' }).click();
    await panel
      .getByText(/crosses a void/)
      .first()
      .waitFor();
  });

  test('each folder of a workspace has its own settings', async () => {
    const { lens, open, page } = await windowOn(
      {
        'both.code-workspace': JSON.stringify({ folders: [{ path: 'one' }, { path: 'two' }] }),
        'one/train.csv': SQUARE,
        'one/test.csv': 'x,y\n15,5\n',
        'one/polate.json': STUDY,
        'two/runs.csv': EXAMPLE,
        'two/.vscode/settings.json': JSON.stringify({ 'polate.maxLenses': 1 }),
      },
      'both.code-workspace',
    );
    await open('test.csv');
    await lens('extrapolation').waitFor();
    await open('runs.csv');
    await page.locator('.view-line', { hasText: /75,30,5,.*hyperpolation/ }).waitFor();
  });
});

describe('in Restricted Mode', () => {
  const windowOn = windows({ restricted: true });

  test('files are annotated, but polate.json cannot reach outside the workspace', async () => {
    const files = {
      'train.csv': SQUARE,
      'inner/runs.csv': EXAMPLE,
      'inner/test.csv': 'x,y\n15,5\n',
      'inner/polate.json': STUDY.replace('train.csv', '../train.csv'),
    };
    const { page, lens, open } = await windowOn(files, 'inner');
    await page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    await open('runs.csv');
    await lens('1 auto, 1 inter, 2 extra, 1 hyper').waitFor();
    await open('test.csv');
    await lens('outside this workspace').waitFor();
  });
});
