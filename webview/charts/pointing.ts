// Which mark the pointer means, and what its tooltip says.
import { Interaction, type Chart, type InteractionModeFunction } from 'chart.js';
import { formatValue, type Axis } from './axes.js';
import type { Mark, Series } from './marks.js';

declare module 'chart.js' {
  interface InteractionModeMap {
    mark: InteractionModeFunction;
  }
}

interface Found {
  readonly datasetIndex: number;
  readonly index: number;
}

export function markAt(
  { data }: Pick<Chart<'line', Mark[]>, 'data'>,
  found: Found | undefined,
): Mark | undefined {
  return found && data.datasets[found.datasetIndex]?.data[found.index];
}

/** A mark's own tip, or else its series' label and its place. */
export function tipOf({ tip, x, y }: Mark, label: string | undefined, across: Axis, up: Axis): string {
  if (tip !== undefined) return typeof tip === 'string' ? tip : tip();
  return `${label}: ${formatValue(y, up)}\n${across.title} ${formatValue(x, across, across.range && across.range[1] - across.range[0])}`;
}

// Of the marks under the pointer, one that has a tip of its own wins over a curve, then the topmost, then the nearest.
Interaction.modes.mark = (chart, event, options) => {
  const datasets = chart.data.datasets as unknown as Series[];
  const ranked = Interaction.modes.point(chart, event, options).flatMap((item) => {
    const { label, order = 0, data } = datasets[item.datasetIndex];
    const tipped = data[item.index].tip !== undefined;
    const distance = Math.hypot(item.element.x - (event.x ?? 0), item.element.y - (event.y ?? 0));
    return tipped || label ? { item, tipped: Number(tipped), order, distance } : [];
  });
  ranked.sort((a, b) => b.tipped - a.tipped || a.order - b.order || a.distance - b.distance);
  return ranked.slice(0, 1).map(({ item }) => item);
};
