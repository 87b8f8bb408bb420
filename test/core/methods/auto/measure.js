import { mean } from 'd3-array';

/** The share of truths inside the interval. */
export const held = ({ lower, upper }, truths) =>
  mean(truths, (truth, i) => +(lower[i] <= truth && truth <= upper[i]));

export const widths = ({ lower, upper }) => Array.from(upper, (high, i) => high - lower[i]);

/** A wave of height 1. */
export const wave = (x, period) => Math.sin((2 * Math.PI * x) / period);
