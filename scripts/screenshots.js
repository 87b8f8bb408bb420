// Retakes docs/images from the packed extension, in a real VS Code.
import { readFileSync, rmSync } from 'node:fs';
import { startCodeServer } from '../test/editor/code-server.js';
import { folderWith } from '../test/editor/folder.js';
import { THEMES, VSIX, openWorkbench } from '../test/editor/workbench.js';

/** Long enough for charts that have their data to finish drawing. */
const SETTLE_MS = 3000;

/** Each brings a window on the example to the state that its picture shows. */
const SCENES = {
  async explorer({ lens, panel }) {
    await lens('out-of-range').click();
    await panel.getByText(/[Tt]hey (already )?(dis)?agree/).waitFor();
  },
  async hover({ goToLine, hover }) {
    await goToLine(25);
    await (await hover()).getByText('nearest supported point').waitFor();
  },
};

const settings = {
  'workbench.colorTheme': THEMES.dark,
  'workbench.activityBar.location': 'hidden',
  'breadcrumbs.enabled': false,
  'editor.scrollBeyondLastLine': false,
};
const server = await startCodeServer({ vsix: VSIX, settings });
try {
  for (const [name, stage] of Object.entries(SCENES)) {
    const folder = folderWith({ 'regimes.csv': readFileSync('media/examples/regimes.csv') });
    const window = await openWorkbench(server, folder, { viewport: { width: 1400, height: 800 } });
    await window.run('View: Toggle Primary Side Bar Visibility');
    await window.open('regimes.csv');
    await window.lens('≈').waitFor();
    await stage(window);
    await window.page.mouse.move(0, 0);
    await window.page.waitForTimeout(SETTLE_MS);
    await window.page.locator('.part.editor').screenshot({ path: `docs/images/${name}.png` });
    await window.page.context().close();
    rmSync(folder, { recursive: true });
    console.log(`docs/images/${name}.png`);
  }
} finally {
  await server.stop();
}
