#!/usr/bin/env node
// Starts the command line from bytecode that the build made, since compiling it takes longer than a small job.
// Another version of V8 rejects that bytecode, and compiles as usual.
// Importing a built-in module would load all that it can lazily offer.
const { readFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');

const built = (name: string): Buffer => readFileSync(new URL(name, import.meta.url));

export const program = new Script(built('program.js').toString(), {
  filename: 'program.js',
  cachedData: built('program.bytecode'),
});
program.runInThisContext()(createRequire(import.meta.url), import.meta.url);
