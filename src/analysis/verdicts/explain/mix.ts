// Queries that the known rows support.
import { counted, percent } from '../../../core/format.js';
import type { Share } from '../../../core/geometry/hull.js';
import { pointAt } from '../../../core/points.js';
import type { Certificate, Sentence } from '../verdict.js';
import { joined, link, valueBeside, type Case } from './case.js';

export interface Account {
  readonly why: readonly Sentence[];
  readonly certificate: Certificate;
}

export function explainMatch(subject: Case): Account {
  const { study, point, judge } = subject;
  const { count, dims, values } = judge.locator.support.known.points;
  const twins: number[] = [];
  for (let row = 0; row < count; row++) {
    if (
      values[row * dims] === point[0] &&
      pointAt({ count, dims, values }, row).every((x, j) => x === point[j])
    ) {
      twins.push(row);
    }
  }
  const links = joined(twins.map((twin) => [link(subject, twin)]));
  return {
    why: [['It has the same features as ', ...links, '.'], ...targetsOf(subject, twins)],
    certificate: { kind: 'match', rows: twins.map((twin) => study.known.rows[twin] + 1) },
  };
}

/** What the matching rows measured, and whether that conflicts. */
function targetsOf({ study, query }: Case, twins: readonly number[]): Sentence[] {
  const { target, known, queries } = study;
  if (!target) return [];
  const cell = ({ source, rows, targetColumn }: typeof known | typeof queries, index: number): string =>
    targetColumn < 0 ? '' : source.table.cellText(rows[index], targetColumn).trim();
  const byValue = new Map(
    twins.map((twin) => [target.kind === 'text' ? cell(known, twin) : known.targets[twin], twin]),
  );
  const [first] = byValue.values();
  if (byValue.size > 1) {
    const values = joined([...byValue.values()].map((twin) => [cell(known, twin)]));
    return [[`Those ${counted(twins.length, 'row')} disagree: ${target.name} is `, ...values, '.']];
  }
  const own = queries.targets[query];
  const conflict = Number.isFinite(own) && own !== known.targets[first];
  const here = conflict ? `, but here it is ${valueBeside(target, own, known.targets[first])}` : '';
  return [[`There ${target.name} is ${cell(known, first)}${here}.`]];
}

/** "42% row 3, 31% row 9 and 27% row 12", heaviest first. */
export function describeMix(subject: Case, mix: readonly Share[]): Sentence {
  const { rows } = subject.judge.locator.support.distinct;
  const shares = mix.filter(({ weight }) => weight > 1e-9).sort((a, b) => b.weight - a.weight);
  if (shares.length === 1) return [link(subject, rows[shares[0].row])];
  return [
    'a mix of ',
    ...joined(shares.map(({ row, weight }) => [`${percent(weight)} `, link(subject, rows[row])])),
  ];
}

export function explainMix(subject: Case): Account {
  const { locator } = subject.judge;
  const mix = locator.nearbyMix();
  return {
    why: [['It is ', ...describeMix(subject, mix), '.']],
    certificate: {
      kind: 'weights',
      rows: mix.map(({ row }) => subject.study.known.rows[locator.support.distinct.rows[row]] + 1),
      weights: mix.map(({ weight }) => weight),
    },
  };
}
