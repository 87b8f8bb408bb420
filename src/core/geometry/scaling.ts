import type { Points } from '../points.js';
import { LinearMap } from './linear-map.js';
import { FLOAT_NOISE } from './tolerances.js';

/** Puts every dimension on one footing: the known rows run from -1/2 to 1/2. */
export interface Scaling {
  readonly low: Float64Array;
  readonly high: Float64Array;
  readonly centre: Float64Array;
  /** The known range. A constant has none, so it is measured in its own size, or else in ones. */
  readonly unit: Float64Array;
  /** In units: how much floating point alone blurs the dimension. */
  readonly blur: Float64Array;
  readonly constant: readonly boolean[];
}

export function findScaling({ count, dims, values }: Points): Scaling {
  const low = values.slice(0, dims);
  const high = low.slice();
  for (let i = 0, at = 0; i < count; i++) {
    for (let j = 0; j < dims; j++, at++) {
      if (values[at] < low[j]) low[j] = values[at];
      if (values[at] > high[j]) high[j] = values[at];
    }
  }
  const size = low.map((value, j) => Math.max(-value, high[j]));
  const constant = Array.from(low, (value, j) => high[j] - value <= FLOAT_NOISE * size[j]);
  const unit = low.map((value, j) =>
    constant[j] ? size[j] || 1 : Math.min(high[j] - value, Number.MAX_VALUE),
  );
  const centre = low.map((value, j) => value / 2 + high[j] / 2);
  return { low, high, centre, unit, blur: size.map((value, j) => (FLOAT_NOISE * value) / unit[j]), constant };
}

export function scaler({ centre, unit }: Scaling): LinearMap {
  return new LinearMap(undefined, centre, unit);
}

export function unscale({ centre, unit }: Scaling, scaled: Float64Array): Float64Array {
  return centre.map((value, j) => value + scaled[j] * unit[j]);
}

/** How far `value` is above the known maximum or, if negative, below the minimum; 0 within them. */
export function beyondRange({ low, high, unit, blur }: Scaling, dim: number, value: number): number {
  const beyond = value > high[dim] ? value - high[dim] : value < low[dim] ? value - low[dim] : 0;
  return Math.abs(beyond) > blur[dim] * unit[dim] ? beyond : 0;
}
