// Packs the built extension into the project's root.
import { createVSIX } from '@vscode/vsce';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const MAX_BYTES = 2_000_000;

export const vsix = resolve(`${manifest.name}-${manifest.version}.vsix`);

await createVSIX({
  packagePath: vsix,
  // Everything is bundled, and the README's links stay relative until there is a public repository.
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
if (statSync(vsix).size > MAX_BYTES) throw new Error(`${vsix} is larger than ${MAX_BYTES} bytes.`);
