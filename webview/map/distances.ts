import { quantile, range } from 'd3-array';
import { formatNumber } from '../../src/core/format.js';
import { paddedRange, type Axis } from '../charts/axes.js';
import { dots } from '../charts/marks.js';
import { alpha, theme } from '../charts/theme.js';
import type { QueryList, Verdict } from '../ui/study.js';
import type { QueryScene } from './query-scene.js';

/** What stands against the distance outside the hull. */
export type Height = 'offSubspace' | 'nearestDistance';

/** The share of held-out known rows that the shaded box holds, on each axis. */
export const USUAL_SHARE = 0.95;
/** Pixels around the box, which has no height when the known rows fill their subspace. */
const BOX_MARGIN = 6;

export const HEIGHTS = { offSubspace: 'off the subspace', nearestDistance: 'to the nearest known row' };

/**
 * An axis that is linear near zero and logarithmic from about the typical distance on, so that zero has a
 * place and one wild query does not crush the rest.
 */
function distanceAxis(
  title: string,
  values: readonly number[],
): { axis: Axis; place: (value: number) => number } {
  const positive = values.filter((value) => value > 0).sort((a, b) => a - b);
  const largest = positive.at(-1) ?? 1;
  const knee = 10 ** Math.floor(Math.log10(Math.max(positive[positive.length >> 1] ?? 1, largest / 1e5)));
  const place = (value: number): number => Math.asinh(value / knee);
  const end = place(largest);
  const rounds = range(7).flatMap((power) => [1, 2, 5].map((digit) => digit * knee * 10 ** power));
  const spaced = rounds.filter((_, at) => end < 3.5 || at % 3 === 0);
  const ticks = new Map(
    [0, ...(positive.length > 0 ? spaced : [])].map((value) => [place(value), formatNumber(value)]),
  );
  return { axis: { title, ticks, range: paddedRange([0, end], 0.07) }, place };
}

/** Each query by how far it is from support, over the same for known rows that were held out. */
export function distanceScene(
  { baseline, queries }: QueryList,
  shown: readonly Verdict[],
  height: Height,
): QueryScene {
  const all = [...baseline.rows, ...queries];
  const across = distanceAxis(
    'outside the hull',
    all.map((row) => row.outsideHull ?? 0),
  );
  const up = distanceAxis(
    HEIGHTS[height],
    all.map((row) => row[height] ?? 0),
  );
  const placed = (row: (typeof all)[number]): { x: number; y: number; describe: () => string } => ({
    x: across.place(row.outsideHull ?? 0),
    y: up.place(row[height] ?? 0),
    describe: () =>
      `${formatNumber(row.outsideHull ?? 0)} outside the hull\n${formatNumber(row[height] ?? 0)} ${HEIGHTS[height]}`,
  });
  const heldOut = baseline.rows
    .map(placed)
    .map(({ x, y, describe }) => ({ x, y, tip: () => `A held-out known row\n${describe()}` }));
  return {
    x: across.axis,
    y: up.axis,
    paint(context, { scales }) {
      if (heldOut.length === 0) return;
      const [[left, right], [bottom, top]] = (['x', 'y'] as const).map((axis) =>
        [0, quantile(heldOut, USUAL_SHARE, (mark) => mark[axis]) ?? 0].map((end) =>
          scales[axis].getPixelForValue(end),
        ),
      );
      context.fillStyle = alpha(theme().known, 0.13);
      context.fillRect(
        left - BOX_MARGIN,
        top - BOX_MARGIN,
        right - left + 2 * BOX_MARGIN,
        bottom - top + 2 * BOX_MARGIN,
      );
    },
    series: [dots('held-out known rows', heldOut)],
    queries: shown.map((verdict) => ({ verdict, ...placed(verdict) })),
  };
}
