import { inlineEngine, type Job } from '../analysis/engine/engine.js';
import { withEngine } from '../analysis/engine/with-engine.js';
import type { Study } from '../analysis/study/study.js';
import { Classifier } from '../analysis/verdicts/classifier.js';
import type { Verdicts } from '../analysis/verdicts/verdict.js';

/** What any call may take beside the study's own options. */
export type Control = Omit<Job, 'engine'>;

/** Classifies a study, and goes on with its verdicts. `heavy` work after that runs in workers. */
export function withVerdicts<T>(
  study: Study,
  { signal, onProgress }: Control,
  heavy: boolean,
  work: (verdicts: Verdicts, job: Job, classifier: Classifier) => Promise<T>,
): Promise<T> {
  return withEngine(true, async (workers) => {
    const classifier = new Classifier(workers);
    const verdicts = await classifier.classify(study, { signal, onProgress });
    return work(verdicts, { engine: heavy ? workers : inlineEngine, signal, onProgress }, classifier);
  });
}
