// Set SKLEARN_PYTHON to a Python that has scikit-learn to race it.
import { mean, range } from 'd3-array';
import { execFileSync } from 'node:child_process';
import { csvFile, gaussianRows, load, polate, record, time } from './harness.js';

const { METHODS, fitMethod, pointsFrom } = await load(
  'src/core/methods/registry.ts',
  'src/core/methods/spec.ts',
  'src/core/points.ts',
);
const DIMS = 8;
const COLUMNS = [...range(DIMS).map((dim) => `x${dim + 1}`), 'y'];
const RACERS = {
  gp: () => 'gp',
  forest: (seed) => `forest:seed=${seed}`,
  'mlp, batch 32': (seed) => `mlp:epochs=100,batch=32,decay=0,seed=${seed}`,
  'mlp, batch 200': (seed) => `mlp:epochs=100,batch=200,decay=0,seed=${seed}`,
};

/** A cycle on a trend, with noise: [x, y]. */
function series(count, from = 0, to = 30) {
  return gaussianRows(count, 1).map(([noise], i) => {
    const x = from + ((to - from) * i) / count;
    return [x, Math.sin(x) + 0.05 * x + 0.1 * noise];
  });
}

/** Curved in three columns, straight in two and blind to the rest, with noise: [...x, y]. */
function table(count, seed) {
  return gaussianRows(count, DIMS + 1, seed).map(([noise, ...x]) => [
    ...x,
    2 * Math.sin(x[0] + x[1]) + x[2] ** 2 / 2 + x[3] + x[4] / 2 + 0.3 * noise,
  ]);
}

function sampleOf(rows) {
  return {
    points: pointsFrom(rows.map((row) => row.slice(0, -1))),
    targets: Float64Array.from(rows, (row) => row.at(-1)),
  };
}

/** Each method is fitted once, cold, as when the panel opens. */
async function curves() {
  const [sample, grid] = [sampleOf(series(200)), sampleOf(series(400, -10, 60)).points];
  const times = [];
  for (const { name } of METHODS.filter(({ slow }) => !slow)) {
    times.push({
      name,
      ms: await time(() => fitMethod(name, sample, { names: ['x'] }).predict(grid, 0.9), 1),
    });
  }
  const total = (some) => some.reduce((sum, { ms }) => sum + ms, 0);
  const first = times.filter(({ name }) => ['linear', 'spline', 'polynomial', 'gp'].includes(name));
  record('200 rows: curves of linear, spline, polynomial and gp, one thread', total(first), 'ms', {
    under: 200,
  });
  record(`200 rows: curves of all ${times.length} methods, one thread`, total(times), 'ms', { under: 2000 });
  const file = csvFile('series.csv', ['x', 'y'], series(200));
  record('200 rows: polate compare, all methods', polate('compare', file, '--target', 'y').ms, 'ms');
}

async function race(count) {
  const [known, test] = [table(count, 1), table(500, 2)];
  const [sample, hidden] = [sampleOf(known), sampleOf(test)];
  const files = [csvFile('known.csv', COLUMNS, known), csvFile('test.csv', COLUMNS, test)];
  for (const [name, spec] of Object.entries(RACERS)) {
    const runs = count > 1000 ? (name === 'gp' ? 1 : 3) : 9;
    const answers = [];
    const ms = await time((seed) => {
      answers.push(
        fitMethod(spec(seed), sample, { names: COLUMNS.slice(0, -1) }).predict(hidden.points, 0.9),
      );
    }, runs);
    const error = mean(answers, ({ value }) =>
      Math.sqrt(mean(value, (y, i) => (y - hidden.targets[i]) ** 2)),
    );
    const label = `${count} rows by ${DIMS}, ${name}`;
    record(`${label}: fit and predict 500`, ms, 'ms');
    if (!process.env.SKLEARN_PYTHON) continue;
    const peer = JSON.parse(
      execFileSync(process.env.SKLEARN_PYTHON, ['test/bench/methods-peer.py', name, ...files, runs]),
    );
    record(`${label}: speed over scikit-learn's`, peer.ms / ms, 'times', { over: 2 });
    record(`${label}: error over scikit-learn's`, error / peer.error, 'times', { under: 1.05 });
  }
}

function atScale(label, columns, known, queries, methods) {
  const files = [csvFile('large.csv', columns, known), csvFile('queries.csv', columns, queries)];
  for (const { name } of methods) {
    const { ms, megabytes } = polate('predict', ...files, '--target', 'y', '--method', name);
    record(`100,000 rows, ${label}: polate predict --method ${name}`, ms / 1000, 's', { under: 30 });
    record('  peak memory', megabytes, 'MB', { under: 1000 });
  }
}

await curves();
await race(200);
await race(2000);
atScale('1 feature', ['x', 'y'], series(100_000), series(1000, 20, 40), METHODS);
const multivariate = METHODS.filter(({ tags }) => tags.includes('multivariate'));
atScale(`${DIMS} features`, COLUMNS, table(100_000, 1), table(1000, 2), multivariate);
