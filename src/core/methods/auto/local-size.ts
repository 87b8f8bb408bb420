// Errors are larger in some places than in others: this finds by how much, along one coordinate.
import { bisectLeft, mean } from 'd3-array';
import type { Blend, Trial } from './blend.js';

/** How many errors of the overall size are mixed in with the nearby ones. */
const OVERALL = 4;

/**
 * The size of the errors near a place, relative to all of them. Errors made at the place itself are left
 * out, so that a trial is never scaled by its own outcome.
 */
export function localSize(
  trials: readonly Trial[],
  place: (trial: Trial, index: number) => number,
  blend: Blend,
  neighbours: number,
): (at: number) => number {
  const errors = trials
    .map((trial, index) => {
      const { value, scale } = blend.estimate(trial);
      return { at: place(trial, index), size: Math.abs(value - trial.truth) / scale };
    })
    .sort((a, b) => a.at - b.at);
  const places = Float64Array.from(errors, ({ at }) => at);
  const overall = mean(errors, ({ size }) => size);
  if (!overall) return () => 1;
  const totals = new Float64Array(errors.length + 1);
  errors.forEach(({ size }, i) => (totals[i + 1] = totals[i] + size / overall));
  return (at) => {
    const middle = bisectLeft(places, at);
    const own = places[middle] === at ? 1 : 0;
    const start = Math.max(middle - Math.ceil(neighbours / 2), 0);
    const end = Math.min(middle + own + Math.ceil(neighbours / 2), places.length);
    const total = totals[end] - totals[start] - (totals[middle + own] - totals[middle]);
    return (total + OVERALL) / (end - start - own + OVERALL);
  };
}
