// What a model of one feature says that it found.
import { greatest, max, sum } from 'd3-array';
import { counted, percent } from '../../../format.js';
import type { Length } from '../../shared/units.js';
import type { Audit } from '../audit.js';
import { describeAudit, describePeriods, describeSeason, describeWeights, WORTH_NAMING } from '../words.js';
import type { Zone } from '../zone.js';
import type { Member } from './forecasters.js';
import { logarithm, spanOf, straightLine, type History } from './history.js';

/** Structure is reported as used once the members that rely on it hold this much of the weight. */
const RELIED_ON = 0.5;
/** The weights in the notes are those at this share of the farthest backtest. */
const TYPICAL_REACH = 0.15;

export const farthest = ({ trials }: Zone<number, Member>): number =>
  max(trials, ({ distance }) => distance) ?? 0;

function structureNotes(
  history: History,
  members: readonly Member[],
  weights: Float64Array,
  length: Length,
): string[] {
  const share = (uses: (member: Member) => boolean): number =>
    sum(members, (member, m) => (uses(member) ? weights[m] : 0));
  const notes: string[] = [];
  const seasonal = greatest(members.keys(), (m) => (members[m].cycles.length > 0 ? weights[m] : -1)) ?? 0;
  const { cycles } = members[seasonal];
  const periods = cycles.map(({ period }) => length(period));
  const weight = share((member) => member.cycles.length > 0);
  if (weight >= RELIED_ON) notes.push(describeSeason(periods));
  else if (weight >= WORTH_NAMING) {
    notes.push(
      `The target may repeat with ${describePeriods(periods)}, but backtests give that only ${percent(weight)} of the weight.`,
    );
  }
  if (share((member) => member.logarithmic && member.name !== 'power law') >= RELIED_ON) {
    const { slope } = straightLine(logarithm(history));
    const pace = `${slope > 0 ? 'doubled' : 'halved'} about every ${length(Math.LN2 / Math.abs(slope))}`;
    if (Math.abs(slope) * spanOf(history) > Math.LN2)
      notes.push(`The target changes by a factor: it has ${pace}.`);
  }
  return notes;
}

export function beyondNotes(
  history: History,
  zone: Zone<number, Member>,
  audit: Audit,
  length: Length,
): string[] {
  const { members, blend, backtests } = zone;
  const weights = blend.weights(TYPICAL_REACH * farthest(zone));
  const reach = length(farthest(zone) * history.step);
  return [
    ...(members.length > 1
      ? [`Past the data, the answer rests on ${describeWeights(members, weights)}.`]
      : []),
    ...structureNotes(history, members, weights, length),
    ...(backtests > 0
      ? [
          `${counted(backtests, 'backtest')} hid the last rows and predicted up to ${reach} ahead: they ${describeAudit(audit)}.`,
        ]
      : []),
  ];
}

export function betweenNotes({ members, blend, trials }: Zone<number, Member>, audit: Audit): string[] {
  const rests = `Between known rows, the answer rests on ${describeWeights(members, blend.weights(1))}`;
  return [trials.length > 0 ? `${rests}; backtests there ${describeAudit(audit)}.` : `${rests}.`];
}
