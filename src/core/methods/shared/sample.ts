import { counted } from '../../format.js';
import { moments, pick } from '../../linalg/vector.js';
import { coordinate, selectPoints, type Points } from '../../points.js';
import { sampleIndices } from '../../stats/random.js';
import type { Sample } from '../method.js';

export function selectSample({ points, targets }: Sample, rows: ArrayLike<number>): Sample {
  return { points: selectPoints(points, rows), targets: pick(targets, rows) };
}

/** At most `limit` rows, drawn at random, with a note when some were left out. */
export function capSample(sample: Sample, limit: number): Sample & { readonly notes: readonly string[] } {
  const { count } = sample.points;
  if (count <= limit) return { ...sample, notes: [] };
  const size = Math.floor(limit);
  const note = `Approximate: fitted on ${counted(size, 'row')} drawn at random from ${counted(count, 'row')}.`;
  return { ...selectSample(sample, sampleIndices(count, size)), notes: [note] };
}

/** Moves points to the scale on which each dimension of `known` has mean 0 and deviation 1. */
export interface Standardizer {
  (points: Points): Points;
  /** The size of one standard unit in each dimension. */
  readonly units: readonly number[];
}

export function standardizer(known: Points): Standardizer {
  const columns = Array.from({ length: known.dims }, (_, dim) => moments(coordinate(known, dim)));
  const units = columns.map(({ deviation }) => deviation || 1);
  const standardize = ({ count, dims, values }: Points): Points => ({
    count,
    dims,
    values: values.map((value, i) => (value - columns[i % dims].mean) / units[i % dims]),
  });
  return Object.assign(standardize, { units });
}
