// Finds a column, such as a date, along which a table's target repeats, and turns that into features.
import { range } from 'd3-array';
import { dot } from '../../../linalg/vector.js';
import { coordinate, type Points } from '../../../points.js';
import type { Sample } from '../../method.js';
import { standardizer } from '../../shared/sample.js';
import { toSeries } from '../../shared/series.js';
import { findCycles } from '../series/cycles.js';
import { gridStep, slice, straightLine, subtract, toHistory, type History } from '../series/history.js';
import { fitSeason, type Cycle } from '../series/season.js';
import { plane } from './learners.js';
import { screen } from './screen.js';

export interface Clock {
  readonly dim: number;
  readonly cycles: readonly Cycle[];
}

const MIN_TICKS = 12;
const MAX_CANDIDATES = 3;
/** A season is kept if, learnt from the first rows, it leaves at most this share of the squares in the rest. */
const MAX_LEFT = 0.8;
const LEARNT_FROM = 2 / 3;

/** What a plane leaves unexplained. */
function residuals(sample: Sample): Float64Array {
  const { targets } = sample;
  const points = screen(sample)(sample.points);
  const scaled = standardizer(points)(points);
  return plane({ points: scaled, targets })(scaled).map((value, i) => targets[i] - value);
}

function along(points: Points, dim: number, targets: Float64Array): History {
  const { x, y } = toSeries({
    points: { count: points.count, dims: 1, values: coordinate(points, dim) },
    targets,
  });
  return toHistory(x, y);
}

function carriesOn(history: History, cycles: readonly Cycle[]): boolean {
  const cut = Math.floor(LEARNT_FROM * history.x.length);
  const squares = (part: History): number => {
    const { y } = subtract(part, straightLine(part));
    return dot(y, y);
  };
  const later = slice(history, cut);
  return squares(subtract(later, fitSeason(slice(history, 0, cut), cycles))) < MAX_LEFT * squares(later);
}

/** Dates are tried first, then evenly spaced columns, longest first. A stated `period` is that of the first. */
export function findClock(sample: Sample, dateDims: readonly number[], period?: number): Clock | undefined {
  const { points } = sample;

  const candidates = range(points.dims)
    .map((dim) => {
      const ticks = coordinate(points, dim)
        .sort()
        .filter((value, i, all) => value !== all[i - 1]);
      const rank = dateDims.includes(dim) ? 2 : gridStep(ticks) === undefined ? 0 : 1;
      return { dim, rank, ticks: ticks.length };
    })
    .filter(({ rank, ticks }) => (period === undefined ? rank > 0 && ticks >= MIN_TICKS : ticks > 2))
    .sort((a, b) => b.rank - a.rank || b.ticks - a.ticks);
  let left: Float64Array | undefined;
  for (const { dim } of candidates.slice(0, MAX_CANDIDATES)) {
    const history = along(points, dim, (left ??= residuals(sample)));
    const cycles = findCycles(history, period);
    if (period !== undefined || (cycles.length > 0 && carriesOn(history, cycles))) return { dim, cycles };
  }
  return undefined;
}

/** Adds to each point the season's value there, and its phase, by which groups of rows may differ. */
export function seasonalFeatures(sample: Sample, { dim, cycles }: Clock): (points: Points) => Points {
  const season = fitSeason(along(sample.points, dim, residuals(sample)), cycles);
  return ({ count, dims, values }) => {
    const extended = new Float64Array(count * (dims + 3));
    for (let i = 0; i < count; i++) {
      const time = values[i * dims + dim];
      const angle = (2 * Math.PI * time) / cycles[0].period;
      extended.set(values.subarray(i * dims, (i + 1) * dims), i * (dims + 3));
      extended.set([season(time), Math.cos(angle), Math.sin(angle)], i * (dims + 3) + dims);
    }
    return { count, dims: dims + 3, values: extended };
  };
}
