import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Classifier } from '../verdicts/classifier.js';
import type { Verdicts } from '../verdicts/verdict.js';
import type { ViewContext } from './context.js';

/** The context of a study that does not change. */
export function studyContext(study: Study, classifier: Classifier, job: Job): ViewContext<unknown> {
  let verdicts: Promise<Verdicts> | undefined;
  return {
    source: study.queries.source,
    study: () => study,
    verdicts: () => (verdicts ??= classifier.classify(study, job)),
    judge: (points) => classifier.judge(study, points, { signal: job.signal }),
    explain: (query) => classifier.explain(study, query),
    job,
    publish() {},
  };
}
