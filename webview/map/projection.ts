import type { ViewResult } from '../../src/protocol/panel.js';
import { formatValue, paddedRange, type Axis } from '../charts/axes.js';
import { cloudMarks, scattered } from '../charts/clouds.js';
import { dots, line } from '../charts/marks.js';
import { alpha, theme } from '../charts/theme.js';
import type { Verdict } from '../ui/study.js';
import type { QueryScene } from './query-scene.js';

export type Projection = ViewResult<'projection'>;

/** More queries than this would bury the outline, so it is drawn over them. */
const CROWD = 500;

/** An unseen level stands at -1. */
function fitted(axis: Axis, values: readonly (number | null)[]): Axis {
  if (axis.kind !== 'category') return { ...axis, range: paddedRange(values) };
  const unseen = values.includes(-1);
  const ticks = new Map([...(unseen ? [[-1, '(unseen)'] as const] : []), ...(axis.levels?.entries() ?? [])]);
  return { ...axis, ticks, range: [unseen ? -1.5 : -0.5, (axis.levels?.length ?? 0) - 0.5] };
}

/** The known rows, their outline and the queries, in two columns. */
export function projectionScene(
  { known, outline, queries }: Projection,
  [x, y]: readonly Axis[],
  shown: ReadonlyMap<number, Verdict>,
): QueryScene {
  const placed = queries.rows.flatMap((row, at) => {
    const verdict = shown.get(row);
    const describe = (): string =>
      `${x.title} ${formatValue(queries.x[at], x)}\n${y.title} ${formatValue(queries.y[at], y)}`;
    return verdict
      ? { verdict, x: scattered(queries.x[at], row, x), y: scattered(queries.y[at], row + 1, y), describe }
      : [];
  });
  const { interpolation } = theme().regimes;
  const corners = [...outline, ...outline.slice(0, 1)].map(([across, up]) => ({ x: across, y: up }));
  const edge = line('', corners, {
    colour: placed.length > CROWD ? theme().text : alpha(interpolation, 0.6),
    dash: [],
  });
  return {
    x: fitted(x, [...known.x, ...queries.x]),
    y: fitted(y, [...known.y, ...queries.y]),
    series: [
      dots('known rows', cloudMarks(known, x, y)),
      { ...edge, borderWidth: 1, order: placed.length > CROWD ? -1.5 : 2 },
    ],
    queries: placed,
    paint(context, { scales }) {
      context.beginPath();
      for (const [across, up] of outline)
        context.lineTo(scales.x.getPixelForValue(across), scales.y.getPixelForValue(up));
      context.fillStyle = alpha(interpolation, 0.07);
      context.fill();
    },
  };
}
