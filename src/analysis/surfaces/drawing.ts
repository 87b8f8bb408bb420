import { nice, range, sum, ticks } from 'd3-array';
import { counted } from '../../core/format.js';
import { evaluate } from '../../core/formula/evaluate.js';
import type { Surface } from '../../core/formula/lift/lift.js';
import { moments } from '../../core/linalg/vector.js';
import { coordinate, pointAt, pointsFrom, selectPoints, type Points } from '../../core/points.js';
import { Refusal } from '../../core/refusal.js';
import { sampleIndices } from '../../core/stats/random.js';
import type { Job } from '../engine/engine.js';
import { baseline } from './baselines.js';
import { hasCurve, type Findings } from './findings.js';
import { answerFrom } from './hyperpolate.js';
import {
  BASELINES,
  type BaselineName,
  type Grid,
  type SurfaceAxis,
  type SurfaceParams,
  type SurfacePoint,
  type SurfaceView,
} from './results.js';
import { region, type Space } from './space.js';

/** About how many grid lines an axis has. */
const LINES = 110;
const MOST_POINTS = 1000;

/** One axis along the slice, and one off it along which the queries move. */
function axesOf(space: Space, chosen: SurfaceParams['axes']): [number, number] {
  const { slice, columns, queries } = space;
  const [x = -1, y = -1] = chosen?.map((name) => columns.findIndex((column) => column.name === name)) ?? [];
  if (x >= 0 && y >= 0 && x !== y) return [x, y];
  const leaves = (dim: number): boolean =>
    coordinate(queries, dim).some((value) => value !== pointAt(space.sample.points, slice.on[0])[dim]);
  const off = slice.rules.map(({ dim }) => dim);
  const up = columns.length > space.dims.length ? space.dims.length : (off.find(leaves) ?? off[0]);
  const tied = slice.rules.find(({ dim }) => dim === up)?.slopes.findIndex((slope) => slope !== 0) ?? -1;
  if (tied >= 0) return [Math.min(tied, up), Math.max(tied, up)];
  return [slice.free[0] ?? off.find((dim) => dim !== up), up];
}

/** The middle of the slice. */
function centreOf({ sample, slice }: Space): Float64Array {
  const points = selectPoints(sample.points, slice.on);
  return new Float64Array(points.dims).map((_, dim) => moments(coordinate(points, dim)).mean);
}

/** Copies of `centre`, moved to each place of a `Grid` over two dimensions. */
function planeThrough(
  centre: Float64Array,
  across: number,
  xs: readonly number[],
  up: number,
  ys: readonly number[],
): Points {
  return pointsFrom(ys.flatMap((y) => xs.map((x) => centre.with(across, x).with(up, y))));
}

/** Six digits are more than a picture can show, and keep the message small. */
function toGrid(heights: Float64Array): Grid {
  const { deviation } = moments(heights.filter(Number.isFinite));
  const digits = (height: number): number =>
    6 + Math.min(10, Math.max(0, Math.floor(Math.log10(Math.abs(height) / deviation)) || 0));
  return Array.from(heights, (height) =>
    Number.isFinite(height) ? Number(height.toPrecision(digits(height))) : null,
  );
}

/** How far, by weight, the surfaces are from the best that has a value. Squares would let a wild outsider rule. */
function spreadOf(heights: readonly Float64Array[], surfaces: readonly Surface[]): Float64Array {
  const weights = surfaces.map(({ weight }) => weight);
  return heights[0].map((_, place) => {
    const present = range(heights.length).filter((k) => Number.isFinite(heights[k][place]));
    const gap = (k: number): number => Math.abs(heights[k][place] - heights[present[0]][place]);
    return sum(present, (k) => weights[k] * gap(k)) / sum(present, (k) => weights[k]);
  });
}

function refuseUndrawable({ slice, columns }: Space): void {
  if (slice.rules.length > 0 && columns.length > 1) return;
  throw new Refusal(
    'The known rows lie on no slice of their numeric features. Name a new dimension to see how they might extend into it.',
  );
}

/** The answers, with every surface laid out over two axes. */
export async function draw(findings: Findings, params: SurfaceParams, job: Job): Promise<SurfaceView> {
  const { space, surfaces } = findings;
  const { study, columns, sample, slice } = space;
  refuseUndrawable(space);
  const answer = await answerFrom(findings, params, job);
  const [across, up] = axesOf(space, params.axes);
  const box = region(space);
  const [x, y] = [across, up].map((dim): SurfaceAxis => ({
    ...columns[dim],
    values: ticks(...nice(...box[dim], LINES), LINES),
  }));
  const centre = centreOf(space);
  const plane = planeThrough(centre, across, x.values, up, y.values);
  const heights = surfaces.map(({ formula }) => evaluate(formula, plane));
  const like = selectPoints(study.known.points, [slice.on[0]]);
  const baselines = [];
  for (const name of hasCurve(findings)
    ? (Object.keys(BASELINES) as BaselineName[])
    : (['nearest'] as const)) {
    const grid = toGrid(await baseline(name, space, surfaces, job)(plane, like));
    baselines.push({ name, label: BASELINES[name], grid });
  }

  const placed = (points: Points, index: number, row: number, value: number | null): SurfacePoint => {
    const point = pointAt(points, index);
    return { row, x: point[across], y: point[up], value };
  };
  const some = <T>(items: ArrayLike<T>): T[] =>
    Array.from(sampleIndices(items.length, MOST_POINTS), (index) => items[index]);
  const known = [slice.on, slice.off].flatMap((side) =>
    some(side).map((index) => ({
      ...placed(sample.points, index, study.known.rows[index] + 1, sample.targets[index]),
      onSlice: side === slice.on,
    })),
  );
  const asked = answer.queries.map(({ row, value }, query) => placed(space.queries, query, row, value));
  const sampled = Math.max(slice.on.length, asked.length) > MOST_POINTS;
  return {
    ...answer,
    notes: [
      ...answer.notes,
      ...(sampled ? [`At most ${counted(MOST_POINTS, 'row')} of each kind are drawn.`] : []),
    ],
    target: study.target?.name ?? '',
    columns: columns.map(({ name }) => name),
    x,
    y,
    fixed: columns.flatMap(({ name }, dim) =>
      dim === across || dim === up ? [] : { name, value: centre[dim] },
    ),
    grids: heights.map(toGrid),
    baselines,
    disagreement: surfaces.length < 2 ? null : toGrid(spreadOf(heights, surfaces)),
    known,
    asked: some(asked.filter((point) => Number.isFinite(point.x + point.y))),
  };
}
