import { studentQuantile } from '../../stats/quantiles.js';
import type { Prediction } from '../method.js';

/**
 * A symmetric interval from each value's standard error: normal, or Student's if the noise was estimated
 * with few `degrees` of freedom. With none left, there is no interval.
 */
export function withBand(
  value: Float64Array,
  error: Float64Array,
  level: number,
  degrees = Infinity,
): Prediction {
  const reach = studentQuantile((1 + level) / 2, degrees);
  if (Number.isNaN(reach)) return { value };
  return {
    value,
    lower: value.map((centre, i) => centre - reach * error[i]),
    upper: value.map((centre, i) => centre + reach * error[i]),
  };
}

/** An interval that holds `level` of the held-out absolute `errors`, which ascend. Too few give none. */
export function withResidualBand(value: Float64Array, errors: Float64Array, level: number): Prediction {
  const reach = errors.at(Math.ceil((errors.length + 1) * level) - 1);
  if (reach === undefined) return { value };
  return {
    value,
    lower: value.map((centre) => centre - reach),
    upper: value.map((centre) => centre + reach),
  };
}
