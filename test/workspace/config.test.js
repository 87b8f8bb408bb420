import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { afterAll, describe, expect, test } from 'vitest';
import { toJSONSchema } from 'zod/mini';
import { applyEdits } from '../../src/data/edits.ts';
import { configSchema } from '../../src/workspace/config-schema.ts';
import { parseConfig, studyEdits } from '../../src/workspace/config.ts';
import { queryFilesOf } from '../../src/workspace/listings.ts';
import { diskHost, findListing, openStudy } from '../../src/workspace/open.ts';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'polate-')));
afterAll(() => rmSync(scratch, { recursive: true }));

const TABLE = 'a,b,c\n1,2,3\n4,5,6\n';

/** Writes a workspace, and gives a function from relative paths to full ones. */
function workspace(studies, files = ['train.csv', 'runs/1.csv', 'runs/2.csv']) {
  const root = join(mkdtempSync(join(scratch, 'w')), 'root');
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), TABLE);
  }
  writeFileSync(join(root, 'polate.json'), JSON.stringify({ studies }, null, 1));
  return (file = '') => join(root, file);
}

test('the published schema is the declared one (`vitest -u` writes it)', async () => {
  const path = 'media/polate.schema.json';
  const schema = {
    ...toJSONSchema(configSchema, { target: 'draft-7' }),
    allowComments: true,
    allowTrailingCommas: true,
  };
  await expect(
    await format(JSON.stringify(schema), { ...(await resolveConfig(path)), filepath: path }),
  ).toMatchFileSnapshot(`../../${path}`);
});

describe('finding a study', () => {
  const studies = [
    { known: 'train.csv', queries: 'runs/*.csv', target: 'c' },
    { known: '.\\train.csv', queries: 'runs/2.csv', target: 'b', ignore: ['c'] },
  ];

  test('a query file finds its known file, by name before glob', async () => {
    const at = workspace(studies);
    const study = await openStudy(at('runs/1.csv'));
    expect([study.known.source.name, study.queries.source.name, study.target.name]).toEqual([
      at('train.csv'),
      at('runs/1.csv'),
      'c',
    ]);
    expect((await openStudy(at('runs/2.csv'))).target.name).toBe('b');
  });

  test('flags override it, unless they are not given', async () => {
    const at = workspace(studies);
    const { options } = await openStudy(at('train.csv'), at('runs/2.csv'), {
      target: 'a',
      ignore: undefined,
    });
    expect(options).toEqual({ target: 'a', ignore: ['c'] });
  });

  test('a known file finds its one query file, and asks about several', async () => {
    expect(basename((await openStudy(workspace(studies.slice(1))('train.csv'))).queries.source.name)).toBe(
      '2.csv',
    );
    await expect(openStudy(workspace(studies)('train.csv'))).rejects.toThrow('Name the one that you mean');
  });

  test('a glob leaves out the known file', async () => {
    const at = workspace([{ known: 'train.csv', queries: '**/*' }]);
    expect(await queryFilesOf(await findListing(at('train.csv')), diskHost)).toEqual([
      at('runs/1.csv'),
      at('runs/2.csv'),
    ]);
  });

  test('unsaved text comes before the disk, and the search stops at the root', async () => {
    const at = workspace(studies);
    const unsavedText = (path) =>
      path === at('polate.json') ? '{"studies":[{"known":"runs/1.csv","target":"a"}]}' : undefined;
    expect((await openStudy(at('runs/1.csv'), undefined, {}, { ...diskHost, unsavedText })).target.name).toBe(
      'a',
    );
    expect(await findListing(at('runs/1.csv'), { ...diskHost, root: at('runs') })).toBeUndefined();
  });

  test('a missing file is named', async () => {
    const at = workspace([{ known: 'old.csv', queries: 'train.csv' }]);
    await expect(openStudy(at('train.csv'))).rejects.toMatchObject({
      message: expect.stringContaining('"old.csv" does not exist'),
      place: { file: at('polate.json'), line: 3 },
    });
    await expect(openStudy(at('none.csv'))).rejects.toMatchObject({
      message: 'There is no such file.',
      place: { file: at('none.csv') },
    });
  });
});

