// Runs a module inside VS Code's extension host, with this checkout loaded as the extension.
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { findCodeServer, startCodeServer } from './code-server.js';

async function inCodeServer(folder, tests) {
  const server = await startCodeServer({ development: true });
  try {
    const page = await server.newPage();
    const log = [];
    let finish;
    const exit = new Promise((resolve) => (finish = resolve));
    await page.exposeFunction('codeAutomationLog', (_level, parts) => log.push(parts.join(' ')));
    await page.exposeFunction('codeAutomationExit', finish);
    await page.goto(server.address(folder, tests));
    if ((await exit) !== 0) throw new Error(log.join('\n'));
  } finally {
    await server.stop();
  }
}

/** Desktop VS Code, unless a code-server is given, or is installed and the download fails. */
async function desktop() {
  if (process.env.CODE_SERVER) return undefined;
  return downloadAndUnzipVSCode().catch((error) => {
    if (!findCodeServer()) throw error;
  });
}

/** Opens `folder`, calls the `main(folder)` that `module` exports, and gives its result. */
export async function runInVSCode(module, folder) {
  const tests = resolve('.cache', `${parse(module).name}.cjs`);
  const result = join(folder, '.result');
  const contents = `
    import { writeFileSync } from 'node:fs';
    import { main } from ${JSON.stringify(resolve(module))};
    export const run = async () => writeFileSync(${JSON.stringify(result)}, JSON.stringify(await main(${JSON.stringify(folder)})));`;
  await build({
    stdin: { contents, resolveDir: resolve() },
    outfile: tests,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });

  const vscodeExecutablePath = await desktop();
  if (vscodeExecutablePath) {
    const launchArgs = [folder, '--disable-extensions', `--user-data-dir=${join(folder, '.profile')}`];
    await runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: resolve(),
      extensionTestsPath: tests,
      launchArgs,
    });
  } else await inCodeServer(folder, tests);
  return JSON.parse(readFileSync(result, 'utf8'));
}
