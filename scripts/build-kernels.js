// Compiles each AssemblyScript file to a TypeScript module that holds its bytes and its signatures.
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';

const SOURCES = 'src/core/simd/assembly';
const GENERATED = 'src/core/simd/generated';
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--importMemory'];

/** Each file's constants get this much of the room that arena.ts reserves. */
const CONSTANT_BYTES = 16_384;

async function compile(source, index) {
  const { default: asc } = await import('assemblyscript/asc');
  const base = ['--memoryBase', String((index + 1) * CONSTANT_BYTES)];
  let bytes;
  const { error, stderr } = await asc.main([source, '--outFile', 'kernel.wasm', ...FLAGS, ...base], {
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
// Subfolders hold parts that kernel files import.
const files = readdirSync(SOURCES).filter((name) => name.endsWith('.ts'));
// A file that comes or goes changes the folder's time, and the others' places.
const shared = ['.', ...readdirSync(SOURCES, { recursive: true }).filter((name) => !files.includes(name))];
for (const [index, file] of files.entries()) {
  const [source, output] = [`${SOURCES}/${file}`, `${GENERATED}/${file}`];
  const changed = Math.max(...[file, ...shared].map((name) => statSync(`${SOURCES}/${name}`).mtimeMs));
  if (existsSync(output) && statSync(output).mtimeMs > changed) continue;
  const lines = [
    `import { defineKernels } from '../arena.js';`,
    'export interface Kernels {',
    ...signatures(readFileSync(source, 'utf8')),
    '}',
    `export const kernels: ReturnType<typeof defineKernels<Kernels>> = defineKernels<Kernels>('${await compile(source, index)}');`,
  ];
  writeFileSync(output, lines.join('\n'));
}
