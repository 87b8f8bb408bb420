// A level and a trend that both wander. Time is counted in typical steps, and may be any real number.

/** A belief about the level and the trend: their means, their variances and their covariance. */
export interface Belief {
  readonly level: number;
  readonly trend: number;
  readonly levelVariance: number;
  readonly covariance: number;
  readonly trendVariance: number;
}

/** Variances: what one step adds to the level and to the trend, and that of one measurement. */
export interface Variances {
  /** At least a twelfth of `trend`, or a part of a step would have a negative variance. */
  readonly level: number;
  readonly trend: number;
  readonly noise: number;
}

/**
 * The belief `steps` later, or earlier if negative. The added variance is the sum over whole steps, as a
 * polynomial in their number, so two moves always add up to one and uneven spacing needs nothing else.
 */
export function advance(belief: Belief, steps: number, variances: Variances): Belief {
  const { level, trend, levelVariance, covariance, trendVariance } = belief;
  const wander = Math.abs(steps) * variances.trend;
  const added = Math.abs(steps) * variances.level + (wander * (steps - 1) * (2 * steps - 1)) / 6;
  return {
    level: level + steps * trend,
    trend,
    levelVariance: levelVariance + steps * (2 * covariance + steps * trendVariance) + added,
    covariance: covariance + steps * trendVariance + (wander * (steps - 1)) / 2,
    trendVariance: trendVariance + wander,
  };
}

/** The belief after measuring the level. */
export function observe(belief: Belief, measured: number, noise: number): Belief {
  const { level, trend, levelVariance, covariance, trendVariance } = belief;
  const spread = levelVariance + noise;
  const surprise = (measured - level) / spread;
  return {
    level: level + levelVariance * surprise,
    trend: trend + covariance * surprise,
    levelVariance: (levelVariance * noise) / spread,
    covariance: (covariance * noise) / spread,
    trendVariance: trendVariance - (covariance * covariance) / spread,
  };
}

/** Revises a belief that rests on the past with a `later` one that rests on all the data (Rauch, Tung, Striebel). */
export function revise(belief: Belief, later: Belief, steps: number, variances: Variances): Belief {
  const expected = advance(belief, steps, variances);
  const determinant = expected.levelVariance * expected.trendVariance - expected.covariance ** 2;
  /** How far one quantity follows the later level and trend, given its covariance with the present ones. */
  const gain = (withLevel: number, withTrend: number): number[] => {
    const withLater = withLevel + steps * withTrend;
    return [
      (withLater * expected.trendVariance - withTrend * expected.covariance) / determinant,
      (withTrend * expected.levelVariance - withLater * expected.covariance) / determinant,
    ];
  };
  const change = (key: keyof Belief): number => later[key] - expected[key];
  const shift = (g: number[]): number => g[0] * change('level') + g[1] * change('trend');
  const spread = (g: number[], h: number[]): number =>
    g[0] * h[0] * change('levelVariance') +
    (g[0] * h[1] + g[1] * h[0]) * change('covariance') +
    g[1] * h[1] * change('trendVariance');
  const ofLevel = gain(belief.levelVariance, belief.covariance);
  const ofTrend = gain(belief.covariance, belief.trendVariance);
  return {
    level: belief.level + shift(ofLevel),
    trend: belief.trend + shift(ofTrend),
    levelVariance: belief.levelVariance + spread(ofLevel, ofLevel),
    covariance: belief.covariance + spread(ofLevel, ofTrend),
    trendVariance: belief.trendVariance + spread(ofTrend, ofTrend),
  };
}
