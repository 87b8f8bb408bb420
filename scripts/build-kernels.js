// Compiles each AssemblyScript file to a TypeScript module that holds its bytes and its signatures.
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';

const SOURCES = 'src/core/simd/assembly';
const GENERATED = 'src/core/simd/generated';
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--importMemory'];

async function compile(source) {
  const { default: asc } = await import('assemblyscript/asc');
  let bytes;
  const { error, stderr } = await asc.main([source, '--outFile', 'kernel.wasm', ...FLAGS], {
    writeFile: (_name, contents) => void (bytes = contents),
  });
  if (error) throw new Error(stderr.toString());
  return Buffer.from(bytes).toString('base64');
}

/** Every AssemblyScript parameter and result, addresses included, is a number in JavaScript. */
function signatures(text) {
  return [...text.matchAll(/^export function (\w+)(\([^)]*\): \w+)/gm)].map(
    ([, name, types]) => `  ${name}${types.replace(/: (?!void)\w+/g, ': number')};`,
  );
}

mkdirSync(GENERATED, { recursive: true });
for (const file of readdirSync(SOURCES).filter((name) => name.endsWith('.ts'))) {
  const [source, output] = [`${SOURCES}/${file}`, `${GENERATED}/${file}`];
  if (existsSync(output) && statSync(output).mtimeMs > statSync(source).mtimeMs) continue;
  const lines = [
    `import { defineKernels } from '../arena.js';`,
    'export interface Kernels {',
    ...signatures(readFileSync(source, 'utf8')),
    '}',
    `export const kernels = defineKernels<Kernels>('${await compile(source)}');`,
  ];
  writeFileSync(output, lines.join('\n'));
}
