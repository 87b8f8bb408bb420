// A query with missing features is judged on the others: in the subspace of the dimensions that it has.
import type { Queries } from '../../core/geometry/judge.js';
import { pick } from '../../core/linalg/vector.js';
import { createPoints, type Points } from '../../core/points.js';
import { widthOf } from '../study/coding.js';
import type { Feature, Study } from '../study/study.js';
import type { Reference } from './prepare.js';

/** Names the features that a query lacks. Empty when it has them all. */
export type Gaps = string;

export function gapsOf({ features, queries: { points } }: Study, query: number): Gaps {
  let gaps = '';
  for (let index = 0; index < features.length; index++) {
    if (Number.isNaN(points.values[query * points.dims + features[index].dim])) gaps += `${index} `;
  }
  return gaps;
}

export function lacksAll({ features }: Study, gaps: Gaps): boolean {
  return gaps !== '' && gaps.trim().split(' ').length === features.length;
}

export interface Subspace {
  /** The features that are present, each with its `dim` in the subspace and its `index` in the study. */
  readonly features: readonly (Feature & { readonly index: number })[];
  /** The study's dimension for each of its own. */
  readonly dims: readonly number[];
}

export function subspaceOf(study: Study, gaps: Gaps): Subspace {
  const missing = new Set(gaps.split(' '));
  const dims: number[] = [];
  const features = study.features.flatMap((feature, index) => {
    if (missing.has(String(index))) return [];
    const dim = dims.length;
    for (let offset = 0; offset < widthOf(feature); offset++) dims.push(feature.dim + offset);
    return [{ ...feature, dim, index }];
  });
  return { features, dims };
}

function gather(
  source: Points,
  rows: ArrayLike<number> | undefined,
  dims: readonly number[],
  into: Points,
): Points {
  for (let i = 0, at = 0; i < into.count; i++) {
    const start = (rows ? rows[i] : i) * source.dims;
    for (let j = 0; j < dims.length; j++) into.values[at++] = source.values[start + dims[j]];
  }
  return into;
}

export function referenceIn({ known, options }: Study, { features, dims }: Subspace): Reference {
  const tolerance = new Float64Array(dims.length);
  for (const { name, dim, kind } of features) {
    if (kind !== 'category' && Object.hasOwn(options.tolerance ?? {}, name)) {
      tolerance[dim] = options.tolerance?.[name] ?? 0;
    }
  }
  const whole = dims.length === known.points.dims;
  return {
    components: options.components,
    known: {
      points: whole
        ? known.points
        : gather(known.points, undefined, dims, createPoints(known.points.count, dims.length)),
      noise: { rounding: pick(known.rounding, dims), tolerance },
      categories: features.flatMap(({ kind, dim, levels }) =>
        kind === 'category' ? [{ dim, size: levels.length }] : [],
      ),
    },
  };
}

/** Whether ascending indices follow one another without a break. */
export function isRun(indices: ArrayLike<number>): boolean {
  return indices[indices.length - 1] - indices[0] === indices.length - 1;
}

/** `indices` ascend. */
export function queriesIn({ queries }: Study, { dims }: Subspace, indices: ArrayLike<number>): Queries {
  const shape = { count: indices.length, dims: dims.length };
  const length = shape.count * shape.dims;
  const take = (values: Float64Array): Points =>
    shape.dims === queries.points.dims && isRun(indices)
      ? { ...shape, values: values.slice(indices[0] * shape.dims, indices[0] * shape.dims + length) }
      : gather({ ...queries.points, values }, indices, dims, { ...shape, values: new Float64Array(length) });
  return { points: take(queries.points.values), rounding: take(queries.rounding).values };
}