describe('an untrusted workspace', () => {
  const files = ['train.csv', '../private/k.csv'];
  test.each(['../private/k.csv', 'link/k.csv'])('cannot reach %s', async (known) => {
    const at = workspace([{ known, queries: 'train.csv' }], files);
    symlinkSync(at('../private'), at('link'), 'junction');
    const open = (trusted) => openStudy(at('train.csv'), undefined, {}, { ...diskHost, root: at(), trusted });
    await expect(open(false)).rejects.toThrow('outside this workspace');
    expect((await open(true)).known.rows).toHaveLength(2);
  });

  test.each(['../private/*.csv', 'link/*.csv', '*/k.csv', '{..,x}/private/*.csv'])(
    'finds no queries at %s',
    async (queries) => {
      const at = workspace([{ known: 'train.csv', queries }], files);
      symlinkSync(at('../private'), at('link'), 'junction');
      const host = { ...diskHost, root: at(), trusted: false };
      expect(await queryFilesOf(await findListing(at('train.csv'), host), host).catch(() => [])).toEqual([]);
    },
  );
});

test.each([
  ['{"studies": [\n{"known": "a"\n"target": "b"}]}', 3, 'comma expected'],
  ['{"studies": [{"known": "a",\n"traget": "b"}]}', 2, '"traget" is not a setting'],
  ['{"studies": [{"known": "a",\n\n"components": 0}]}', 3, '"components" is not right'],
  ['{"studies": [\n{"target": "b"}]}', 2, '"known"'],
  ['{"studies": [{"known": "a", "bounds": [2, 1]}]}', 1, 'low limit'],
  ['{"studies": [{"known": "a", "tolerance": {"__proto__": "x"}}]}', 1, '"tolerance"'],
  ['[]', 1, 'expected object'],
])('a broken polate.json names its line and cause: %j', (text, line, cause) => {
  expect(() => parseConfig(text, 'p')).toThrow(
    expect.objectContaining({ message: expect.stringContaining(cause), place: { file: 'p', line } }),
  );
});

describe('writing a study', () => {
  const write = (text, study) => applyEdits(text, studyEdits(text, 'p', study));
  const text =
    '{\n\t// Ours\n\t"studies": [\n\t\t{ "known": "z.csv" }, // first\n\t\t{\n\t\t\t"known": "./a.csv",\n\t\t\t"ignore": ["q"], // keep\n\t\t\t"period": 7,\n\t\t\t"target": "b"\n\t\t}\n\t]\n}\n';

  test('starts a file', () => {
    expect(write('', { known: 'a.csv', target: 'y', ignore: undefined })).toBe(
      '{\n  "studies": [\n    {\n      "known": "a.csv",\n      "target": "y"\n    }\n  ]\n}\n',
    );
  });

  test('changes only what it is given', () => {
    expect(write(text, { known: 'a.csv', target: 'c' })).toBe(text.replace('"b"', '"c"'));
    expect(write(text, { known: 'a.csv', target: undefined })).toBe(
      text.replace(',\n\t\t\t"target": "b"', ''),
    );
  });

  test('adds another after the rest', () => {
    const written = write(text, { known: 'a.csv', queries: 'q.csv' });
    expect(written).toContain(text.slice(0, text.indexOf('\n\t]')));
    expect(parseConfig(written, 'p')[2].entry).toEqual({ known: 'a.csv', queries: 'q.csv' });
  });

  test('keeps the comments beside what it changes', () => {
    const commented =
      '{"studies": [{\n  "known": "a.csv", // ours\n  "period": 7, // weekly\n  "target": "b" // in MPa\n} // last\n]}';
    for (const study of [
      { known: 'a.csv', period: undefined },
      { known: 'a.csv', target: undefined, ignore: ['x'] },
      { known: 'n.csv' },
    ]) {
      const written = write(commented, study);
      expect(written.match(/\/\/.*/g)).toEqual(commented.match(/\/\/.*/g));
      expect(parseConfig(written, 'p').at(-1).entry).toEqual(
        study.known === 'n.csv' ? study : { period: 7, target: 'b', ...study },
      );
    }
  });
});
