// The accuracy of `auto` on public data, which is not part of the project: see docs/auto.md for the files.
import { deviation, group, mean, quantile } from 'd3-array';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { load, record } from './harness.js';

const folder = process.env.POLATE_DATA;
if (!folder) {
  console.log('Set POLATE_DATA to the folder of public data to measure this.');
  process.exit();
}
const { fitMethod, pointsFrom, sampleIndices } = await load(
  'src/core/methods/spec.ts',
  'src/core/points.ts',
  'src/core/stats/random.ts',
);

const LEVEL = 0.9;
const MAX_ROWS = 1000;
/** A file, its target, and the columns whose ends are hidden. */
const TABLES = [
  ['concrete', 'compressive_strength', ['cement', 'water', 'superplasticizer']],
  ['auto-mpg', 'mpg', ['weight', 'model_year', 'displacement']],
  ['california-housing', 'median_house_value', ['median_income', 'longitude', 'population']],
  ['winequality-white', 'quality', ['alcohol', 'density']],
  ['diamonds', 'price', ['carat']],
  ['penguins', 'body_mass_g', ['flipper_length_mm', 'bill_depth_mm']],
];

const read = (path) =>
  Papa.parse(readFileSync(join(folder, `${path}.csv`), 'utf8').trim(), { header: true, dynamicTyping: true })
    .data;

function score(known, hidden, names, target, unit) {
  const points = (rows) => pointsFrom(rows.map((row) => names.map((name) => row[name])));
  const sample = { points: points(known), targets: Float64Array.from(known, (row) => row[target]) };
  const { value, lower, upper } = fitMethod('auto', sample, { names }).predict(points(hidden), LEVEL);
  const misses = hidden.map((row, i) => Math.max(0, lower[i] - row[target], row[target] - upper[i]));
  return {
    error: mean(hidden, (row, i) => Math.abs(value[i] - row[target])) / unit,
    coverage: mean(misses, (miss) => +(miss === 0)),
    'interval score': mean(misses, (miss, i) => upper[i] - lower[i] + (2 * miss) / (1 - LEVEL)) / unit,
  };
}

function report(name, scores) {
  for (const figure of Object.keys(scores[0])) {
    record(
      `auto, ${scores.length} ${name}, ${figure}`,
      mean(scores, (score) => score[figure]),
      '',
    );
  }
}

for (const [kind, season] of [
  ['yearly', 1],
  ['quarterly', 4],
]) {
  const scores = Array.from(group(read(`series/m3-${kind}`), (row) => row.series).values(), (rows) => {
    const known = rows.filter(({ split }) => split === 'train');
    const unit = mean(known.slice(season), ({ value }, i) => Math.abs(value - known[i].value));
    return score(known, rows.slice(known.length), ['t'], 'value', unit);
  });
  report(`${kind} series`, scores);
}

const [random, ends] = [[], []];
for (const [file, target, columns] of TABLES) {
  const all = read(`tables/${file}`);
  const numeric = Object.keys(all[0]).filter((name) => typeof all[0][name] === 'number');
  const complete = all.filter((row) => numeric.every((name) => typeof row[name] === 'number'));
  const rows = Array.from(sampleIndices(complete.length, MAX_ROWS), (i) => complete[i]);
  const hide = (hides) => {
    const known = rows.filter((row, i) => !hides(row, i));
    const names = numeric.filter((name) => name !== target);
    return score(
      known,
      rows.filter(hides),
      names,
      target,
      deviation(known, (row) => row[target]),
    );
  };
  const drawn = new Set(sampleIndices(rows.length, Math.round(rows.length / 5)));
  random.push(hide((_, i) => drawn.has(i)));
  for (const column of columns) {
    for (const side of [-1, 1]) {
      const limit = quantile(rows, 0.85, (row) => side * row[column]);
      if (rows.some((row) => side * row[column] > limit))
        ends.push(hide((row) => side * row[column] > limit));
    }
  }
}
report('tables with random rows hidden', random);
report('ends of tables', ends);
