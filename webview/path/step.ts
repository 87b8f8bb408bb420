import { formatNumber } from '../../src/core/format.js';
import { key } from '../charts/legend.js';
import { rowLink } from '../ui/controls.js';
import { h, type Child } from '../ui/dom.js';
import type { Shown } from './shown.js';

function normRank(norm: number, percentile: number, { min, max }: Shown['all']['norms']): string {
  if (formatNumber(min) === formatNumber(max) && formatNumber(norm) === formatNumber(min))
    return 'as every row';
  if (percentile === 0) return 'below every row';
  return `above ${Math.round(percentile)}% of rows`;
}

/** The measures and the nearest rows of the step that the slider is at. */
export function stepCard({ all, path, step }: Shown, judge: Child): HTMLElement {
  const { t, norm, normPercentile, density, regime, flags, problem, nearest } = path.steps[step];
  const inVoid = path.verdict.voids.some(({ from, to }) => t >= from && t <= to);
  const muted = (text: string): Child => h('span', { class: 'muted' }, ` ${text}`);
  const facts: [string, ...Child[]][] = [
    ['Norm', formatNumber(norm), muted(normRank(norm, normPercentile, all.norms))],
    ['Density', formatNumber(density, 2), muted(inVoid ? 'in a void' : 'where a typical row has 1')],
    ['Step', formatNumber(path.steps[Math.max(step, 1)].stepLength), muted(`for ${path.steps[1].t} of t`)],
    ['Regime', regime ? key(regime) : h('span', { title: problem }, key('unjudged', 'not judged'))],
    ['Flags', all.judged ? flags.join(', ') || 'none' : judge],
  ];
  const rows = nearest.map(({ row, label, distance }) =>
    h(
      'li',
      {},
      label !== null && h('span', { class: 'label', title: label }, label),
      rowLink('source', row),
      h('span', { class: 'muted distance' }, formatNumber(distance)),
    ),
  );
  return h(
    'div',
    { class: 'card columns step' },
    h('dl', {}, ...facts.flatMap(([name, ...value]) => [h('dt', {}, name), h('dd', {}, ...value)])),
    h(
      'div',
      { class: 'nearest' },
      h('span', { class: 'muted' }, 'Nearest'),
      h('ol', { 'aria-label': 'Nearest rows' }, ...rows),
    ),
  );
}
