import { formatNumber } from '../../src/core/format.js';
import { lineSwatch } from '../charts/legend.js';
import { button } from '../ui/controls.js';
import { h, type Child } from '../ui/dom.js';
import { copy } from '../ui/export.js';
import type { Surface } from './shown.js';

type Candidate = Surface['candidates'][number];

/** A formula as it would be printed: powers raised, and dots for products. */
function typeset(formula: string): Child[] {
  const parts = formula
    .replace(/ ?\* ?/g, '·')
    .replaceAll(' - ', ' − ')
    .split(/\^(-?\d+(?:\.\d+)?)/);
  return parts.map((part, at) => (at % 2 === 1 ? h('sup', {}, part) : part));
}

function weightText(weight: number): string {
  return weight < 0.005 ? '<1%' : weight > 0.995 && weight < 1 ? '>99%' : `${Math.round(100 * weight)}%`;
}

/** The first `count` candidates. `chosen` is the index of the one on the map, or -1. */
export function formulaList(
  surface: Surface,
  count: number,
  chosen: number,
  onChoose: (index: number) => void,
): HTMLElement {
  const rows = surface.candidates
    .slice(0, count)
    .map(({ formula, weight, error, extraBits, lifted }, index) => {
      const radio = h('input', {
        type: 'radio',
        name: 'candidate',
        checked: index === chosen,
        'data-key': `candidate ${index}`,
        onchange: () => onChoose(index),
      });
      const longer =
        index === 0 ? '' : `; its description is ${formatNumber(extraBits, 2)} bits longer than the best`;
      const title = `It misses the known rows by ${formatNumber(error, 2)} (root mean square)${longer}`;
      const bar = h('span');
      bar.style.width = `${100 * weight}%`;
      return h(
        'label',
        { class: 'candidate', title },
        radio,
        h('span', { class: 'line-key' }, String(index + 1), lineSwatch(index)),
        h(
          'span',
          { class: 'formula' },
          ...typeset(formula),
          !lifted && h('span', { class: 'muted' }, ' (extrusion)'),
        ),
        h('span', { class: 'weight-bar' }, bar),
        h('span', { class: 'numeric', 'aria-label': `weight ${weightText(weight)}` }, weightText(weight)),
      );
    });
  return h('div', { class: 'candidates', role: 'radiogroup', 'aria-label': 'Candidate formulas' }, ...rows);
}

export function copyButtons({ formula, python, latex }: Candidate): Child[] {
  const status = h('span', { class: 'muted', role: 'status' }, 'Copy as');
  const buttons = Object.entries({ Text: formula, Python: python, LaTeX: latex }).map(([name, text]) => {
    const onclick = (): void => {
      copy(text);
      status.textContent = `${name} copied. Copy as`;
    };
    return button(name, onclick, { kind: 'quiet', title: text });
  });
  return [status, ...buttons];
}
