import { percent } from '../../../core/format.js';
import { percentile } from '../../../core/geometry/baseline.js';
import { AT, BIT, flagsOf, regimeOf } from '../../../core/geometry/findings.js';
import { featureText, levelAt } from '../../study/describe.js';
import type { Study } from '../../study/study.js';
import type { Seated } from '../judges.js';
import { queriesIn } from '../subspace.js';
import type { Certificate, Explanation, Regime, Sentence } from '../verdict.js';
import { TOO_FEW_ROWS } from '../words.js';
import { amount, featureOfDim, joined, ranges, valueBeside, type Case, type PresentFeature } from './case.js';
import { describeCombination } from './combination.js';
import { REASONS, type Reason } from './flags.js';
import { describeMix, explainMatch, explainMix } from './mix.js';
import { explainOffFlat } from './off-flat.js';
import { mainDims } from './rule.js';
import { findSupportedPoint, type SupportedPoint } from './supported-point.js';

export const NOTHING_TO_EXPLAIN: Explanation = { why: [], flags: [], blamed: [], moves: [] };

/** Says why a query has its verdict. It works everything out again, so that only rows on show pay for words. */
export function explain(study: Study, query: number, { judge, subspace: present }: Seated): Explanation {
  // In a sentence, a column named 5 would read as a number.
  const features = present.features.map((feature) => ({
    ...feature,
    name: feature.name.replace(/^\d+$/, 'column $&'),
  }));
  const subspace = { ...present, features };
  const asked = queriesIn(study, subspace, [query]);
  const subject = { study, query, subspace, judge, point: asked.points.values, rounding: asked.rounding };
  const findings = judge.judgeOne(asked);
  const regime = regimeOf(findings[AT.status]);
  if (regime === null) return NOTHING_TO_EXPLAIN;
  const bits = findings[AT.flags] | (subspace.features.length < study.features.length ? BIT.incomplete : 0);
  const flags = flagsOf(bits);
  // These read the locator as judging left it, so they come before anything that moves it.
  const reasons = new Map(
    flags.map((flag) => [flag, flag === 'new-combination' ? undefined : REASONS[flag](subject)]),
  );
  const account: Account =
    regime === 'autopolation'
      ? explainMatch(subject)
      : regime === 'interpolation'
        ? explainMix(subject)
        : explainOutside(subject, regime);
  const { why, certificate, moves = [], combination } = account;
  const blamed = [
    ...(account.blamed ?? []),
    ...[...reasons.values()].flatMap((reason) => reason?.blamed ?? []),
  ];
  return {
    why,
    flags: flags.map((flag) => ({ flag, why: reasons.get(flag)?.why ?? combination ?? [] })),
    baseline: regime === 'autopolation' ? undefined : compareWithKnown(subject, regime, findings),
    blamed: [...new Set(blamed.map((dim) => featureOfDim(subject, dim).index))],
    moves,
    certificate,
  };
}

interface Account extends Pick<Reason, 'blamed'> {
  readonly why: readonly Sentence[];
  readonly certificate: Certificate;
  readonly moves?: Explanation['moves'];
  /** The reason for `new-combination`. */
  readonly combination?: Sentence;
}

function explainOutside(subject: Case, regime: Regime): Account {
  const { study, subspace, judge, point } = subject;
  const { view, hull, support } = judge.locator;
  const { unit } = support.flat.scaling;
  const off = regime === 'hyperpolation' ? explainOffFlat(subject) : undefined;
  const scaled = off?.normal ?? view.direction(hull.normal);
  const normal = Array<number>(study.known.points.dims).fill(0);
  subspace.dims.forEach((dim, j) => (normal[dim] = scaled[j] / unit[j]));
  const certificate = { kind: off ? 'normal' : 'plane', normal } as const;
  const lead = off?.why ?? [[`It is ${ranges(hull.corral.distance)} outside the known rows' hull.`]];

  const supported = findSupportedPoint(subject);
  if (!supported) return { why: lead, certificate, blamed: mainDims(scaled) };
  const shift = supported.point.map((value, j) => (value - point[j]) / unit[j]);
  const size = ({ dim, levels }: PresentFeature): number =>
    Math.hypot(...shift.subarray(dim, dim + Math.max(levels.length, 1)));
  const moved = subspace.features.filter((feature) => size(feature) > 0).sort((a, b) => size(b) - size(a));
  const combination = off
    ? ['Each value is in range, but no mix of known rows has them all at once.']
    : [describeCombination(subject, supported.rows, moved)];
  return {
    why: [...lead, ...(moved.length > 0 ? [describeMoves(subject, supported, moved)] : [])],
    certificate,
    combination,
    blamed: mainDims(off && !judge.norms.tooFewRows ? scaled : shift),
    moves: moved.map((feature) => ({
      feature: feature.index,
      value:
        (feature.kind === 'category' && levelAt(feature, supported.point)) || supported.point[feature.dim],
    })),
  };
}

function describeMoves(
  subject: Case,
  { point, mix }: SupportedPoint,
  moved: readonly PresentFeature[],
): Sentence {
  const changes = moved.map((feature) => {
    if (feature.kind === 'category') return [`${feature.name} ${featureText(feature, point)}`];
    const [from, to] = [subject.point[feature.dim], point[feature.dim]];
    return [
      `${feature.name} ${valueBeside(feature, to, from)} (${to > from ? '+' : '−'}${amount(feature, to - from)})`,
    ];
  });
  return [
    'The nearest supported point has ',
    ...joined(changes, 4),
    '. That is ',
    ...describeMix(subject, mix),
    '.',
  ];
}

function compareWithKnown({ judge }: Case, regime: Regime, findings: Float64Array): string | undefined {
  const { hull, nearest, tooFewRows } = judge.norms;
  if (hull.length === 0) return undefined;
  const share = (values: Float64Array, value: number): string => {
    const below = percentile(values, value) / 100;
    return below === 1 ? 'all' : below === 0 ? 'none' : percent(Math.min(below, 0.99));
  };
  if (regime === 'interpolation') {
    return `It is farther from its nearest known row than ${share(nearest, findings[AT.nearestDistance])} of the held-out known rows are.`;
  }
  const outside = hull.filter((distance) => distance > 0).length;
  if (outside === 0) return 'No held-out known row falls outside the hull of the others.';
  const usual = tooFewRows
    ? TOO_FEW_ROWS
    : `When held out, ${percent(outside / hull.length)} of known rows fall outside too`;
  return `${usual}. This one is farther out than ${share(hull, findings[AT.distance])} of those held out.`;
}
