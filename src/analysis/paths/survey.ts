import { counted, formatNumber, percent } from '../../core/format.js';
import { moments } from '../../core/linalg/vector.js';
import type { VectorSpace } from '../../core/paths/space.js';
import { surveyPairs } from '../../core/paths/survey.js';
import type { Distribution, Survey } from './results.js';

/** The shares of too short midpoints from which lerp is risky, and unsafe. */
const SHORT_SHARE = { risky: 0.05, unsafe: 0.5 };
const BINS = 90;

export const degrees = (radians: number): number => (radians * 180) / Math.PI;

function distribution(values: readonly number[], top: number): Distribution {
  const binWidth = top / BINS;
  const counts = new Array<number>(BINS).fill(0);
  for (const value of values) counts[Math.min(BINS - 1, Math.floor(value / binWidth))]++;
  return { ...moments(Float64Array.from(values)), binWidth, counts };
}

function conclusion(space: VectorSpace, shortShare: number): string {
  const short = `${percent(shortShare)} of its midpoints are shorter than 99% of rows`;
  if (shortShare >= SHORT_SHARE.unsafe) return `lerp is unsafe in this space: ${short}. Use slerp.`;
  if (shortShare >= SHORT_SHARE.risky) return `lerp is risky in this space: ${short}. Prefer slerp.`;
  const reason = space.hollow
    ? 'lerp keeps a usual norm in this space'
    : 'Norms vary too widely in this space for their loss to matter';
  return `${reason}, but any one path may still cross a void.`;
}

export function surveyOf(space: VectorSpace): Survey | null {
  const { pairs, sampled } = surveyPairs(space);
  if (pairs.length === 0) return null;
  const angle = distribution(
    pairs.map((pair) => degrees(pair.angle)),
    180,
  );
  const midpointNorm = distribution(
    pairs.map(({ kept }) => kept),
    1,
  );
  const cosHalfAngle = distribution(
    pairs.map((pair) => Math.cos(pair.angle / 2)),
    1,
  );
  const shortShare = pairs.filter(({ short }) => short).length / pairs.length;
  const text =
    `${conclusion(space, shortShare)} Over ${counted(pairs.length, sampled ? 'random pair' : 'pair')}, the angle is ` +
    `${formatNumber(angle.mean)}° ± ${angle.deviation.toFixed(1)}°, and lerp's midpoint keeps ` +
    `${midpointNorm.mean.toFixed(3)} ± ${midpointNorm.deviation.toFixed(3)} of the norm; ` +
    `cos(θ/2) averages ${cosHalfAngle.mean.toFixed(3)}.`;
  const lerpKeepsNorm = shortShare < SHORT_SHARE.risky;
  return { pairs: pairs.length, sampled, angle, midpointNorm, cosHalfAngle, shortShare, lerpKeepsNorm, text };
}
