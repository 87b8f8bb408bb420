import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { shortened } from '../../src/core/format.js';
import { paddedRange, type Range } from '../charts/axes.js';
import { dots, line, ring, type Mark, type Series } from '../charts/marks.js';
import type { Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { post } from '../shell/host.js';
import { nameOf, pathLines, type NamedRow, type Paths, type Shown } from './shown.js';

type Projection = Paths['projections'][number];

/** What the axes take of a plot's box, in pixels. */
const FRAME = { width: 66, height: 48 };
const LONGEST_NAME = 22;

/** Ranges that hold every place at one scale across and up, so that angles and arcs look true. */
function evenRanges(places: readonly (readonly number[])[], box: HTMLElement): Range[] {
  const ranges = [0, 1].map((axis) =>
    paddedRange(
      places.map((place) => place[axis]),
      0.09,
    ),
  );
  const pixels = [box.clientWidth - FRAME.width, box.clientHeight - FRAME.height].map((room) =>
    Math.max(room, 1),
  );
  const scale = Math.max(...ranges.map(([low, high], axis) => (high - low) / pixels[axis]));
  return ranges.map(([low, high], axis) => {
    const [middle, half] = [(low + high) / 2, (scale * pixels[axis]) / 2];
    return [middle - half, middle + half];
  });
}

function tag({ x, y }: Mark, text: string, yAdjust: number, bold: boolean): AnnotationOptions {
  const { text: color, background, font } = theme();
  return {
    type: 'label',
    xValue: x,
    yValue: y,
    yAdjust,
    content: shortened(text, LONGEST_NAME),
    color,
    backgroundColor: alpha(background, 0.8),
    borderRadius: 3,
    padding: { x: 3, y: 0 },
    font: { family: font, size: 11, weight: bold ? 'bold' : 'normal' },
  };
}

/** Rows, paths, the chosen path's voids and crossing, and the slider's step with its nearest rows. */
export function mapScene({ all, path, step }: Shown, projection: Projection, box: HTMLElement): Scene {
  const { text, accent, background, regimes } = theme();
  const rows = new Map(
    projection.rows.map(({ row, label, at: [x, y] }): [number, Mark] => {
      const tip = label === null ? `row ${row}` : `${label} (row ${row})`;
      return [row, { x, y, tip, onClick: () => post({ type: 'reveal', side: 'source', row }) }];
    }),
  );
  const marksOf = (named: readonly NamedRow[]): Mark[] => named.flatMap(({ row }) => rows.get(row) ?? []);
  const routes = projection.paths.map((places) => places.map(([x, y]) => ({ x, y })));
  const route = routes[all.paths.indexOf(path)];
  const ends = [route[0], route[route.length - 1]];
  /** An end's name goes on the side away from the path. */
  const clearOfPath = (end: number): number =>
    (route.at(end === 0 ? 3 : -4)?.y ?? 0) > ends[end].y ? 16 : -16;
  const solid = (data: Mark[], pointRadius: number, colour: string, order: number): Series => ({
    ...dots('', data),
    order,
    pointRadius,
    pointHoverRadius: pointRadius + 1,
    backgroundColor: colour,
    borderColor: background,
    borderWidth: 1,
  });

  const voids = path.verdict.voids.map(({ from, to }): Series => {
    const inside = route.filter((_, index) => path.steps[index].t >= from && path.steps[index].t <= to);
    const halo = line('void', inside, { colour: alpha(regimes.extrapolation, 0.35), dash: [] });
    return { ...halo, borderWidth: 13, order: 3 };
  });
  const { crossing } = path.verdict;
  const shores = crossing ? marksOf([crossing.from, crossing.to]) : [];
  const nearest = path.steps[step].nearest.filter(({ row }) => row !== all.from.row && row !== all.to.row);
  const named = nearest.slice(0, 1).filter(({ label }) => label !== null);
  const [x, y] = evenRanges([...projection.rows.map(({ at }) => at), ...projection.paths.flat()], box);
  return {
    x: { title: projection.axes[0], range: x },
    y: { title: projection.axes[1], range: y },
    series: [
      dots('known rows', [...rows.values()]),
      ...voids,
      ...all.paths.flatMap(({ kind }, index) => pathLines(kind, routes[index], path.kind)),
      {
        ...line('narrowest crossing', shores, { colour: text, dash: [] }),
        pointRadius: 3,
        backgroundColor: text,
      },
      solid(marksOf(nearest), 4, accent, -1),
      solid(ends, 5, text, -1),
      ring([route[step]]),
    ],
    annotations: [
      ...marksOf(named).map((mark) => tag(mark, nameOf(named[0]), 15, false)),
      ...[all.from, all.to].map((end, index) => tag(ends[index], nameOf(end), clearOfPath(index), true)),
    ],
  };
}
