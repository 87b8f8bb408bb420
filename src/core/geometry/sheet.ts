import { selectPoints, type Points } from '../points.js';
import { seededRandom } from '../stats/random.js';
import {
  departure,
  ellipsoidOf,
  Scatter,
  thinnestNear,
  type Departure,
  type Ellipsoid,
} from './ellipsoid.js';
import type { LinearMap } from './linear-map.js';
import { buildRowTree, NearestRows, type RowTree } from './nearest.js';
import { FINE_RIDGE, STEEP, THIN } from './tolerances.js';
import { whitenAll, whitener, type Whitening } from './whitening.js';

/** A patch costs the cube of this for each query. */
const MOST_DIMS = 200;
const PROBES = 12;
/** How many of the probes' patches must be thin. */
const THIN_PROBES = 5;
/** Each try takes this many times fewer rows than the one before. */
const COARSENING = 4;

/** Known rows, taken so sparsely that a row's nearest ones spread along their sheet and not across it. */
export interface Sheet {
  readonly rows: Int32Array;
  readonly tree: RowTree;
}

function patchSize(dims: number): number {
  return 2 * dims + 10;
}

/** The shape of the sheet around one known row after another. */
export class Patches {
  private readonly tree: NearestRows;
  private readonly scatter: Scatter;
  private readonly whitener: LinearMap;

  constructor(
    private readonly sheet: Sheet,
    private readonly points: Points,
    whitening: Whitening,
  ) {
    this.tree = new NearestRows(sheet.tree);
    this.scatter = new Scatter(points, whitening.deviations, patchSize(points.dims));
    this.whitener = whitener(whitening);
  }

  rowsAround(row: number, skip = -1): Int32Array {
    const { dims, values } = this.points;
    const { rows } = this.sheet;
    const whitened = this.whitener.map(values, row * dims);
    const count = this.tree.search(whitened, patchSize(dims), skip < 0 ? skip : rows.indexOf(skip));
    return this.tree.found.slice(0, count).map((found) => rows[found]);
  }

  around(row: number, skip = -1): Ellipsoid {
    return ellipsoidOf(this.scatter.of(this.rowsAround(row, skip)));
  }
}

/** The shape of all the rows, if it is thin in some direction. */
export function findWholeSheet({ moments }: Whitening): Ellipsoid | undefined {
  const whole = ellipsoidOf(moments, FINE_RIDGE);
  const random = seededRandom();
  const anywhere = whole.centre.map(() => random() - 0.5);
  return thinnestNear(departure(whole, anywhere)).thinness < THIN ? whole : undefined;
}

/** The finest scale at which the rows look like a sheet, if there is one. Noise hides it at finer ones. */
export function findSheet(points: Points, sample: Int32Array, whitening: Whitening): Sheet | undefined {
  const { dims } = points;
  if (dims < 2 || dims > MOST_DIMS) return undefined;
  const whitened = whitenAll(whitening, selectPoints(points, sample));
  const random = seededRandom();
  const least = 3 * patchSize(dims);
  for (let count = sample.length; count >= least; count = Math.floor(count / COARSENING)) {
    const sheet = { rows: sample.subarray(0, count), tree: buildRowTree({ ...whitened, count }) };
    const patches = new Patches(sheet, points, whitening);
    let thin = 0;
    for (let probe = 0; PROBES - probe >= THIN_PROBES - thin; probe++) {
      const anywhere = Float64Array.from({ length: dims }, () => random() - 0.5);
      if (departure(patches.around(sample[probe]), anywhere).thinness < THIN) thin++;
      if (thin === THIN_PROBES) return sheet;
    }
  }
  return undefined;
}

/** How a point leaves a sheet, if it does so steeply, where the sheet is thin, by over `least` deviations. */
export function leaving(
  sheet: Ellipsoid,
  coordinates: Float64Array,
  { deviations }: Whitening,
  least: number,
): Departure | undefined {
  const found = departure(
    sheet,
    sheet.centre.map((centre, j) => coordinates[j] / deviations[j] - centre),
  );
  return found.thinness < THIN && found.steepness > STEEP && found.deviations > least ? found : undefined;
}
