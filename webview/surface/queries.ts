import { deviation } from 'd3-array';
import { formatNumber } from '../../src/core/format.js';
import { formatValue } from '../charts/axes.js';
import type { Column } from '../ui/table.js';
import type { Surface } from './shown.js';

/** Below this share of the target's spread, a figure is the rounding error of a zero. */
const NEGLIGIBLE = 1e-8;

export type Query = Surface['queries'][number];

/** The columns of the table of queries. Those that would be empty are left out. */
export function queryColumns(surface: Surface): Column<Query>[] {
  const places = new Map(surface.asked.map((point) => [point.row, point]));
  const place = (axis: 'x' | 'y'): Column<Query> => {
    const value = ({ row }: Query): number | undefined => places.get(row)?.[axis];
    const show = (query: Query): string => {
      const at = value(query);
      return at === undefined ? '–' : formatValue(at, surface[axis]);
    };
    return { title: surface[axis].name, numeric: true, value, show };
  };
  const negligible = NEGLIGIBLE * (deviation(surface.known, ({ value }) => value) ?? 0);
  const figure = (title: string, field: 'value' | 'lower' | 'upper', hint?: string): Column<Query> => ({
    title,
    hint,
    numeric: true,
    value: (query) => query[field],
    show: ({ [field]: value }) =>
      value === null ? '–' : formatNumber(Math.abs(value) < negligible ? 0 : value, 4),
  });
  const spread = "From the candidates' weighted spread and the noise";
  const columns: Column<Query>[] = [
    { title: 'row', numeric: true, value: ({ row }) => row },
    place('x'),
    place('y'),
    figure(surface.target, 'value'),
    figure('lower', 'lower', spread),
    figure('upper', 'upper', spread),
    { title: 'remark', value: ({ remark }) => remark },
  ];
  return columns.filter(({ value }) => surface.queries.some((query) => (value(query) ?? null) !== null));
}
