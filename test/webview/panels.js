import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../editor/chromium.js';
import { openPanel } from './harness.js';

/** Gives a file's tests a function that opens a panel and waits for it. An error in the page fails the test. */
export function usePanels() {
  let browser;
  const panels = [];
  beforeAll(async () => (browser = await launchChromium()));
  afterAll(() => browser.close());
  afterEach(async () => {
    for (const panel of panels.splice(0)) {
      await panel.close();
      expect(panel.errors).toEqual([]);
    }
  });
  return async ({ settled = true, ...options }) => {
    const panel = await openPanel(browser, options);
    panels.push(panel);
    if (settled) await panel.settle();
    return panel;
  };
}

export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** Text that would do harm if it were ever read as more than text. */
export const HOSTILE = {
  markup: '<img src=x onerror=document.title=1></script><b id=bold>',
  formula: '=1+cmd|x!A1',
};

/** A study with that text in its names and its cells. */
export const HOSTILE_CSV = [
  [HOSTILE.formula, '__proto__', HOSTILE.markup],
  ...upTo(20).map((x) => [x, x % 2 ? HOSTILE.markup : '[a](command:x)', x * x]),
  [30, HOSTILE.markup, ''],
].join('\n');
