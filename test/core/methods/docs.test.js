import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { listMethods } from '../../../src/analysis/fits/catalogue.js';

const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const TABLES = {
  methods: table(
    ['Method', 'Features', 'Has', 'What it does'],
    listMethods().map(({ name, summary, tags }) => [
      `\`${name}\``,
      tags.includes('multivariate') ? 'any' : 'one',
      [tags.includes('interval') && 'interval', tags.includes('obeys-period') && 'period']
        .filter(Boolean)
        .join(', '),
      summary,
    ]),
  ),
  parameters: table(
    ['Method', 'Parameter', 'Values', 'Default', 'Meaning'],
    listMethods().flatMap(({ name, parameters }) =>
      parameters.map((one) => [
        `\`${name}\``,
        `\`${one.name}\``,
        one.accepts,
        one.default ?? 'estimated',
        one.summary,
      ]),
    ),
  ),
};

test("the manual's tables are those of the declarations", async () => {
  const page = readFileSync('docs/methods.md', 'utf8').replace(
    /<!-- (\w+) -->.*?<!-- \/\1 -->/gs,
    (_, name) => `<!-- ${name} -->\n\n${TABLES[name]}\n\n<!-- /${name} -->`,
  );
  await expect(await format(page, { parser: 'markdown' })).toMatchFileSnapshot('../../../docs/methods.md');
});
