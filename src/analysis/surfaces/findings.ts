import type { Surface } from '../../core/formula/lift/lift.js';
import { keyOf } from '../../core/formula/terms.js';
import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { HyperpolateOptions } from './results.js';
import { scatter, spaceOf, surroundings, type Space } from './space.js';

const PROBES = 64;

/** What a search for surfaces has come to. */
export interface Findings {
  readonly space: Space;
  readonly surfaces: readonly Surface[];
  readonly complete: boolean;
  readonly stopped?: boolean;
}

/** Whether the slice has a curve to extrude. Until the search is done, fitting one would make the user wait. */
export function hasCurve({ surfaces, complete }: Findings): boolean {
  return complete || surfaces.length > 0;
}

/** Finished searches, by new dimension, so that other axes or another baseline cost no second one. */
const finished = new WeakMap<Study, Map<string, Findings>>();

/** Searches, and calls `onFound` whenever the candidates change. If the job is aborted, it gives those so far. */
export async function findSurfaces(
  study: Study,
  options: HyperpolateOptions,
  job: Job,
  onFound?: (findings: Findings) => void,
): Promise<Findings> {
  const key = JSON.stringify(options.newDimension ?? null);
  const earlier = finished.get(study) ?? new Map<string, Findings>();
  const known = earlier.get(key);
  if (known) return known;

  const space = await spaceOf(study, options, job);
  const { sample, slice, newDim } = space;
  if (slice.rules.length === 0 || slice.free.length === 0) return { space, surfaces: [], complete: true };
  let latest: Findings = { space, surfaces: [], complete: false };
  onFound?.(latest);
  const listing = (surfaces: readonly Surface[]): string =>
    surfaces.map(({ formula }) => keyOf(formula)).join();
  const onUpdate = ({ share, surfaces }: { share: number; surfaces: Surface[] }): void => {
    job.onProgress?.(share);
    if (listing(surfaces) === listing(latest.surfaces)) return;
    latest = { ...latest, surfaces };
    onFound?.(latest);
  };
  try {
    const problem = { sample, slice, newDim, probes: scatter(surroundings(space), PROBES) };
    const surfaces = await job.engine.run('surfaces.lift', problem, { signal: job.signal, onUpdate });
    const findings = { space, surfaces, complete: true };
    finished.set(study, earlier.set(key, findings));
    return findings;
  } catch (error) {
    if (job.signal?.aborted) return { ...latest, stopped: true };
    throw error;
  }
}
