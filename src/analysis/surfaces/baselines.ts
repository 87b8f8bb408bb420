import { evaluate } from '../../core/formula/evaluate.js';
import type { Surface } from '../../core/formula/lift/lift.js';
import { feetOn } from '../../core/formula/lift/slice.js';
import { NearestRows } from '../../core/geometry/nearest.js';
import { addScaled } from '../../core/linalg/vector.js';
import { DEFAULT_METHOD } from '../../core/methods/registry.js';
import { standardizer } from '../../core/methods/shared/sample.js';
import { pointAt, type Points } from '../../core/points.js';
import type { Job } from '../engine/engine.js';
import { valuesAt } from '../fits/predict.js';
import type { BaselineName } from './results.js';
import { coded, type Space } from './space.js';

/** Heights at some points, whose categories are those of `like`. */
export type Heights = (points: Points, like: Points) => Promise<Float64Array>;

function nearest(space: Space): Heights {
  const { study, sample, slice } = space;
  const known = study.known.points;
  const standardize = standardizer(known);
  const search = new NearestRows(standardize(known));
  return async (points, like) => {
    // Along a held column all rows are equally far, and its units would only drown the others.
    const asked = standardize(coded(space, slice.off.length > 0 ? points : feetOn(slice, points), like));
    return new Float64Array(points.count).map((_, row) => {
      const point = pointAt(asked, row);
      return point.every(Number.isFinite) ? sample.targets[search.find(point, 1).rows[0]] : NaN;
    });
  };
}

/** The slice's own formula if it has one, or else the study's method, at the nearest point of the slice. */
function curve(space: Space, surfaces: readonly Surface[], job: Job): Heights {
  const extrusion = surfaces.find(({ lifted }) => !lifted);
  if (extrusion) return async (points) => evaluate(extrusion.formula, points);
  const { study, slice } = space;
  const choices = slice.off.length > 0 ? { rows: slice.on } : {};
  const quietly = { engine: job.engine, signal: job.signal };
  return async (points, like) => {
    const feet = coded(space, feetOn(slice, points), like);
    return (await valuesAt(study, study.options.method ?? DEFAULT_METHOD, feet, quietly, choices)).value;
  };
}

/** Each column that leaves the slice acts as the first one along it does: f(x) + f(y), less f(y) on the slice. */
function additive({ slice }: Space, extruded: Heights): Heights {
  return async (points, like) => {
    const feet = feetOn(slice, points);
    const sum = await extruded(points, like);
    const along = (source: Points, from: number): Promise<Float64Array> => {
      const moved = { ...feet, values: feet.values.slice() };
      for (let row = 0; row < moved.count; row++) {
        const [point, value] = [pointAt(moved, row), pointAt(source, row)[from]];
        for (const { dim, slopes } of slice.rules)
          point[dim] += slopes[slice.free[0]] * (value - point[slice.free[0]]);
        point[slice.free[0]] = value;
      }
      return extruded(moved, like);
    };
    for (const { dim } of slice.free.length > 0 ? slice.rules : []) {
      addScaled(sum, 1, await along(points, dim));
      addScaled(sum, -1, await along(feet, dim));
    }
    return sum;
  };
}

export function baseline(name: BaselineName, space: Space, surfaces: readonly Surface[], job: Job): Heights {
  if (name === 'nearest') return nearest(space);
  const extruded = curve(space, surfaces, job);
  return name === 'curve' ? extruded : additive(space, extruded);
}
