import { symmetricEigen } from '../linalg/decompose.js';
import { indices } from '../linalg/vector.js';
import { pointAt, pointsFrom } from '../points.js';
import { Scatter } from './ellipsoid.js';
import { affineFlat, FlatView, placeOn, thicknessOf, type FlatFinder } from './flat.js';

/** Keeps the `components` directions in which the scaled rows vary most, and takes the rest for noise. */
export function principalFlat(components: number): FlatFinder {
  return (points, rows, sample, scaling, noise) => {
    const whole = affineFlat(points, rows, sample, scaling, noise);
    if (whole.rank <= components) return whole;
    const view = new FlatView(whole);
    const ones = new Float64Array(whole.rank).fill(1);
    const { centre, covariance } = new Scatter(placeOn(whole, points, rows), ones, rows.length).of(
      indices(rows.length),
    );
    const { vectors } = symmetricEigen(Array.from(ones, (_, i) => pointAt(covariance, i)));
    const shift = view.direction(centre);
    const flat = {
      ...whole,
      rank: components,
      origin: whole.origin.map((value, j) => value + shift[j]),
      basis: pointsFrom(
        vectors.slice(0, components).map((vector) => view.direction(Float64Array.from(vector))),
      ),
      // A column that never varied is no noise.
      constraints: whole.constraints.filter(({ dims }) => scaling.constant[dims[0]]),
    };
    // New rows fit a flat worse than the rows that it was fitted to, the more so the fewer those are.
    const margin = 1 + 2 / Math.sqrt(rows.length) + (2 * (components + 1)) / rows.length;
    return { ...flat, thickness: margin * thicknessOf(flat, points, rows) };
  };
}
