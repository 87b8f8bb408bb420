// Turns backtests into weights and an interval, both as functions of the distance from the known rows.
import { groups, sum } from 'd3-array';
import { studentQuantile } from '../../stats/quantiles.js';
import { polyline } from '../shared/series.js';
import { trimmedMean, type Consensus } from './trimmed-mean.js';

/** Where a prediction is made, and what each member of the blend says there. */
export interface Case {
  /** Distances up to 1 count as next to a known row. */
  readonly distance: number;
  /** NaN for a member that has no value. */
  readonly values: Float64Array;
  /** The size that errors are expected to have here, relative to other cases at this distance. */
  readonly unit: number;
}

/** A hidden row of a backtest. */
export interface Trial extends Case {
  readonly truth: number;
  /** The share of one independent observation that it is worth. */
  readonly weight: number;
  /** A whole number. Trials whose errors go together share it, so that an audit holds them out together. */
  readonly fold: number;
}

export interface Beliefs {
  /** Each member's weight before any backtest. */
  readonly priors: readonly number[];
  /** The power of the distance by which errors are taken to grow where backtests are scarce. */
  readonly growth: number;
  /** How fast evidence moves the weight to the members with the least error. */
  readonly sharpness: number;
}

export interface Blend {
  /** They add up to 1. */
  weights(distance: number): Float64Array;
  /** `scale` is the expected root mean square error. */
  estimate(at: Case): { value: number; scale: number };
  /** How many scales either side of the value hold this share of the truths. NaN with too few backtests. */
  reach(level: number): number;
}

/** Independent observations below which there is no interval. */
const MIN_EVIDENCE = 1.5;
/** How many independent observations the believed growth of errors is worth. */
const GROWTH_EVIDENCE = 3;
/** Independent observations at which the backtests' own quantile counts as much as Student's. */
const QUANTILE_EVIDENCE = 30;
/** Errors below this many units are rounding. */
const EXACT = 1e-12;
/** Bands share their backtests, so this many observations make one degree of freedom. */
const OVERLAP = 2;
/** A member with many times the best one's error loses its weight even on little evidence. */
const DECISIVE = 0.5;
/** Disagreement is measured with this share of the sharpness, so that close losers still widen the interval. */
const OPEN_MINDED = 0.2;
/** Normal errors' deviation over their mean size, which one wild backtest moves less than their squares. */
const DEVIATIONS_PER_MISS = Math.sqrt(Math.PI / 2);

/** The trials at about one distance. */
interface Band {
  /** The mean of their octaves. */
  readonly octave: number;
  readonly trials: readonly Trial[];
  readonly evidence: number;
}

/** The unit of errors for a target that never varies: its rounding. */
export const leastUnit = (target: number): number => Number.EPSILON * (Math.abs(target) || Number.EPSILON);

const octaveOf = (distance: number): number => Math.log2(Math.max(distance, 1));

function toBands(trials: readonly Trial[]): Band[] {
  return groups(trials, ({ distance }) => Math.round(octaveOf(distance)))
    .map(([, trials]) => {
      const evidence = sum(trials, ({ weight }) => weight);
      const octave = sum(trials, ({ weight, distance }) => weight * octaveOf(distance)) / evidence;
      return { octave, trials, evidence };
    })
    .sort((a, b) => a.octave - b.octave);
}

/** Each member's mean absolute error, as a logarithm. Infinity for one that failed a trial. */
function logLosses({ trials, evidence }: Band): Float64Array {
  const losses = new Float64Array(trials[0].values.length);
  for (const { values, truth, unit, weight } of trials) {
    for (let m = 0; m < losses.length; m++) losses[m] += (weight * Math.abs(values[m] - truth)) / unit;
  }
  return losses.map((loss) => (Number.isNaN(loss) ? Infinity : Math.log(loss / evidence + EXACT)));
}

