// The docs' examples run, and their links lead somewhere.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { FLAGS, REGIMES } from '../src/core/geometry/regime.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(page, 'utf8');
const blocks = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code);
const anchors = (page) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

// Examples may write files, so they run in a project of their own that has Polate installed.
const project = mkdtempSync(join(tmpdir(), 'polate-'));
cpSync('media/examples', join(project, 'media/examples'), { recursive: true });
mkdirSync(join(project, 'node_modules'));
symlinkSync(resolve(), join(project, 'node_modules/polate'), 'junction');
afterAll(() => rmSync(project, { recursive: true }));

const commands = PAGES.flatMap((page) =>
  blocks(page, 'sh').flatMap((code) => code.match(/^polate .*/gm) ?? []),
);
test.each([...new Set(commands)])('%s', (command) => {
  const script = `polate() { "${process.execPath}" "${resolve('dist/cli.js')}" "$@"; }; ${command}`;
  const before = readdirSync(project).length;
  const output = execFileSync('bash', ['-o', 'pipefail', '-c', script], {
    cwd: project,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(output !== '' || readdirSync(project).length > before).toBe(true);
});

const programs = PAGES.flatMap((page) =>
  blocks(page, 'js')
    .filter((code) => code.includes("from 'polate'"))
    .map((code) => [page, code]),
);
test.each(programs)('a program in %s runs, and prints what its comments say', (_, code) => {
  writeFileSync(join(project, 'example.mjs'), code);
  const output = execFileSync(process.execPath, ['example.mjs'], { cwd: project, encoding: 'utf8' });
  for (const [, said] of code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)) expect(output).toContain(said);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const broken = Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('every diagnostic code has its section', () => {
  expect(anchors('docs/regimes.md')).toEqual(expect.arrayContaining([...REGIMES, ...FLAGS]));
});
