// The facade of paths.
import { MAX_STEPS, PATH_KINDS, type PathKind } from '../../core/paths/kinds.js';
import { pointsFrom } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import type { Job } from '../engine/engine.js';
import { Classifier } from '../verdicts/classifier.js';
import type { CheckedPath, PathCheck, PathEnd, VectorSurvey } from './results.js';
import type { Vectors } from './vectors.js';

/** Rows × dimensions² up to which the hull test takes no more than a few seconds. */
const QUICK_HULL = 5e8;

export interface PathRequest {
  readonly from: PathEnd;
  readonly to: PathEnd;
  /** lerp, unless given. */
  readonly kind?: PathKind;
  /** How many, with both ends; 11 unless given. */
  readonly steps?: number;
  /** Whether to put each step to the hull test. By default that is done where it is quick. */
  readonly hull?: boolean;
}

export function hullIsQuick({ labelled: { points } }: Vectors): boolean {
  return points.count * points.dims ** 2 <= QUICK_HULL;
}

export function surveyVectors(vectors: Vectors, { engine, signal }: Job): Promise<VectorSurvey> {
  return engine.run('paths.survey', vectors.labelled, { signal });
}

export async function checkPath(vectors: Vectors, request: PathRequest, job: Job): Promise<PathCheck> {
  const { kind = 'lerp', steps = 11, hull = hullIsQuick(vectors) } = request;
  if (!PATH_KINDS.includes(kind)) throw new Refusal(`The kind must be one of ${PATH_KINDS.join(', ')}.`);
  if (!Number.isInteger(steps) || steps < 2 || steps > MAX_STEPS) {
    throw new Refusal(`A path has from 2 to ${MAX_STEPS} steps, both ends included, not ${steps}.`);
  }
  const ends = [vectors.find(request.from), vectors.find(request.to)] as const;
  const { paths, refused, ...table } = await job.engine.run(
    'paths.compare',
    { vectors: vectors.labelled, ends, kinds: [kind], steps, drawn: false },
    { signal: job.signal, onUpdate: ({ share }) => job.onProgress?.(share) },
  );
  if (refused.length > 0) throw new Refusal(refused[0].reason, { file: vectors.study.known.source.name });
  const [path] = hull ? await withRegimes(vectors, paths, job) : paths;
  const skipped = hull
    ? []
    : ['The hull test was not run (--hull runs it), so "far" marks voids and no other flag is set.'];
  return { ...table, ...path, notes: [...path.notes, ...skipped] };
}

/** The paths, with the regime and flags that each step would get as a query. */
export async function withRegimes(
  { study }: Vectors,
  paths: readonly CheckedPath[],
  job: Job,
): Promise<CheckedPath[]> {
  const classifier = new Classifier(job.engine);
  try {
    const points = pointsFrom(paths.flatMap(({ steps }) => steps.map(({ point }) => point)));
    const verdicts = await classifier.judge(study, points, job);
    let next = 0;
    return paths.map((path) => ({
      ...path,
      steps: path.steps.map((step) => {
        const { regime, flags, problem } = verdicts.at(next++) ?? step;
        return { ...step, regime, flags, problem };
      }),
    }));
  } finally {
    classifier.dispose();
  }
}
