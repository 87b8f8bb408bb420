// The curves as numbers: at the selected query, and as a table to export.
import { formatValue } from '../charts/axes.js';
import { lineKey } from '../charts/legend.js';
import { h, note, type Child } from '../ui/dom.js';
import type { Cell } from '../ui/table.js';
import { spreadOf } from './agreement.js';
import type { Figure } from './figure.js';

/** What each method says of the selected query. */
export function answersAtQuery({ fits, cutoff, queryRow = 0, verdicts, slice, y }: Figure): Child[] {
  const { regime, flags = [] } = verdicts.get(queryRow) ?? {};
  const unbounded = regime === 'hyperpolation';
  const caveat = unbounded
    ? 'Data alone cannot bound the error off the known rows’ subspace, so there is no interval.'
    : flags.includes('incomplete') &&
      'Its missing features were taken from the nearest known row. These intervals allow for other values; the chart’s bands do not.';
  const show = (value: number): string =>
    formatValue(value, y, slice.targetExtent[1] - slice.targetExtent[0]);
  const remarks = new Set<string>();
  const answers = fits.flatMap(({ spec, style, curve: { queries } }) => {
    const at = queries.rows.indexOf(queryRow);
    if (at < 0) return [];
    const [value, lower = null, upper = null] = [queries.value[at], queries.lower?.[at], queries.upper?.[at]];
    const remark = queries.remarks.find(([index]) => index === at)?.[1];
    if (remark) remarks.add(`${spec}: ${remark}`);
    const interval =
      lower !== null && upper !== null && regime && !unbounded && ` (${show(lower)} to ${show(upper)})`;
    return h(
      'div',
      {},
      lineKey(style, spec),
      h(
        'div',
        {},
        h('b', {}, value === null ? 'no value' : show(value)),
        h('span', { class: 'muted' }, interval),
      ),
    );
  });
  if (answers.length === 0) return [];
  return [
    h('div', { class: 'answers' }, ...answers),
    caveat && note(caveat),
    cutoff !== undefined && note('These come from the rows before the cut-off alone.'),
    ...[...remarks].map((remark) => note(remark)),
  ];
}

/** A row for each position on the slice, with each curve, its band and its fan, and the divergence. */
export function curveTable(figure: Figure): Cell[][] {
  const { x, y } = figure;
  const fits = figure.fits.filter(({ current }) => current);
  const written = (values: readonly (number | null)[], axis: typeof y): Cell[] =>
    values.map((value) =>
      value !== null && (axis.kind === 'date' || axis.kind === 'category') ? formatValue(value, axis) : value,
    );
  const spread = spreadOf(figure);
  const columns: [string, readonly Cell[]][] = [[x.title, written(fits[0]?.curve.x ?? [], x)]];
  for (const { spec, curve, fan } of fits) {
    columns.push([spec, written(curve.value, y)]);
    if (curve.lower && curve.upper && !figure.slice.offSubspace) {
      columns.push([`${spec} lower`, written(curve.lower, y)], [`${spec} upper`, written(curve.upper, y)]);
    }
    fan?.members.forEach(({ label, value }, at) =>
      columns.push([`${spec} ${label ?? `resample ${at + 1}`}`, written(value, y)]),
    );
  }
  if (spread) columns.push(['divergence', spread.values]);
  return [
    columns.map(([title]) => title),
    ...columns[0][1].map((_, at) => columns.map(([, cells]) => cells[at])),
  ];
}
