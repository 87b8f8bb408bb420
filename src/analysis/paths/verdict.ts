// Says what is wrong with a path, and what to use instead.
import { formatNumber, listed, percent } from '../../core/format.js';
import { distance } from '../../core/linalg/vector.js';
import type { Journey } from '../../core/paths/journey.js';
import type { PathKind } from '../../core/paths/kinds.js';
import type { Path } from '../../core/paths/path.js';
import { rowText } from './naming.js';
import type { NamedRow, PathVerdict } from './results.js';

/** A smaller loss of norm is not worth a mention. */
const NOTABLE_LOSS = 0.05;
const MOST_VOIDS_LISTED = 3;

const at = (t: number): string => t.toFixed(2);

export type NameRow = (distinct: number) => NamedRow;

export function judgePath(journey: Journey, kind: PathKind, path: Path, name: NameRow): PathVerdict {
  const subject = kind === 'geodesic' ? 'The geodesic' : kind;
  const { supported, voids, dip } = path;
  if (supported) {
    const loss = `loses ${percent(dip.loss)} of its norm at t = ${formatNumber(dip.t, 2)}`;
    const aside =
      dip.loss >= NOTABLE_LOSS && journey.space.hollow ? ` It ${loss}, but known rows are as short.` : '';
    const text = `${subject} stays on the data: it keeps a usual norm and crosses no void.${aside}`;
    return { supported, text, recommendation: kind, voids, dip, crossing: null };
  }

  const routed = journey.has('geodesic') || journey.quickToRoute;
  const others: PathKind[] = routed ? ['slerp', 'lerp', 'geodesic'] : ['slerp', 'lerp'];
  const recommendation = others.find((other) => journey.path(other)?.supported) ?? null;
  const crossing = routed && !recommendation ? crossingOf(journey, name) : null;
  const faults = `${subject} ${faultsOf(journey, path).join(', and ')}`;
  let text = `${faults}; try the geodesic.`;
  if (recommendation)
    text = `${faults}; use ${recommendation === 'geodesic' ? 'the geodesic' : recommendation}.`;
  else if (crossing) text = `${faults}. ${separation(journey, crossing, name)}`;
  else if (routed) text = `${faults}. No kind of path stays on the data all the way.`;
  return { supported, text, recommendation, voids, dip, crossing };
}

function faultsOf({ space }: Journey, { voids, dip }: Path): string[] {
  const faults: string[] = [];
  if (voids.length > 0) {
    const spans = voids.map(({ from, to }) =>
      at(from) === at(to) ? `at t = ${at(from)}` : `from t = ${at(from)} to ${at(to)}`,
    );
    const where =
      voids.length > MOST_VOIDS_LISTED
        ? `between t = ${at(voids[0].from)} and ${at(voids[voids.length - 1].to)}`
        : listed(spans);
    faults.push(`crosses ${voids.length === 1 ? 'a void' : `${voids.length} voids`} ${where}`);
  }
  if (dip.short) {
    const below = dip.norm < space.normRange.min ? 'every known row' : '99% of known rows';
    faults.push(`loses ${percent(dip.loss)} of its norm at t = ${formatNumber(dip.t, 2)}, below ${below}`);
  }
  return faults;
}

function crossingOf(journey: Journey, name: NameRow): PathVerdict['crossing'] {
  const { crossing } = journey.route;
  if (!crossing || journey.path('geodesic')?.voids.length === 0) return null;
  const [from, to] = crossing.map((row) => journey.space.point(row));
  return { from: name(crossing[0]), to: name(crossing[1]), width: distance(from, to) };
}

function separation(journey: Journey, crossing: NonNullable<PathVerdict['crossing']>, name: NameRow): string {
  const alone = journey.ends.find((_, end) => (journey.path('geodesic')?.read(end).clearance ?? 0) < 0);
  const why =
    alone === undefined ? 'the ends lie in separate clusters' : `${rowText(name(alone))} is isolated`;
  return (
    `No supported path exists: ${why}. The narrowest crossing is ${formatNumber(crossing.width)} wide, ` +
    `from ${rowText(crossing.from)} to ${rowText(crossing.to)}.`
  );
}

/** What a user should know of how the path was chosen. */
export function pathNotes(journey: Journey, kind: PathKind, ends: readonly NamedRow[]): string[] {
  const pair = `${rowText(ends[0])} and ${rowText(ends[1])}`;
  if (ends[0].row === ends[1].row) return [`Both ends are ${rowText(ends[0])}, so the path stays put.`];
  if (journey.ends[0] === journey.ends[1])
    return [`The vectors of ${pair} are equal, so the path stays put.`];
  const notes = ends
    .filter((_, end) => journey.space.norms[journey.ends[end]] === 0)
    .map((end) => `${noDirection(end)}, and neither slerp nor nlerp applies.`);
  if (journey.plane?.opposite && (kind === 'slerp' || kind === 'nlerp')) {
    notes.push(
      `The vectors of ${pair} are opposite, so there is no unique ${kind}. This is one of many arcs.`,
    );
  }
  if (kind === 'geodesic' && !journey.route.exact) {
    notes.push(
      'In a table this large, neighbours are found approximately, so a slightly better route may exist.',
    );
  }
  return notes;
}

/** Why there is no slerp or nlerp. */
export function refusalOf(journey: Journey, kind: PathKind, ends: readonly NamedRow[]): string {
  const zero = ends.find((_, end) => journey.space.norms[journey.ends[end]] === 0);
  return zero
    ? `${noDirection(zero)} for ${kind} to turn. Use lerp or the geodesic.`
    : `In one dimension, ${kind} cannot turn ${rowText(ends[0])} into its opposite, ${rowText(ends[1])}.`;
}

function noDirection(end: NamedRow): string {
  return `There is a zero vector in ${rowText(end)}: it has no direction`;
}
