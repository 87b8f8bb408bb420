import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { Editor } from './editor.js';

/** 20 known rows, then on lines 21 to 25 one auto-, one inter-, two extra- and one hyperpolation. */
export const EXAMPLE = readFileSync('media/examples/regimes.csv', 'utf8');

/** The corners and centre of a square, where z = x + y. */
export const SQUARE = 'x,y,z\n0,0,0\n10,0,10\n0,10,10\n10,10,20\n5,5,10\n';

export const STUDY = JSON.stringify({ studies: [{ known: 'train.csv', queries: 'test.csv' }] }, null, 2);

/** An editor for one test, with `open` files open. Its server must then stop cleanly, and have logged no fault. */
export async function editorWith(open = {}, { faults = false, ...options } = {}) {
  const editor = await Editor.start({ ...options, files: { ...onDisk(open), ...options.files } });
  onTestFinished(async () => {
    expect(await editor.stop()).toBe(0);
    if (!faults) expect(editor.sent('window/logMessage')).toEqual([]);
  });
  for (const [name, text] of Object.entries(open)) await editor.open(name, text);
  return editor;
}

function onDisk(files) {
  return Object.fromEntries(Object.entries(files).filter(([name]) => !name.includes(':')));
}

/** The regime that each lens below the header names, by line. */
export function regimesByLine(lenses) {
  const named = Object.entries(lenses).map(([line, [title]]) => [
    line,
    /\w+polation|not judged/.exec(title)?.[0],
  ]);
  return Object.fromEntries(named.filter(([, regime]) => regime));
}

/** `[line, code, severity]` of each diagnostic. */
export function brief(diagnostics) {
  return diagnostics.map(({ range, code, severity }) => [range.start.line, code, severity]);
}

/** Markdown as a reader sees it, links aside. */
export function unescaped(markdown) {
  return markdown.replace(/\\(.)/g, '$1');
}
