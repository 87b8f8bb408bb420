import { REGIMES } from '../../src/core/geometry/regime.js';
import { key } from '../charts/legend.js';
import { h } from '../ui/dom.js';
import type { QueryList, Verdict } from '../ui/study.js';
import type { Column } from '../ui/table.js';

export type Filter = keyof QueryList['summary'] | 'all';

export function filterChoices({ summary }: QueryList): (readonly [Filter, string])[] {
  const present = (['unusual', ...REGIMES, 'unjudged'] as const).filter((name) => summary[name] > 0);
  return [['all', 'all'], ...present.map((name) => [name, `${name} (${summary[name]})`] as const)];
}

export function passes({ regime, unusual }: Verdict, filter: Filter): boolean {
  return filter === 'all' || (filter === 'unusual' ? unusual : filter === (regime ?? 'unjudged'));
}

export const QUERY_COLUMNS: readonly Column<Verdict>[] = [
  { title: 'Row', numeric: true, value: ({ row }) => row },
  {
    title: 'Regime',
    value: ({ regime }) => regime,
    show: ({ regime }) => key(regime ?? 'unjudged'),
  },
  {
    title: 'Distance',
    hint: 'To the hull, with each column measured in its known range',
    numeric: true,
    value: ({ distance }) => distance,
  },
  {
    title: 'Percentile',
    hint: 'The share of held-out known rows that are nearer to the hull',
    numeric: true,
    value: ({ percentile }) => percentile,
    show: ({ percentile }) => (percentile === null ? '–' : String(Math.floor(percentile))),
  },
  {
    title: 'Flags',
    value: ({ unusual, flags, problem }) => [...(unusual ? ['unusual'] : []), ...flags].join(', ') || problem,
    show: ({ unusual, flags, problem }) =>
      h(
        'span',
        { title: problem ?? flags.join(', ') },
        unusual && h('span', { class: 'badge' }, 'unusual'),
        ` ${problem ?? flags.join(', ')}`,
      ),
  },
];
