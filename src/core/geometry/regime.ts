/** From best supported to least. */
export const REGIMES = ['autopolation', 'interpolation', 'extrapolation', 'hyperpolation'] as const;
export type Regime = (typeof REGIMES)[number];

export function isOutsideHull(regime: Regime | null | undefined): boolean {
  return regime === 'extrapolation' || regime === 'hyperpolation';
}

export const FLAGS = [
  'out-of-range',
  'new-combination',
  'far',
  'off-manifold',
  'boundary',
  'unseen-level',
  'incomplete',
] as const;
export type Flag = (typeof FLAGS)[number];
