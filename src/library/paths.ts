import type { Job } from '../analysis/engine/engine.js';
import { withEngine } from '../analysis/engine/with-engine.js';
import { checkPath, surveyVectors, type PathRequest } from '../analysis/paths/check.js';
import type { VectorOptions } from '../analysis/paths/columns.js';
import type { PathCheck, VectorSurvey } from '../analysis/paths/results.js';
import { Vectors } from '../analysis/paths/vectors.js';
import { sourceOf, type Data } from './data.js';
import type { Control } from './run.js';

/** With more coordinates than this, the work would hold up the caller's thread. */
const HEAVY = 100_000;

export interface PathOptions extends PathRequest, VectorOptions, Control {}

function withVectors<T>(
  data: Data,
  options: VectorOptions & Control,
  work: (vectors: Vectors, job: Job) => Promise<T>,
): Promise<T> {
  const vectors = new Vectors(sourceOf(data, 'vectors'), options);
  const { signal, onProgress } = options;
  const heavy = vectors.labelled.points.values.length > HEAVY;
  return withEngine(heavy, (engine) => work(vectors, { engine, signal, onProgress }));
}

/** The steps of a path between two rows, and whether it stays on the data. */
export async function path(data: Data, options: PathOptions): Promise<PathCheck> {
  return withVectors(data, options, (vectors, job) => checkPath(vectors, options, job));
}

/** What lerp does between random pairs of rows: `polate path` without ends. */
export async function survey(data: Data, options: VectorOptions & Control = {}): Promise<VectorSurvey> {
  return withVectors(data, options, surveyVectors);
}
