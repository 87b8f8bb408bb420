// Reports the cases of api-suite.js, which run inside VS Code.
import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SQUARE, STUDY } from '../server/setup.js';
import { folderWith } from './folder.js';
import { runInVSCode } from './in-vscode.js';

const folder = folderWith({
  'runs.csv': readFileSync('media/examples/regimes.csv'),
  'package.json': readFileSync('package.json'),
  'complete.csv': SQUARE,
  'pair/train.csv': SQUARE,
  'pair/test.csv': 'x,y\n15,5\n',
  'pair/polate.json': STUDY,
});
const results = await runInVSCode('test/editor/api-suite.js', folder);
rmSync(folder, { recursive: true, force: true });

test.each(results)('%s', (_name, failure) => expect(failure).toBeNull());
