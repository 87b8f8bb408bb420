import type { ViewResult } from '../../src/protocol/panel.js';
import { formatValue, paddedRange, type Axis } from '../charts/axes.js';
import { cloudMarks, queryDots } from '../charts/clouds.js';
import { dots } from '../charts/marks.js';
import type { Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import type { Verdict } from '../ui/study.js';

export type Projection = ViewResult<'projection'>;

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
  selectedRow: number | undefined,
  select: (row: number) => void,
): Scene {
  const placed = queries.rows.flatMap((row, at) => {
    const verdict = shown.get(row);
    const describe = (): string =>
      `${x.title} ${formatValue(queries.x[at], x)}\n${y.title} ${formatValue(queries.y[at], y)}`;
    return verdict ? { verdict, x: queries.x[at], y: queries.y[at], describe } : [];
  });
  const { interpolation } = theme().regimes;
  return {
    x: fitted(x, [...known.x, ...queries.x]),
    y: fitted(y, [...known.y, ...queries.y]),
    series: [dots('known rows', cloudMarks(known, x, y)), ...queryDots(placed, selectedRow, select)],
    paint(context, { scales }) {
      context.beginPath();
      for (const [across, up] of outline)
        context.lineTo(scales.x.getPixelForValue(across), scales.y.getPixelForValue(up));
      context.closePath();
      Object.assign(context, {
        fillStyle: alpha(interpolation, 0.09),
        strokeStyle: alpha(interpolation, 0.6),
        lineWidth: 1,
      });
      context.fill();
      context.stroke();
    },
  };
}