function normalized(weights: Float64Array): Float64Array {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/**
 * A member's weight is its prior over a power of its error. The power rises with the evidence, so a few
 * backtests give nearly an average, and many, or one member far ahead, give nearly a choice.
 */
function weigh(bands: readonly Band[], { priors, sharpness }: Beliefs): (distance: number) => Float64Array {
  const losses = bands.map(logLosses);
  const power = 1 + sharpness * sum(bands, ({ evidence }) => evidence);
  const atBands = bands.map(({ octave }) => {
    const shares = bands.map((band) => Math.sqrt(band.evidence) / (1 + (band.octave - octave) ** 2) ** 1.5);
    const loss = Float64Array.from(
      priors,
      (_, m) => sum(shares, (share, b) => share * losses[b][m]) / sum(shares),
    );
    const least = Math.min(...loss);
    const scores = loss.map(
      (own, m) => Math.log(priors[m]) - (own - least) * (power + DECISIVE * (own - least)),
    );
    const best = Math.max(...scores);
    return normalized(scores.map((score) => Math.exp(score - best)));
  });
  return (distance) => {
    if (bands.length === 0) return normalized(Float64Array.from(priors));
    const octave = octaveOf(distance);
    const next = bands.findIndex((band) => band.octave > octave);
    if (next <= 0) return atBands[next === 0 ? 0 : bands.length - 1];
    const share = (octave - bands[next - 1].octave) / (bands[next].octave - bands[next - 1].octave);
    return atBands[next - 1].map((weight, m) => weight + share * (atBands[next][m] - weight));
  };
}

/** The standard deviation of `error` by distance. It never falls, and it keeps rising past the last band. */
function errorCurve(
  bands: readonly Band[],
  error: (trial: Trial) => number,
  growth: number,
): (distance: number) => number {
  const octaves = bands.map(({ octave }) => octave);
  const sizes: number[] = [];
  let slope = growth;
  bands.forEach(({ trials, evidence }, b) => {
    const total =
      sum(trials, (trial) => trial.weight * (Math.abs(error(trial)) + EXACT)) * DEVIATIONS_PER_MISS;
    if (b === 0) return sizes.push(Math.log2(total / evidence));
    const believed = 2 ** (sizes[b - 1] + slope * (octaves[b] - octaves[b - 1]));
    const size = Math.log2((total + GROWTH_EVIDENCE * believed) / (evidence + GROWTH_EVIDENCE));
    sizes.push(Math.max(size, sizes[b - 1]));
    slope = (growth + (sizes[b] - sizes[0]) / (octaves[b] - octaves[0])) / 2;
  });
  const last = bands.length - 1;
  const curve = polyline([...octaves, octaves[last] + 1], [...sizes, sizes[last] + Math.max(slope, growth)]);
  return (distance) => 2 ** curve(Math.max(octaveOf(distance), octaves[0]));
}

/** The least score that, with the smaller ones, holds this share of the weight. */
function weightedQuantile(sorted: readonly { score: number; weight: number }[], share: number): number {
  let wanted = share * sum(sorted, ({ weight }) => weight);
  return (sorted.find(({ weight }) => (wanted -= weight) <= 0) ?? sorted[sorted.length - 1]).score;
}

export function blend(trials: readonly Trial[], beliefs: Beliefs): Blend {
  const bands = toBands(trials);
  const weights = weigh(bands, beliefs);
  const doubts = weigh(bands, { ...beliefs, sharpness: OPEN_MINDED * beliefs.sharpness });
  const agree = ({ values, distance }: Case): Consensus => {
    const { value } = trimmedMean(values, weights(distance));
    const others = trimmedMean(values, doubts(distance));
    return { value, spread: Math.hypot(others.spread, others.value - value) };
  };
  const evidence = sum(bands, (band) => band.evidence);
  if (evidence < MIN_EVIDENCE) {
    return { weights, estimate: (at) => ({ value: agree(at).value, scale: NaN }), reach: () => NaN };
  }

  const outcomes = new Map(trials.map((trial) => [trial, agree(trial)]));
  const outcome = (at: Case): Consensus => outcomes.get(at as Trial) ?? agree(at);
  const typical = errorCurve(
    bands,
    (trial) => (outcome(trial).value - trial.truth) / trial.unit,
    beliefs.growth,
  );
  const estimate = (at: Case): { value: number; scale: number } => {
    const { value, spread } = outcome(at);
    return { value, scale: Math.hypot(typical(at.distance) * at.unit, spread) };
  };
  const scores = trials
    .map((trial) => {
      const { value, scale } = estimate(trial);
      return { score: Math.abs(value - trial.truth) / scale, weight: trial.weight };
    })
    .sort((a, b) => a.score - b.score);
  const trust = evidence / (evidence + QUANTILE_EVIDENCE);
  return {
    weights,
    estimate,
    reach: (level) =>
      trust * weightedQuantile(scores, level * (1 + 1 / evidence)) +
      (1 - trust) * studentQuantile((1 + level) / 2, Math.max(evidence / OVERLAP, 2)),
  };
}
