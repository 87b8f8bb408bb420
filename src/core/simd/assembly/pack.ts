// Copies columns into points. A small job is over before JavaScript would have compiled this loop.

/**
 * Copies the `values` of `count` `rows` to every `stride`th double of `points`, and the `halves` of their decimal
 * `places` likewise to `rounding`. `values` and `places` start at row `firstRow`, and `halves` is at place 0.
 *
 * `tally` carries on from block to block, as five doubles: the least and greatest value, 1 if any is not whole,
 * the greatest power of ten that any cell's digits reach, and the largest half among the cells that reach it.
 */
export function packColumn(
  values: usize,
  places: usize,
  rows: usize,
  count: i32,
  firstRow: i32,
  halves: usize,
  points: usize,
  rounding: usize,
  stride: i32,
  tally: usize,
): void {
  let least = load<f64>(tally);
  let greatest = load<f64>(tally, 8);
  let fractional = load<f64>(tally, 16);
  let reach = load<f64>(tally, 24);
  let coarsest = load<f64>(tally, 32);
  for (let index: usize = 0; index < <usize>count; index++) {
    const row = <usize>(load<i32>(rows + (index << 2)) - firstRow);
    const value = load<f64>(values + (row << 3));
    const place = <i32>load<i16>(places + (row << 1));
    // A double has no decimal place beyond these.
    const half = abs(place) > 320 ? 0 : load<f64>(halves + <usize>(place << 3));
    store<f64>(points + ((index * stride) << 3), value);
    store<f64>(rounding + ((index * stride) << 3), half);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (!(half > 0)) continue;
    if (place < 0 || value !== floor(value)) fractional = 1;
    const digits = min(abs(value) / (2 * half) + 0.5, 1e300);
    if (digits >= 10 * reach) coarsest = 0;
    while (digits >= 10 * reach) reach *= 10;
    if (digits >= reach && half > coarsest) coarsest = half;
  }
  store<f64>(tally, least);
  store<f64>(tally, greatest, 8);
  store<f64>(tally, fractional, 16);
  store<f64>(tally, reach, 24);
  store<f64>(tally, coarsest, 32);
}
