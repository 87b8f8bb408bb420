// What the Fits and Map views both say about the study.
import { counted, percent } from '../../src/core/format.js';
import { REGIMES } from '../../src/core/geometry/regime.js';
import type { ViewResult } from '../../src/protocol/panel.js';
import type { Axis } from '../charts/axes.js';
import { key } from '../charts/legend.js';
import { live, post } from '../shell/host.js';
import { button } from './controls.js';
import { emptyState, h, type Child } from './dom.js';

export type Overview = Exclude<ViewResult<'overview'>, { problem: string }>;
export type QueryList = ViewResult<'queries'>;
export type Verdict = QueryList['queries'][number];

export function setUpButton(text: string, kind: 'primary' | 'link' = 'primary'): Child {
  return live && button(text, () => post({ type: 'setUp' }), { kind });
}

export function notAStudy(problem: string): HTMLElement {
  return emptyState('Nothing to judge here yet', problem, setUpButton('Set up a study'));
}

/** What was understood, with the way to change it. */
export function studyLine({ target, sure, features, known, leftOut, queries }: Overview): HTMLElement {
  const columns = features.length === 1 ? features[0].name : counted(features.length, 'column');
  const facts = [
    counted(known, 'known row') + (leftOut > 0 ? ` (${leftOut} left out)` : ''),
    counted(queries, 'query', 'queries'),
  ];
  return h(
    'p',
    { class: 'study' },
    ...(target
      ? ['Predicting ', h('b', {}, target.name), sure ? '' : ' (a guess)', ` from ${columns}`]
      : [`${columns}, no target`]),
    h('span', { class: 'muted' }, ` · ${facts.join(' · ')}${live ? ' · ' : ''}`),
    setUpButton(target ? 'Change' : 'Choose the target', 'link'),
  );
}

export function featureAxis({ features }: Overview, name: string): Axis {
  const { kind, levels } = features.find((feature) => feature.name === name) ?? {};
  return { title: name, kind, levels };
}

/** A legend entry for each regime that occurs, with its count. */
export function regimeKeys(list: QueryList | undefined): HTMLElement[] {
  return [...REGIMES, 'unjudged' as const].flatMap((regime) =>
    list?.summary[regime] ? key(regime, counted(list.summary[regime], regime, regime)) : [],
  );
}

/** A band of distances outside the hull. */
export function distanceBand({ from, to }: { readonly from: number; readonly to: number | null }): string {
  return to === null ? `over ${percent(from)}` : `${Math.round(100 * from)}–${percent(to)}`;
}
