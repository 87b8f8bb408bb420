// What a blend tells the user about itself.
import { rollups, sum } from 'd3-array';
import { formatNumber, listed, percent } from '../../format.js';
import type { Audit } from './audit.js';

/** Members with less weight than this go unnamed. */
export const WORTH_NAMING = 0.08;
const REPORTED_LEVEL = 0.9;

/** "theta 52%, damped trend 31% and others 17%". Members of one name count together. */
export function describeWeights(members: readonly { name: string }[], weights: Float64Array): string {
  const named = rollups(
    members.keys(),
    (group) => sum(group, (m) => weights[m]),
    (m) => members[m].name,
  )
    .sort((a, b) => b[1] - a[1])
    .filter(([, weight], rank) => rank === 0 || weight >= WORTH_NAMING);
  const rest = 1 - sum(named, ([, weight]) => weight);
  if (rest >= 0.005) named.push(['others', rest]);
  return listed(named.map(([name, weight]) => `${name} ${percent(weight)}`));
}

/** "missed by 1.2 on average, and the 90% interval held 88% of the hidden values". */
export function describeAudit({ error, coverage }: Audit): string {
  const held = coverage(REPORTED_LEVEL);
  const interval = `, and the ${percent(REPORTED_LEVEL)} interval held ${percent(held)} of the hidden values`;
  return `missed by ${formatNumber(error, 2)} on average${Number.isNaN(held) ? '' : interval}`;
}

export function describePeriods(periods: readonly string[]): string {
  return `${periods.length > 1 ? 'periods' : 'a period'} of ${listed(periods)}`;
}

export function describeSeason(periods: readonly string[]): string {
  return `The target repeats with ${describePeriods(periods)}, and predictions carry that on.`;
}
