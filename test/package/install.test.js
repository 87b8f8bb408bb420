// Installs the npm package as a user would. It needs the npm registry, and tests the last commit by its git URL.
import { execFile } from 'node:child_process';
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../editor/folder.js';

const TSC = resolve('node_modules/typescript/bin/tsc');

async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch(({ message, stdout }) => {
    throw new Error(message + stdout);
  });
  return stdout;
}

const SOURCES = {
  async 'npm pack'(folder) {
    await run('.', 'npm', 'pack', '--pack-destination', folder);
    return `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`;
  },
  async 'a git URL'() {
    return `git+${pathToFileURL('.')}#${(await run('.', 'git', 'rev-parse', 'HEAD')).trim()}`;
  },
};

test.each(Object.keys(SOURCES))(
  'installed from %s, it runs polate and imports with types',
  async (source) => {
    const folder = folderWith({
      'package.json': '{ "type": "module", "private": true }',
      'consumer.ts': readFileSync('test/package/consumer.ts'),
      'runs.csv': readFileSync('media/examples/regimes.csv'),
    });
    onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
    await run(
      folder,
      'npm',
      'install',
      '--prefer-offline',
      '--no-audit',
      '--no-fund',
      await SOURCES[source](folder),
    );

    const polate = (...args) => run(folder, join(folder, 'node_modules/.bin/polate'), ...args);
    const { summary } = JSON.parse(await polate('classify', 'runs.csv', '--format', 'json'));
    expect(summary).toMatchObject({ autopolation: 1, interpolation: 1, extrapolation: 2, hyperpolation: 1 });
    // A report needs the workers and the panel's bundle.
    await polate('report', 'runs.csv', '--out', 'report.html');
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('hyperpolation');

    await run(
      folder,
      process.execPath,
      TSC,
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      'consumer.ts',
    );
    expect(JSON.parse(await run(folder, process.execPath, 'consumer.js'))).toEqual({
      regimes: ['interpolation', 'extrapolation'],
      values: [3, 18],
      refused: true,
    });
  },
);
