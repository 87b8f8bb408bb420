import type { Engine, Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Explanation, Verdicts } from './verdict.js';

export interface ClassifyJob extends Omit<Job, 'engine'> {
  /** Queries to judge before the others, such as the visible ones. */
  readonly first?: readonly number[];
  /** Receives the verdicts so far, each time more are done. */
  readonly onPartial?: (verdicts: Verdicts) => void;
}

/** Judges successive versions of one study, and reuses what an edit left true. */
export declare class Classifier {
  constructor(engine: Engine);
  classify(study: Study, job?: ClassifyJob): Promise<Verdicts>;
  explain(study: Study, query: number): Promise<Explanation>;
  /** Frees what the workers hold for this study. */
  dispose(): void;
}
