// Bundles everything into dist/. Node entry points share chunks, so each loads only what it runs.
import { build } from 'esbuild';
import { rmSync, writeFileSync } from 'node:fs';
import './build-kernels.js';
import { licenceNotices } from './notices.js';

const common = {
  bundle: true,
  minify: !process.argv.includes('--debug'),
  metafile: true,
  logLevel: 'warning',
};
// Preferring `module` keeps UMD builds, whose requires esbuild cannot follow, out of the bundles.
const node = { ...common, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

/** Keeps the language client in a file of its own, which activation does not even read. */
const clientApart = {
  name: 'client-apart',
  setup: (plugin) =>
    plugin.onResolve({ filter: /^\.\/client\.js$/ }, () => ({ path: './client.cjs', external: true })),
};

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...node,
    entryPoints: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      server: 'src/server/main.ts',
      worker: 'src/analysis/engine/worker.ts',
    },
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    banner: {
      js: `import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);`,
    },
  }),
  build({
    ...node,
    entryPoints: { extension: 'src/extension/main.ts', client: 'src/extension/client.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['vscode'],
    supported: { 'dynamic-import': false },
    plugins: [clientApart],
  }),
  build({ ...common, entryPoints: ['webview/main.ts'], outfile: 'dist/webview.js', target: 'es2023' }),
]);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(results.map(({ metafile }) => metafile)));
