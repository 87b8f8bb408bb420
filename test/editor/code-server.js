// A real VS Code that needs no download: code-server in a fresh profile, shown in Chromium.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import which from 'which';
import { launchChromium } from './chromium.js';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
};

const FLAGS = [
  ...['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--ignore-last-opened'],
  ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
];

/** The code-server that `CODE_SERVER` names, or else the one on the PATH. */
export function findCodeServer() {
  return process.env.CODE_SERVER ?? which.sync('code-server', { nothrow: true });
}

function listeningAt(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output += chunk;
      const [, origin] = /listening on (http:\/\/[\d.:]+)/.exec(output) ?? [];
      if (origin) resolve(origin);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject).on('exit', () => reject(new Error(`code-server ended early:\n${output}`)));
  });
}

/**
 * Starts code-server with `vsix` installed, or with this checkout loaded for `development`. With
 * `restricted`, folders open in Restricted Mode.
 */
export async function startCodeServer({ vsix, development = false, settings = {}, restricted = false } = {}) {
  const command = findCodeServer();
  if (!command) throw new Error('These tests need code-server: install it, or set CODE_SERVER.');
  const profile = mkdtempSync(join(tmpdir(), 'polate-profile-'));
  mkdirSync(join(profile, 'User'));
  writeFileSync(join(profile, 'User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  const folders = [
    ...['--user-data-dir', profile, '--extensions-dir', join(profile, 'extensions')],
    ...['--config', join(profile, 'config.yaml')],
  ];
  // code-server runs no extension under an older Node than the one that is installed beside it.
  const env = {
    ...process.env,
    PATH: dirname(command) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
  };
  if (vsix) await promisify(execFile)(command, [...folders, '--install-extension', vsix], { env });

  const trust = restricted ? [] : ['--disable-workspace-trust'];
  const browser = await launchChromium();
  const server = spawn(command, [...folders, ...FLAGS, ...trust], { env, detached: true });
  const killGroup = () => process.kill(-server.pid, 'SIGKILL');
  process.once('exit', killGroup);
  const origin = await listeningAt(server);

  return {
    /** The address of a window on a folder or a workspace file, which runs `tests` if they are given. */
    address(path, tests) {
      const remote = (file) => `vscode-remote://${new URL(origin).host}${pathToFileURL(file).pathname}`;
      const payload = Object.entries({
        ...(development && { extensionDevelopmentPath: remote(process.cwd()) }),
        ...(tests && { extensionTestsPath: remote(tests) }),
      });
      const kind = path.endsWith('.code-workspace') ? 'workspace' : 'folder';
      return `${origin}/?${new URLSearchParams({ [kind]: path, payload: JSON.stringify(payload) })}`;
    },
    newPage: (options) => browser.newPage({ viewport: { width: 1440, height: 900 }, ...options }),
    async stop() {
      await browser.close();
      process.off('exit', killGroup);
      killGroup();
      await once(server, 'exit');
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
