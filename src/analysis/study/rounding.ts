// How far writing a number down can have moved it.
import type { Column } from '../../data/table.js';

/** A double has no decimal place beyond these. */
const PLACES = 400;
const halves = new Float64Array(2 * PLACES + 1);

/** Half of a cell's last written decimal place. */
export function cellRounding(place: number): number {
  if (place === 0 || Math.abs(place) > PLACES) return 0;
  return (halves[place + PLACES] ||= Number(`5e${-place - 1}`));
}

/**
 * The rounding of a column over some rows. Writers drop trailing zeros, so a short cell says nothing: the
 * cells with the most digits show the precision. If that is a count of significant digits, and not of
 * decimals, the largest of them were rounded the most.
 */
export function columnRounding({ values, places }: Column, rows: Int32Array): number {
  const largest = new Float64Array(2 * PLACES + 1);
  const first = values[rows[0]];
  let [constant, whole] = [true, true];
  for (let index = 0; index < rows.length; index++) {
    const value = values[rows[index]];
    const place = places[rows[index]];
    if (value !== first) constant = false;
    if (place === 0) continue;
    if (place < 0 || value !== Math.floor(value)) whole = false;
    if (Math.abs(value) > largest[place + PLACES]) largest[place + PLACES] = Math.abs(value);
  }
  if (constant || whole) return 0;
  let [mostDigits, coarsest] = [-Infinity, 0];
  largest.forEach((size, slot) => {
    const digits = Math.floor(Math.log10(size)) + slot;
    if (digits > mostDigits) [mostDigits, coarsest] = [digits, slot - PLACES];
  });
  return cellRounding(coarsest);
}
