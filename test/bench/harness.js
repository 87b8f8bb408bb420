// What every benchmark shares. A `*.bench.js` file is a script that calls `record` for each figure.
import { build } from 'esbuild';
import { median } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export const scratch = mkdtempSync(join(tmpdir(), 'polate-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Prints one figure. Give `under` or `over` where it has a goal. */
export function record(name, value, unit, { under, over } = {}) {
  const goal = under === undefined ? over !== undefined && `over ${over}` : `under ${under}`;
  const short = value > (under ?? Infinity) || value < (over ?? -Infinity);
  const figure = `${Number(value.toPrecision(3))} ${unit}`;
  console.log(
    `${name.padEnd(72)} ${figure.padStart(12)}${goal ? `   ${goal}` : ''}${short ? '   SHORT' : ''}`,
  );
}

/** The median milliseconds that `work` takes. */
export async function time(work, runs = 3) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return median(times);
}

/** Imports TypeScript modules from the project, merged into one object. */
export async function load(...paths) {
  const outfile = join(mkdtempSync(join(scratch, 'module-')), 'module.cjs');
  const contents = paths.map((path) => `export * from './${path}';`).join('\n');
  await build({
    stdin: { contents, resolveDir: resolve() },
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    // Workers are found beside the module that starts them.
    define: { 'import.meta.url': JSON.stringify(pathToFileURL('dist/index.js').href) },
  });
  return createRequire(import.meta.url)(outfile);
}

/** Runs the built command line once, and gives its milliseconds, peak megabytes and output. */
export function polate(...args) {
  const peak = `data:text/javascript,import{isMainThread as m}from'node:worker_threads';
    if(m)process.on('exit',()=>console.error('\\n'+process.resourceUsage().maxRSS))`;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', peak, 'dist/cli.js', ...args], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, megabytes: stderr.trim().split('\n').at(-1) / 1024, stdout };
}

export function gaussianRows(count, dims, seed = 1) {
  const normal = randomNormal.source(randomLcg(seed))();
  return Array.from({ length: count }, () => Array.from({ length: dims }, normal));
}

/** CSV text with nine significant digits; `null` is a blank cell. */
export function csvText(names, rows) {
  const cell = (value) => (typeof value === 'number' ? Number(value.toPrecision(9)) : (value ?? ''));
  return `${[names, ...rows].map((row) => row.map(cell).join(',')).join('\n')}\n`;
}

/** Writes a CSV file into the scratch folder, and gives its path. */
export function csvFile(name, names, rows) {
  writeFileSync(join(scratch, name), csvText(names, rows));
  return join(scratch, name);
}
