/** The share of the weight that is left out at each end. */
const TRIM = 0.12;

export interface Consensus {
  readonly value: number;
  /** How far the members are from the value, as a root mean square. */
  readonly spread: number;
}

/**
 * The weighted mean of the middle values. A lightly weighted member that explodes far from the data has no
 * effect on it, and it changes smoothly with both values and weights. Values that are not finite are skipped.
 */
export function trimmedMean(values: Float64Array, weights: Float64Array): Consensus {
  const order: number[] = [];
  let total = 0;
  for (let m = 0; m < values.length; m++) {
    if (!Number.isFinite(values[m]) || !(weights[m] > 0)) continue;
    total += weights[m];
    let place = order.length;
    for (; place > 0 && values[order[place - 1]] > values[m]; place--) order[place] = order[place - 1];
    order[place] = m;
  }
  let [below, kept, value, squares] = [0, 0, NaN, 0];
  for (const m of order) {
    const above = below + weights[m] / total;
    const share = Math.min(above, 1 - TRIM) - Math.max(below, TRIM);
    below = above;
    if (share <= 0) continue;
    if (kept === 0) value = values[m];
    kept += share;
    const gap = values[m] - value;
    value += (gap * share) / kept;
    squares += share * gap * (values[m] - value);
  }
  return { value, spread: Math.sqrt(Math.max(squares, 0) / kept) };
}
