// Paths among 20,000 unit vectors of 384 dimensions, in 40 clusters.
import { readFileSync } from 'node:fs';
import { csvFile, gaussianRows, load, polate, record, time } from './harness.js';

const [ROWS, DIMS, CLUSTERS] = [20_000, 384, 40];
const { checkPath, inlineEngine, sourceFrom, Vectors } = await load(
  'src/analysis/engine/engine.ts',
  'src/analysis/paths/check.ts',
  'src/analysis/paths/vectors.ts',
  'src/data/read.ts',
);

const centres = gaussianRows(CLUSTERS, DIMS, 2);
const rows = gaussianRows(ROWS, DIMS).map((noise, row) => {
  const vector = noise.map((value, dim) => 0.7 * value + centres[row % CLUSTERS][dim]);
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
});
const file = csvFile(
  'vectors.csv',
  rows[0].map((_, dim) => `z${dim}`),
  rows,
);
const vectors = new Vectors(sourceFrom(file, readFileSync(file, 'utf8')));

for (const [kind, under] of Object.entries({ lerp: 1000, slerp: 1000, geodesic: 5000 })) {
  const request = { from: 1, to: 2, kind, steps: 41, hull: false };
  const ms = await time(() => checkPath(vectors, request, { engine: inlineEngine }));
  record(`${kind}, 20,000 × 384, 41 steps, after loading`, ms, 'ms', { under });
}

const command = ['path', file, '--from', '1', '--to', '2', '--steps', '41'];
const geodesic = polate(...command, '--kind', 'geodesic');
record('polate path --kind geodesic, 20,000 × 384, whole process', geodesic.ms, 'ms');
record('polate path --kind geodesic, 20,000 × 384, peak memory', geodesic.megabytes, 'MB', { under: 1024 });
record('polate path --hull, 20,000 × 384, whole process', polate(...command, '--hull').ms, 'ms');
