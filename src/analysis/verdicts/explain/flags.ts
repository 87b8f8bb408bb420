import { formatNumber, listed } from '../../../core/format.js';
import { thinnestNear } from '../../../core/geometry/ellipsoid.js';
import { beyondRange } from '../../../core/geometry/scaling.js';
import type { Flag, Sentence } from '../verdict.js';
import { amount, joined, link, valueBeside, type Case, type PresentFeature } from './case.js';
import { describeUnseen, unseenLevels } from './off-flat.js';
import { describeRule, mainDims, mostlyIn } from './rule.js';

export interface Reason {
  readonly why: Sentence;
  /** Dimensions, worst first. */
  readonly blamed?: readonly number[];
}

function outOfRange({ judge, subspace, point }: Case): Reason {
  const { scaling, noise } = judge.locator.support.flat;
  const beyond = ({ dim }: PresentFeature): number => beyondRange(scaling, dim, point[dim]);
  const size = (feature: PresentFeature): number => Math.abs(beyond(feature)) / scaling.unit[feature.dim];
  const outside = subspace.features
    .filter(
      (feature) => feature.kind !== 'category' && Math.abs(beyond(feature)) > noise.tolerance[feature.dim],
    )
    .sort((a, b) => size(b) - size(a));
  const clauses = outside.map((feature) => {
    const above = beyond(feature) > 0;
    const limit = (above ? scaling.high : scaling.low)[feature.dim];
    const side = above ? 'above its known maximum' : 'below its known minimum';
    return [
      `${feature.name} is ${amount(feature, beyond(feature))} ${side} of ${valueBeside(feature, limit, limit)}`,
    ];
  });
  return { why: [...joined(clauses, 3), '.'], blamed: outside.map(({ dim }) => dim) };
}

function far(subject: Case): Reason {
  const { judge, point } = subject;
  const { support, nearest, nearestDistance } = judge.locator;
  const row = support.distinct.rows[nearest];
  const { values } = support.known.points;
  const difference = point.map(
    (value, j) => (value - values[row * point.length + j]) / support.flat.scaling.unit[j],
  );
  const typical = judge.norms.nearest[judge.norms.nearest.length >> 1];
  const times =
    typical > 0 ? `${formatNumber(nearestDistance / typical, 2)} times as far as` : 'farther than';
  return {
    why: [
      'Its nearest known row, ',
      link(subject, row),
      `, is ${times} known rows usually are from theirs. They differ most in ${mostlyIn(subject, difference)}.`,
    ],
    blamed: mainDims(difference),
  };
}

function offManifold(subject: Case): Reason {
  const { locator } = subject.judge;
  const { support, view, patches, nearest } = locator;
  const found = subject.judge.offSheet();
  if (!found) return { why: [] };
  const { departure, local } = found;
  const [thinnest, normal] = [thinnestNear(departure).normal, departure.normal].map((direction) =>
    view.direction(direction.map((value, j) => value / support.whitening.deviations[j])),
  );
  const rows =
    local && patches
      ? patches.rowsAround(nearest).map((row) => support.distinct.rows[row])
      : support.distinct.rows;
  const where = local ? `the ${rows.length} known rows nearby` : 'every known row';
  const rule = describeRule(subject, thinnest, rows, where) ?? describeRule(subject, normal, rows, where);
  const sheet = `${local ? 'Nearby known' : 'The known'} rows lie on a thin sheet, and this is ${formatNumber(departure.deviations, 2)} standard deviations off it`;
  return {
    why: [rule ? `${sheet}: ${rule}` : `${sheet}, mostly in ${mostlyIn(subject, normal)}.`],
    blamed: mainDims(normal),
  };
}

function incomplete({ study, subspace }: Case): Reason {
  const missing = study.features.filter(
    (_, index) => !subspace.features.some((present) => present.index === index),
  );
  const verb = missing.length > 1 ? 'are' : 'is';
  const names = joined(missing.map(({ name }) => [name]));
  return {
    why: [
      ...names,
      ` ${verb} missing, so it was judged on the rest. Filling that in can only make its regime worse.`,
    ],
  };
}

function unseenLevel(subject: Case): Reason {
  const unseen = unseenLevels(subject);
  const seen = ({ levels }: PresentFeature): string =>
    levels.length <= 6 ? ` They have ${listed(levels)}.` : '';
  return {
    why: [unseen.map((feature) => describeUnseen(subject, feature) + seen(feature)).join(' ')],
    blamed: unseen.map(({ dim }) => dim),
  };
}

/** `new-combination` needs the nearest supported point, so it is explained beside that. */
export const REASONS: Record<Exclude<Flag, 'new-combination'>, (subject: Case) => Reason> = {
  'out-of-range': outOfRange,
  far,
  'off-manifold': offManifold,
  boundary: () => ({
    why: ['It is on the surface of the hull, so the least step outward is extrapolation.'],
  }),
  'unseen-level': unseenLevel,
  incomplete,
};
