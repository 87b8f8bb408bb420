// Bundles everything into dist/. The library, server and workers share chunks, and load only what they run.
import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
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
  build({ ...node, entryPoints: ['src/cli/launch.ts'], outfile: 'dist/cli.js', format: 'esm' }),
  build({
    ...node,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/program.js',
    format: 'cjs',
    // The function that launch.ts calls.
    banner: { js: '((require,__url)=>{' },
    footer: { js: '})' },
    define: { 'import.meta.url': '__url' },
    supported: { 'dynamic-import': false },
  }),
  build({ ...common, entryPoints: ['webview/main.ts'], outfile: 'dist/webview.js', target: 'es2023' }),
]);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(results.map(({ metafile }) => metafile)));

// The bytecode holds whatever has run by the time that it is saved.
writeFileSync('dist/program.bytecode', '');
const save = `import { writeFileSync } from 'node:fs';
  import { program } from './dist/cli.js';
  process.on('exit', () => writeFileSync('dist/program.bytecode', program.createCachedData()));`;
const example = 'media/examples/regimes.csv';
execFileSync(process.execPath, ['--input-type=module', '-', 'classify', example, '--format', 'csv'], {
  input: save,
  stdio: 'pipe',
});
