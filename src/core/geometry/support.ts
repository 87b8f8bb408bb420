import { medianPoint, type Points } from '../points.js';
import type { Noise } from './constraints.js';
import { findDistinct, sampleDistinct, type Distinct } from './distinct.js';
import type { Ellipsoid } from './ellipsoid.js';
import { placeOn, type Flat, type FlatFinder } from './flat.js';
import { findCorners, findDiamond } from './hull-shortcuts.js';
import { Hull } from './hull.js';
import { buildRowTree, NearestRows, type RowTree } from './nearest.js';
import { findScaling } from './scaling.js';
import { findSheet, findWholeSheet, type Sheet } from './sheet.js';
import { findWhitening, MEDIAN_ROWS, whitenAll, type Whitening } from './whitening.js';

/** Enough rows to estimate a shape from, unless there are hundreds of dimensions. */
const SAMPLE_ROWS = 2048;
const SAMPLE_ROWS_PER_DIM = 12;

/** The dimensions that code one category. */
export interface OneHot {
  readonly dim: number;
  readonly size: number;
}

export interface Known {
  /** At least one, and every value finite. */
  readonly points: Points;
  readonly noise: Noise;
  readonly categories: readonly OneHot[];
}

/**
 * All that is worked out once about the known rows, as plain data whose large parts are in shared memory.
 * Below `distinct`, a row is an index into `distinct.rows`.
 */
export interface Support {
  readonly known: Known;
  readonly distinct: Distinct;
  readonly sample: Int32Array;
  readonly flat: Flat;
  /** The rows in the flat's coordinates. */
  readonly points: Points;
  readonly whitening: Whitening;
  /** Of the whitened rows. */
  readonly tree: RowTree;
  readonly corners: Int32Array;
  readonly diamond?: Float64Array;
  /** Sheets that the rows lie on: a flat one through all of them, and one that may curve. */
  readonly whole?: Ellipsoid;
  readonly sheet?: Sheet;
}

export function findSupport(
  known: Known,
  findFlat: FlatFinder,
  scaling = findScaling(known.points),
): Support {
  const distinct = findDistinct(known.points);
  const sample = sampleDistinct(distinct, Math.max(SAMPLE_ROWS, SAMPLE_ROWS_PER_DIM * known.points.dims));
  const sampledRows = sample.map((row) => distinct.rows[row]);
  const flat = findFlat(known.points, distinct.rows, sampledRows, scaling, known.noise);
  const points = placeOn(flat, known.points, distinct.rows);
  const whitening = findWhitening(points, sample);
  const whitened = whitenAll(whitening, points);
  // In a skewed column most rows crowd far from the middle of the range, where float32 could not tell them apart.
  const tree = buildRowTree(whitened, medianPoint(whitened, sample.subarray(0, MEDIAN_ROWS)));
  const search = new NearestRows(tree);
  const corners = findCorners(points, search);
  const diamond = findDiamond(new Hull(points, whitening, search, corners), search, whitening);
  const whole = findWholeSheet(whitening);
  const sheet = findSheet(points, sample, whitening);
  return { known, distinct, sample, flat, points, whitening, tree, corners, diamond, whole, sheet };
}
