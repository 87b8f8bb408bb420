import { inlineEngine } from '../../../src/analysis/engine/engine.js';
import { Classifier } from '../../../src/analysis/verdicts/classifier.js';
import { studyOf } from '../../../src/library/data.js';

export const job = { engine: inlineEngine };

/** A study of records, with its verdicts. */
export async function classified(known, queries, options = {}) {
  const study = studyOf(known, queries, { target: 'y', ...options });
  return [study, await new Classifier(inlineEngine).classify(study)];
}

export const curve = (xs, formula) => xs.map((x) => ({ x, y: formula(x) }));
export const places = (...xs) => xs.map((x) => ({ x }));
