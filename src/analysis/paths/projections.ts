import { bisectLeft } from 'd3-array';
import { percent } from '../../core/format.js';
import { dot } from '../../core/linalg/vector.js';
import type { Journey } from '../../core/paths/journey.js';
import { pointAt } from '../../core/points.js';
import { sampleIndices } from '../../core/stats/random.js';
import { namedRow, type LabelledVectors } from './naming.js';
import type { CheckedPath, Place, Projection } from './results.js';

const DRAWN_ROWS = 1500;

interface Plane extends Pick<Projection, 'name' | 'axes'> {
  readonly place: (point: Float64Array) => Place;
}

function planesOf({ space, plane }: Journey, columns: readonly string[]): Plane[] {
  if (columns.length <= 2) {
    return [{ name: 'the columns', axes: [columns[0], columns[1] ?? ''], place: ([x, y = 0]) => [x, y] }];
  }
  const along =
    ([x, y]: readonly (Float64Array | undefined)[]): Plane['place'] =>
    (point) => [x ? dot(point, x) : 0, y ? dot(point, y) : 0];
  const { axes, shares } = space.principal;
  const title = (k: number): string => `component ${k + 1} (${percent(shares[k] ?? 0)} of variance)`;
  const planes: Plane[] = [{ name: 'principal components', axes: [title(0), title(1)], place: along(axes) }];
  if (plane) {
    const titles = ['along the first end', 'across, towards the second'] as const;
    planes.push({ name: 'the plane of the ends', axes: titles, place: along(plane.axes) });
  }
  return planes;
}

export function projectionsOf(
  vectors: LabelledVectors,
  journey: Journey,
  paths: readonly CheckedPath[],
): Projection[] {
  const named = paths.flatMap(({ steps, verdict: { crossing } }) => [
    ...steps.flatMap(({ nearest }) => nearest),
    ...(crossing ? [crossing.from, crossing.to] : []),
  ]);
  const drawn = new Set([
    ...sampleIndices(vectors.points.count, DRAWN_ROWS),
    ...named.map(({ row }) => bisectLeft(vectors.rows, row - 1)),
  ]);
  return planesOf(journey, vectors.columns).map(({ name, axes, place }) => ({
    name,
    axes,
    rows: Array.from(drawn, (point) => ({
      ...namedRow(vectors, point),
      at: place(pointAt(vectors.points, point)),
    })),
    paths: paths.map(({ steps }) => steps.map(({ point }) => place(Float64Array.from(point)))),
  }));
}
