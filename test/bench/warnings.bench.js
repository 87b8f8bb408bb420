// How often real tables get a warning: on a held-out fifth, and on that fifth with each column shuffled.
// TABLES names a folder with the public tables below.
import { extent, mean, range, shuffler, transpose } from 'd3-array';
import { randomLcg } from 'd3-random';
import Papa from 'papaparse';
import { join } from 'node:path';
import { classify, parse, readFile } from '../../dist/index.js';
import { record } from './harness.js';

const SPLITS = 10;
/** Each table's target, as a column from the end, and the share of shuffled rows that it should catch. */
const TABLES = {
  'concrete.csv': { target: -1 },
  'winequality-red.csv': { target: -1 },
  'california-housing.csv': { target: -2, over: 80 },
  'digits.csv': { target: -1, over: 80 },
};

if (!process.env.TABLES)
  console.log(`Skipped: set TABLES to a folder with ${Object.keys(TABLES).join(', ')}.`);
for (const [file, { target, over }] of process.env.TABLES ? Object.entries(TABLES) : []) {
  const { table } = readFile(join(process.env.TABLES, file));
  const names = table.columns.map((_, column) => `c${column}`);
  const rows = range(table.rowCount).map((row) => names.map((_, column) => table.cellText(row, column)));
  const source = (some) => parse(file, Papa.unparse([names, ...some]));
  const [ordinary, strange] = [[], []];
  for (const split of range(SPLITS)) {
    const shuffle = shuffler(randomLcg((split + 1) / 11));
    const known = shuffle(rows.slice());
    const held = known.splice(0, Math.floor(rows.length / 5));
    const shuffled = transpose(transpose(held).map((column) => shuffle(column)));
    const { queries } = await classify(source(known), source([...held, ...shuffled]), {
      target: names.at(target),
    });
    const warned = (some) => 100 * mean(some, ({ unusual }) => Number(unusual));
    ordinary.push(warned(queries.slice(0, held.length)));
    strange.push(warned(queries.slice(held.length)));
  }
  record(`${file}: held-out rows warned, mean of ${SPLITS} splits`, mean(ordinary), '%');
  record('  in the worst split', extent(ordinary)[1], '%', { under: 5 });
  record('  shuffled rows warned', mean(strange), '%');
  record('  in the worst split', extent(strange)[0], '%', { over });
}
