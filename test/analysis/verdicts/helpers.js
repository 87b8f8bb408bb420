import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { findStudy } from '../../../src/analysis/study/find.js';
import { listVerdicts } from '../../../src/analysis/verdicts/classification.js';
import { Classifier } from '../../../src/analysis/verdicts/classifier.js';
import { sourceFrom } from '../../../src/data/read.js';

/** Text as it is, or rows under the header x1, x2... */
function textOf(table) {
  if (typeof table === 'string') return table;
  return [table[0].map((_, j) => `x${j + 1}`), ...table].map((row) => `${row.join(',')}\n`).join('');
}

export function studyOf(known, queries, options) {
  const source = (name, table) => table && sourceFrom(name, textOf(table));
  return findStudy(source('known.csv', known), source('queries.csv', queries), options);
}

export async function judged(known, queries, options) {
  const study = studyOf(known, queries, options);
  const classifier = new Classifier(inlineEngine, true);
  return { study, classifier, verdicts: await classifier.classify(study) };
}

/** Every query's verdict. */
export async function verdictsOf(known, queries, options) {
  const { study, verdicts } = await judged(known, queries, options);
  return listVerdicts(study, verdicts);
}

/** The same, with reasons and certificates. */
export async function explained(known, queries, options) {
  const { study, classifier, verdicts } = await judged(known, queries, options);
  return listVerdicts(study, verdicts, (query) => classifier.explain(study, query));
}

export const regimesOf = async (...args) => (await verdictsOf(...args)).map(({ regime }) => regime);

export function seeded(seed) {
  const uniform = randomLcg(seed / 1000);
  const normal = randomNormal.source(uniform)();
  return { uniform, normal, cloud: (count, dims) => range(count).map(() => range(dims).map(() => normal())) };
}
