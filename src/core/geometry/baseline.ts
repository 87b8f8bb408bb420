import { bisectLeft } from 'd3-array';
import { pointAt, selectPoints } from '../points.js';
import type { FlatFinder } from './flat.js';
import { Locator } from './locator.js';
import { findSupport, type Support } from './support.js';
import { LEAST_DEPARTURE, ORDINARY_SHARE } from './tolerances.js';

const NEAREST_PROBES = 800;
const HULL_PROBES = 200;
/** Beyond this many dimensions a probe costs so much that fewer are taken, down to a quarter. */
const CHEAP_DIMS = 64;
/** With fewer rows than this for each dimension, one row bends the flat and the whitening toward itself. */
const AMPLE_ROWS_PER_DIM = 20;
const FOLDS = 10;
/** The share of held-out rows off the flat from which that is a matter of too few rows. */
const OFTEN_OFF = 0.1;

export interface HeldOut {
  readonly outsideHull: number;
  readonly offSubspace: number;
  readonly nearestDistance: number;
}

/** How known rows fare when they are held out and judged against the others. */
export interface Norms {
  readonly heldOut: readonly HeldOut[];
  /** Their distances to the hull and to their nearest rows, ascending. */
  readonly hull: Float64Array;
  readonly nearest: Float64Array;
  /** Past these, a point is unusual. `whole` and `patch` are departures from a sheet. */
  readonly limits: Readonly<Record<'hull' | 'off' | 'nearest' | 'whole' | 'patch', number>>;
  /** Whether they are often off the flat too. */
  readonly tooFewRows: boolean;
}

export function measureNorms(locator: Locator, findFlat: FlatFinder): Norms {
  const { known, distinct, flat } = locator.support;
  const share = Math.max(Math.min((CHEAP_DIMS / flat.rank) ** 2, 1), 1 / 4);
  const heldOut: HeldOut[] = [];
  const [nearest, whole, patch]: number[][] = [[], [], []];
  for (const { among, row, skip } of holdOut(locator, findFlat, share * NEAREST_PROBES)) {
    among.place(pointAt(known.points, distinct.rows[row]), known.noise.rounding, 0, skip);
    nearest.push(among.nearestDistance);
    whole.push(among.leavesWhole(LEAST_DEPARTURE)?.deviations ?? 0);
    patch.push(among.leavesPatch(LEAST_DEPARTURE)?.deviations ?? 0);
    if (heldOut.length >= share * HULL_PROBES) continue;
    const { off, height, nearestDistance } = among;
    const outsideHull = among.outsideHull();
    if (!Number.isNaN(outsideHull))
      heldOut.push({ outsideHull, offSubspace: off ? height : 0, nearestDistance });
  }
  const hull = heldOut.map(({ outsideHull, offSubspace }) => Math.hypot(outsideHull, offSubspace));
  const limit = (values: number[], least = 0): number =>
    Math.max(ordinaryUpTo(values, distinct.rows.length), least);
  const off = heldOut.map(({ offSubspace }) => offSubspace).filter((offSubspace) => offSubspace > 0);
  const tooFewRows = off.length > OFTEN_OFF * heldOut.length;
  return {
    heldOut,
    hull: ascending(hull),
    nearest: ascending(nearest),
    limits: {
      hull: limit(hull),
      off: tooFewRows ? limit(off) : 0,
      nearest: nearest.length > 0 ? limit(nearest) : Infinity,
      whole: limit(whole, LEAST_DEPARTURE),
      patch: limit(patch, LEAST_DEPARTURE),
    },
    tooFewRows,
  };
}

/** A quantile of probes from among `rows` rows, raised by a standard error and by a margin for small tables. */
function ordinaryUpTo(probes: number[], rows: number): number {
  const expectedAbove = (1 - ORDINARY_SHARE) * probes.length;
  const above = Math.max(Math.floor(expectedAbove - Math.sqrt(expectedAbove)), 0);
  return (ascending(probes).at(-1 - above) ?? 0) * (1 + 2 / Math.sqrt(rows));
}

function ascending(values: number[]): Float64Array {
  return Float64Array.from(values).sort();
}

/** Up to `count` rows, each with a locator that does not know it, or that knows it as `skip`. */
function* holdOut(
  locator: Locator,
  findFlat: FlatFinder,
  count: number,
): Generator<{ among: Locator; row: number; skip: number }> {
  const { support } = locator;
  const rows = support.distinct.rows.length;
  const probes = support.sample.subarray(0, rows > 1 ? count : 0);
  const dims = support.flat.scaling.constant.filter((constant) => !constant).length;
  if (rows >= AMPLE_ROWS_PER_DIM * dims) {
    for (const row of probes) yield { among: locator, row, skip: row };
    return;
  }
  const foldSize = Math.ceil(rows / FOLDS);
  for (let start = 0; start < probes.length; start += foldSize) {
    const fold = probes.subarray(start, start + foldSize);
    const among = new Locator(supportWithout(support, new Set(fold), findFlat));
    for (const row of fold) yield { among, row, skip: -1 };
  }
}

function supportWithout(
  { known, distinct, flat }: Support,
  hidden: Set<number>,
  findFlat: FlatFinder,
): Support {
  const kept = distinct.rows.filter((_, row) => !hidden.has(row));
  return findSupport({ ...known, points: selectPoints(known.points, kept) }, findFlat, flat.scaling);
}

/** The share, from 0 to 100, of ascending `values` that are below `value`. NaN if there are none. */
export function percentile(values: Float64Array, value: number): number {
  return (100 * bisectLeft(values, value)) / values.length;
}
