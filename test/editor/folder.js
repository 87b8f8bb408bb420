import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A new temporary folder that holds `files`. */
export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'polate-')));
  writeFiles(folder, files);
  return folder;
}
