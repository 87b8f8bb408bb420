import { extent } from 'd3-array';
import { isHeld, type Slice } from '../../core/formula/lift/slice.js';
import { indices } from '../../core/linalg/vector.js';
import type { Sample } from '../../core/methods/method.js';
import { coordinate, pointAt, selectDims, selectPoints, type Points } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import { seededRandom } from '../../core/stats/random.js';
import type { Job } from '../engine/engine.js';
import { fitData } from '../fits/fit-data.js';
import { columnIndex } from '../study/names.js';
import { readSettled } from '../study/sides.js';
import type { Study } from '../study/study.js';
import { referenceIn, subspaceOf } from '../verdicts/subspace.js';
import type { HyperpolateOptions } from './results.js';

/** How far a held column is taken to either side of its value, as a share of that value, when no query says. */
const HELD_REACH = 0.6;
const MARGIN = 0.1;

export type Box = readonly (readonly [low: number, high: number])[];

/** A study as formulas see it: its numeric features, then the new dimension if there is one. */
export interface Space {
  readonly study: Study;
  readonly columns: readonly { readonly name: string; readonly kind: 'number' | 'date' }[];
  /** The study's dimension for each column but a new one. */
  readonly dims: readonly number[];
  readonly sample: Sample;
  readonly queries: Points;
  readonly slice: Slice;
  /** The new dimension, when its origin is unknown. */
  readonly newDim?: number;
}

function withColumn({ count, dims, values }: Points, column: (row: number) => number): Points {
  const wider = new Float64Array(count * (dims + 1));
  for (let row = 0; row < count; row++) {
    wider.set(values.subarray(row * dims, (row + 1) * dims), row * (dims + 1));
    wider[row * (dims + 1) + dims] = column(row);
  }
  return { count, dims: dims + 1, values: wider };
}

/** Each query's place along a new dimension. One that gives none lies on the slice. */
function placesAlong(
  { features, target, queries, options }: Study,
  name: string,
  at: number,
): (query: number) => number {
  const { source, rows } = queries;
  if (name.trim() === '') throw new Refusal('The new dimension needs a name.');
  if ([...features, target].some((used) => used?.name.toLowerCase() === name.toLowerCase())) {
    throw new Refusal(
      `"${name}" is already a column of the known rows. Give the new dimension another name.`,
    );
  }
  const index = columnIndex(source.table, name);
  if (index < 0) return () => at;
  const { values, unreadable } = readSettled(source, index, 'number', options);
  const bad = new Set(unreadable);
  return (query) => (Number.isNaN(values[rows[query]]) && !bad.has(rows[query]) ? at : values[rows[query]]);
}

/** Throws a `Refusal` when the study has no numbers to predict, or none to predict them from. */
export async function spaceOf(
  study: Study,
  { newDimension }: HyperpolateOptions,
  { engine, signal }: Job,
): Promise<Space> {
  const { known, features } = study;
  const { points: coded, targets } = fitData(study).sample;
  const numeric = features.flatMap(({ name, kind, dim }) => (kind === 'category' ? [] : { name, kind, dim }));
  if (numeric.length === 0 || coded.count === 0) {
    throw new Refusal('Hyperpolating needs known rows with a target and a numeric feature.', {
      file: known.source.name,
    });
  }
  const dims = numeric.map(({ dim }) => dim);
  const columns = numeric.map(({ name, kind }) => ({ name, kind }));
  let [points, queries] = [coded, study.queries.points].map((side) => selectDims(side, dims));
  if (newDimension) {
    const { name, at = 0 } = newDimension;
    queries = withColumn(queries, placesAlong(study, name, at));
    points = withColumn(points, () => at);
    columns.push({ name, kind: 'number' });
  }
  const { rounding, tolerance } = referenceIn(study, subspaceOf(study, '')).known.noise;
  const ofColumns = (amounts: Float64Array): Float64Array =>
    Float64Array.from(columns, (_, k) => amounts[dims[k]] ?? 0);
  const noise = { rounding: ofColumns(rounding), tolerance: ofColumns(tolerance) };
  return {
    study,
    columns,
    dims,
    queries,
    sample: { points, targets },
    slice: await engine.run('surfaces.slice', { points, noise }, { signal }),
    newDim: newDimension && newDimension.at === undefined ? dims.length : undefined,
  };
}

/** Points of a space in the study's own coding. Their categories are those of `like`, which has one point or as many. */
export function coded({ dims }: Space, points: Points, like: Points): Points {
  const full = selectPoints(
    like,
    indices(points.count).map((row) => row % like.count),
  );
  for (let row = 0; row < points.count; row++) {
    const [from, to] = [pointAt(points, row), pointAt(full, row)];
    dims.forEach((dim, k) => (to[dim] = from[k]));
  }
  return full;
}

/** The surroundings of the slice, whatever is asked. */
export function surroundings({ slice }: Pick<Space, 'slice'>): Box {
  const { low, high, unit } = slice.flat.scaling;
  return Array.from(low, (least, dim) => {
    const rule = slice.rules.find((candidate) => candidate.dim === dim);
    if (!rule || !isHeld(rule)) return [least, high[dim]];
    const reach = HELD_REACH * (Math.abs(rule.offset) || (unit[slice.free[0]] ?? 1));
    return [rule.offset - reach, rule.offset + reach];
  });
}

/** A box around the known rows and the queries, which reaches off the slice even if they do not. */
export function region(space: Space): Box {
  const { low, high, constant } = space.slice.flat.scaling;
  return surroundings(space).map((around, dim) => {
    const [least = 0, most = 0] = extent(
      [low[dim], high[dim], ...extent(coordinate(space.queries, dim))],
      (value) => value,
    );
    if (least === most) return around;
    const margin = constant[dim] || space.slice.off.length > 0 ? MARGIN * (most - least) : 0;
    return [least > 0 ? Math.max(least - margin, least / 2) : least - margin, most + margin];
  });
}

/** Points all over a box, the same ones every time. */
export function scatter(box: Box, count: number): Points {
  const random = seededRandom();
  const values = new Float64Array(count * box.length).map((_, i) => {
    const [low, high] = box[i % box.length];
    return low + random() * (high - low);
  });
  return { count, dims: box.length, values };
}
