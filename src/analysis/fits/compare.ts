import { sum } from 'd3-array';
import { METHODS } from '../../core/methods/registry.js';
import { formatSpec, parseSpec } from '../../core/methods/spec.js';
import { AGREEMENT_CAVEAT, agreementLimit, divergence } from '../../core/stats/divergence.js';
import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Verdicts } from '../verdicts/verdict.js';
import { layCourse, type Course } from './course.js';
import { formatWithin } from './format-within.js';
import { noiseLevel, numberOrNull, type PredictOptions } from './predict.js';
import type { Agreement, Comparison, MethodScore } from './results.js';
import { runCourse, type Run } from './score.js';

export interface CompareOptions extends Omit<PredictOptions, 'method'> {
  /** Specs. By default, every method that is not slow. */
  readonly methods?: readonly string[];
  /** Receives each method's score as soon as it is ready. */
  readonly onScore?: (score: MethodScore) => void;
}

export const COMPARED_BY_DEFAULT: readonly string[] = METHODS.filter(({ slow }) => !slow).map(
  ({ name }) => name,
);

/** A method fits well when its error inside the data is within this factor of the best. */
const FITS_WELL = 2;
const FEWEST_RIVALS = 3;
/** Fits that run side by side may hold about this many rows between them, which bounds the memory. */
const ROWS_AT_ONCE = 200_000;

/** A method that misses the known rows disagrees everywhere, which says nothing about distance. */
function fittingWell(runs: readonly Run[], noise: number | null): Run[] {
  const errorOf = ({ score }: Run): number => score.inside ?? Infinity;
  const errors = runs.map(errorOf).sort((a, b) => a - b || 0);
  const limit = Math.max(FITS_WELL * Math.max(errors[0], noise ?? 0), errors[FEWEST_RIVALS - 1] ?? Infinity);
  return runs.filter((run) => errorOf(run) <= limit);
}

function divergenceAt(runs: readonly Run[], index: number): number | null {
  return divergence(runs.map(({ values }) => values?.value[index] ?? null));
}

function agreements({ data, rays, verdicts }: Course, runs: readonly Run[], noise: number): Agreement[] {
  return rays.flatMap(({ dim, side, places, span }, index) => {
    const offset = verdicts.length + index * places.length;
    const spreads = Array.from(places, (_, i) => divergenceAt(runs, offset + i));
    const reach = spreads.findLastIndex((spread) => spread !== null);
    if (reach < 0) return [];
    const limit = agreementLimit(places, spreads, noise) ?? null;
    const [feature, edge] = [data.names[dim], places[0]];
    const place = `${feature} = ${formatWithin(limit ?? places[reach], span, data.dates.includes(feature))}`;
    const agreed = `They agree ${side > 0 ? 'up' : 'down'} to ${place}${limit === null ? ', where the check ends' : ''}.`;
    return {
      feature,
      edge,
      limit,
      statement: limit === edge ? `They already disagree at the edge of the data, ${place}.` : agreed,
      curve: Array.from(places, (at, i) => ({
        at,
        distance: Math.abs(at - edge) / span,
        divergence: spreads[i],
      })),
    };
  });
}

async function runAll(
  specs: readonly string[],
  course: Course,
  job: Job,
  onScore: CompareOptions['onScore'],
): Promise<Run[]> {
  const shares = specs.map(() => 0);
  const runs: Run[] = [];
  const waiting = specs.entries();
  const lane = async (): Promise<void> => {
    for (const [index, spec] of waiting) {
      const onProgress = (share: number): void => {
        shares[index] = share;
        job.onProgress?.(sum(shares) / specs.length);
      };
      runs[index] = await runCourse(spec, course, { ...job, onProgress });
      onProgress(1);
      onScore?.(runs[index].score);
    }
  };
  const affordable = Math.ceil(ROWS_AT_ONCE / course.data.sample.points.count);
  await Promise.all(Array.from({ length: Math.min(job.engine.threads, affordable) }, lane));
  return runs;
}

/** Scores methods inside and beyond the data, and measures how far they part at the queries and past the edges. */
export async function compare(
  study: Study,
  verdicts: Verdicts,
  options: CompareOptions,
  job: Job,
): Promise<Comparison> {
  const chosen = options.methods?.length ? options.methods : undefined;
  const specs = [...new Set((chosen ?? COMPARED_BY_DEFAULT).map((spec) => formatSpec(parseSpec(spec))))];
  const course = layCourse(study, verdicts, options);
  const [noise, runs] = await Promise.all([
    noiseLevel(study, job),
    runAll(specs, course, job, options.onScore),
  ]);
  const applied = runs.filter(({ values }) => values);
  const rivals = chosen ? applied : fittingWell(applied, noise);
  return {
    level: course.level,
    methods: runs.map(({ score }) => score),
    divergence: {
      methods: rivals.map(({ score }) => score.method),
      noise,
      agreement: noise === null ? [] : agreements(course, rivals, noise),
      caveat: AGREEMENT_CAVEAT,
    },
    queries: course.verdicts.map(({ row, regime, distance }, index) => ({
      row,
      regime,
      distance,
      values: Object.fromEntries(
        runs.map(({ score, values }) => [score.method, numberOrNull(values?.value[index])]),
      ),
      divergence: divergenceAt(rivals, index),
      truth: numberOrNull(course.truths[index]) ?? undefined,
    })),
  };
}
