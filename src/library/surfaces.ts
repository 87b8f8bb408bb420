import { withEngine } from '../analysis/engine/with-engine.js';
import { summarizeStudy, type StudySummary } from '../analysis/study/describe.js';
import type { StudyOptions } from '../analysis/study/study.js';
import { findFormulas as findInStudy, type Formulas } from '../analysis/surfaces/formulas.js';
import { hyperpolate as hyperpolateStudy } from '../analysis/surfaces/hyperpolate.js';
import type { HyperpolateOptions, Hyperpolation } from '../analysis/surfaces/results.js';
import { studyOf, type Data } from './data.js';
import type { Control } from './run.js';

export interface SurfaceOptions extends StudyOptions, HyperpolateOptions, Control {}

/**
 * Candidate surfaces through the slice that the known rows lie on, and their values at the queries.
 * An aborted search resolves with what it had found.
 */
export async function hyperpolate(
  known: Data,
  queries?: Data,
  options: SurfaceOptions = {},
): Promise<Hyperpolation & { readonly study: StudySummary }> {
  const study = studyOf(known, queries, options);
  const { signal, onProgress } = options;
  const result = await withEngine(true, (engine) =>
    hyperpolateStudy(study, options, { engine, signal, onProgress }),
  );
  return { study: summarizeStudy(study), ...result };
}

export interface FormulaOptions extends StudyOptions, Control {
  /** Scales how long the search may take; 1 unless given. */
  readonly effort?: number;
}

/** The formulas that describe the target in the fewest bits. */
export async function findFormulas(known: Data, options: FormulaOptions = {}): Promise<Formulas> {
  const study = studyOf(known, undefined, options);
  const { signal, onProgress, effort } = options;
  return withEngine(true, (engine) => findInStudy(study, effort, { engine, signal, onProgress }));
}
