// What a user does in a VS Code window, for the browser tests and the screenshots.
import { resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

/** What `npm run package` writes. */
export const VSIX = resolve(`${manifest.name}-${manifest.version}.vsix`);

export const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  contrast: 'Default High Contrast',
};

const LIST_MS = 10_000;
const LIST_TRIES = 6;

/** Opens `folder` in a window of a started code-server. */
export async function openWorkbench(codeServer, folder, pageOptions) {
  const page = await codeServer.newPage(pageOptions);
  page.setDefaultTimeout(60_000);
  await page.goto(codeServer.address(folder));
  await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();

  const picker = page.locator('.quick-input-widget');
  const choice = (text) => picker.locator('.monaco-list-row', { hasText: text }).first();
  const quickOpen = async (typed, text) => {
    // A list is made once for each text typed, and may be made before an extension has offered its commands.
    for (let tries = 1; ; tries++) {
      try {
        await page.locator('.command-center-center').click();
        await picker.locator('.quick-input-box input').fill(typed, { timeout: LIST_MS });
        return await choice(text).click({ timeout: LIST_MS });
      } catch (error) {
        if (tries === LIST_TRIES) throw error;
        await page.keyboard.press('Escape');
      }
    }
  };
  return {
    page,
    picker,
    choice,
    /** The Explorer panel's page. */
    panel: page.frameLocator('iframe.webview.ready').frameLocator('#active-frame'),
    lens: (text) => page.locator('.codelens-decoration a', { hasText: text }).first(),
    line: (text) => page.locator('.view-line', { hasText: text }).first(),
    notice: (text) => page.locator('.notification-list-item', { hasText: text }).first(),
    run: (title) => quickOpen(`>${title}`, title),
    goToLine: (line) => quickOpen(`:${line}`, `${line}`),
    async open(name) {
      await quickOpen(name, name);
      await page.locator(`.monaco-editor[data-uri$="${name}"] .view-line`).first().waitFor();
    },
    /** Shows the hover at the cursor. */
    async hover() {
      await page.keyboard.press('ControlOrMeta+K');
      await page.keyboard.press('ControlOrMeta+I');
      return page.locator('.monaco-hover:visible').first();
    },
  };
}
