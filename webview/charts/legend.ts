import { h, note, type Child } from '../ui/dom.js';
import { lineStyle } from './marks.js';
import { theme } from './theme.js';

const MEANINGS = new Map([
  ['autopolation', 'The same features as a known row.'],
  ['interpolation', 'Inside the hull: a mix of known rows.'],
  ['extrapolation', 'Outside the hull, along directions in which the known rows vary.'],
  ['hyperpolation', 'Off the known rows’ subspace, in a direction in which they never varied.'],
]);

/** For the reader of a report, who may never have met these words. */
export function glossary(): HTMLElement {
  const lead = 'Polate judges each query, a row to be predicted, by where it lies among the known rows.';
  return h(
    'footer',
    {},
    note(lead),
    ...[...MEANINGS].map(([regime, meaning]) => note(h('b', {}, key(regime)), ` ${meaning}`)),
  );
}

/** The colour of `lineStyle(index)` for CSS, which follows the theme by itself. */
export function lineColour(index: number): string {
  return `var(--series-${index % theme().series.length})`;
}

/** A sample of the line that `lineStyle(index)` draws. */
export function lineSwatch(index: number): Element {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const path = svg.appendChild(document.createElementNS(svg.namespaceURI, 'path'));
  svg.classList.add('line-swatch');
  svg.style.stroke = lineColour(index);
  svg.style.strokeDasharray = lineStyle(index).dash.join(' ');
  path.setAttribute('d', 'M0 4H22');
  return svg;
}

/** A mark's shape and colour, followed by its text. `kind` is a regime, or another class that `.key` has a style for. */
export function key(kind: string, text = kind): HTMLElement {
  return h('span', { class: `key ${kind}`, title: MEANINGS.get(kind) }, text);
}

export function lineKey(index: number, text: string): HTMLElement {
  return h('span', { class: 'line-key' }, lineSwatch(index), text);
}

export function legend(...keys: Child[]): HTMLElement {
  return h('div', { class: 'legend' }, ...keys);
}
