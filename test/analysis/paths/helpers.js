import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { checkPath, surveyVectors } from '../../../src/analysis/paths/check.js';
import { Vectors } from '../../../src/analysis/paths/vectors.js';
import { seededRandom, standardNormal } from '../../../src/core/stats/random.js';
import { sourceFrom } from '../../../src/data/read.js';

export const job = { engine: inlineEngine };

export function gaussian(count, dims, seed = 1) {
  const normal = standardNormal(seededRandom(seed));
  return Array.from({ length: count }, () => Array.from({ length: dims }, normal));
}

export const unit = (vector) => {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
};

export const gap = (a, b) => Math.hypot(...a.map((value, dim) => value - b[dim]));

export const read = (name, text, options) => new Vectors(sourceFrom(name, text), options);

export function vectorsOf(rows) {
  const header = rows[0].map((_, dim) => `z${dim}`);
  return read('vectors.csv', [header, ...rows].join('\n'));
}

/** The path from the first row to the second, unless `request` says otherwise. */
export const check = (rows, request) =>
  checkPath(vectorsOf(rows), { from: 1, to: 2, hull: false, ...request }, job);

export const survey = async (rows) => (await surveyVectors(vectorsOf(rows), job)).survey;
