import { counted } from '../../core/format.js';
import { levelOf } from '../../core/geometry/groups.js';
import type { Queries } from '../../core/geometry/judge.js';
import { isOutsideHull } from '../../core/geometry/regime.js';
import { createPoints, pointAt, type Points } from '../../core/points.js';
import { sampleIndices } from '../../core/stats/random.js';
import type { Job } from '../engine/engine.js';
import type { Study } from '../study/study.js';
import type { Reference } from './prepare.js';
import { queriesIn, referenceIn, subspaceOf } from './subspace.js';
import type { Verdicts } from './verdict.js';

export const DEFAULT_SUGGESTIONS = 5;
/** Every pair of queries is compared, so more than this are sampled. */
const MOST_CONSIDERED = 1000;

export interface Suggestion {
  /** The query to measure, from 1. */
  readonly row: number;
  /** The other queries that then become interpolation, given the suggestions before it. */
  readonly supports: readonly number[];
  /** The share of the unsupported queries' total distance that is gone by then. */
  readonly closed: number;
}

export interface Suggestions {
  /** How many complete queries are extrapolation or hyperpolation. */
  readonly unsupported: number;
  readonly suggestions: readonly Suggestion[];
  readonly notes: readonly string[];
}

/** The few queries whose measurement would bring the most others into support, best first. */
export async function suggestRows(
  study: Study,
  verdicts: Verdicts,
  count: number,
  job: Job,
): Promise<Suggestions> {
  const unsupported = Array.from(study.queries.rows.keys()).filter((query) => {
    const { regime, flags } = verdicts.at(query) ?? {};
    return isOutsideHull(regime) && !flags?.includes('incomplete');
  });
  if (unsupported.length === 0)
    return { unsupported: 0, suggestions: [], notes: ['No complete query is outside the hull.'] };
  const considered = Array.from(
    sampleIndices(unsupported.length, MOST_CONSIDERED),
    (index) => unsupported[index],
  );
  const picks = await job.engine.run(
    'verdicts.suggest',
    { ...withNewLevels(study, considered), count },
    { signal: job.signal, onUpdate: job.onProgress },
  );
  const rowOf = (index: number): number => study.queries.rows[considered[index]] + 1;
  const suggestions = picks.map(({ query, supports, closed }) => ({
    row: rowOf(query),
    supports: supports.map(rowOf),
    closed,
  }));
  const notes = [
    considered.length < unsupported.length &&
      `Chosen among a sample of ${counted(considered.length, 'unsupported query', 'unsupported queries')}.`,
    unsupported.length > 1 &&
      picks.every(({ supports }) => supports.length === 0) &&
      'No one query encloses another, so these bring the others closest.',
  ];
  return { unsupported: unsupported.length, suggestions, notes: notes.filter((note) => note !== false) };
}

/** Gives each unseen level a dimension, so that measuring one is not taken to support another. */
function withNewLevels(
  study: Study,
  considered: readonly number[],
): { reference: Reference; queries: Queries } {
  const subspace = subspaceOf(study, '');
  const reference = referenceIn(study, subspace);
  const asked = queriesIn(study, subspace, considered);
  const { source, rows, columns } = study.queries;
  const unseen = considered.map((query, index) =>
    study.features.flatMap(({ kind, dim, levels }, feature) =>
      kind === 'category' && levelOf({ dim, size: levels.length }, pointAt(asked.points, index)) < 0
        ? `${feature} ${source.table.cellText(rows[query], columns[feature]).trim().toLowerCase()}`
        : [],
    ),
  );
  const levels = [...new Set(unseen.flat())];
  if (levels.length === 0) return { reference, queries: asked };
  const widen = (narrow: Points): Points => {
    const wide = createPoints(narrow.count, narrow.dims + levels.length);
    for (let row = 0; row < narrow.count; row++) pointAt(wide, row).set(pointAt(narrow, row));
    return wide;
  };
  const pad = (values: Float64Array): Float64Array => widen({ count: 1, dims: values.length, values }).values;
  const points = widen(asked.points);
  unseen.forEach((own, index) =>
    own.forEach((level) => (pointAt(points, index)[asked.points.dims + levels.indexOf(level)] = 1)),
  );
  const { known } = reference;
  const noise = { rounding: pad(known.noise.rounding), tolerance: pad(known.noise.tolerance) };
  return {
    reference: { ...reference, known: { ...known, points: widen(known.points), noise } },
    queries: { points, rounding: widen({ ...asked.points, values: asked.rounding }).values },
  };
}
