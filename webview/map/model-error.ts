import { formatNumber } from '../../src/core/format.js';
import { key } from '../charts/legend.js';
import { h, note, section, type Child } from '../ui/dom.js';
import { distanceBand, type QueryList } from '../ui/study.js';

type ModelError = NonNullable<QueryList['modelError']>;
type Part = ModelError['all'];

/** How the user's own model does by regime and by distance, as bars on one scale. */
export function modelErrorSection({
  column,
  statement,
  byRegime,
  byDistance,
  ordinary,
  unusual,
  all,
}: ModelError): HTMLElement {
  const regimes = byRegime.map((part) => [key(part.regime), part] as const);
  const verdicts =
    unusual.rows > 0
      ? ([
          ['ordinary', ordinary],
          ['unusual', unusual],
        ] as const)
      : [];
  const distances = byDistance.map((part) => [distanceBand(part), part] as const);
  const worst = Math.max(...[...regimes, ...verdicts, ...distances].map(([, { error }]) => error ?? 0));
  const row = ([label, { rows, error }]: readonly [Child, Part]): HTMLElement => {
    const bar = h('div', { class: 'bar' });
    bar.style.width = `${(100 * (error ?? 0)) / (worst || 1)}%`;
    const cells = [String(rows), error === null ? '–' : formatNumber(error)].map((text) =>
      h('td', { class: 'numeric' }, text),
    );
    return h('tr', {}, h('td', {}, label), ...cells, h('td', {}, bar));
  };
  const table = (title: string, parts: readonly (readonly [Child, Part])[]): Child =>
    parts.length > 0 &&
    h(
      'div',
      { class: 'table bars' },
      h(
        'table',
        {},
        h(
          'thead',
          {},
          h(
            'tr',
            {},
            h('th', {}, title),
            ...['Rows', 'Error'].map((text) => h('th', { class: 'numeric' }, text)),
            h('th'),
          ),
        ),
        h('tbody', {}, ...parts.map(row)),
      ),
    );
  return section(
    `Your model: ${column}`,
    [],
    h('p', {}, statement),
    all.error !== null &&
      h(
        'div',
        { class: 'columns' },
        table('Regime', [...regimes, ...verdicts]),
        table('Outside the hull by', distances),
      ),
    all.error !== null && note('Errors are root mean squares. Distances are shares of the known range.'),
  );
}
