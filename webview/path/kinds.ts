import { percent } from '../../src/core/format.js';
import { lineSwatch } from '../charts/legend.js';
import { h } from '../ui/dom.js';
import { STYLE_OF, type Kind, type Path, type Paths } from './shown.js';

const MEANINGS: Readonly<Record<Kind, string>> = {
  lerp: 'A straight line',
  nlerp: 'A straight line, stretched back out to the norm of the ends',
  slerp: 'An arc around the origin, at a steady pace',
  geodesic: 'A smooth route through the known rows',
};

function outcome({ kind, verdict: { supported, voids, dip, crossing } }: Path): string {
  if (supported) return 'stays on the data';
  if (kind === 'geodesic' && crossing) return 'no supported route';
  if (voids.length > 0) return voids.length > 1 ? `crosses ${voids.length} voids` : 'crosses a void';
  return `loses ${percent(dip.loss)} of its norm`;
}

/** The four kinds side by side, each with its outcome. It is the legend of every chart below it. */
export function kindChooser(all: Paths, chosen: Kind, onChoose: (kind: Kind) => void): HTMLElement {
  const choices = (Object.keys(MEANINGS) as Kind[]).map((kind) => {
    const path = all.paths.find((found) => found.kind === kind);
    const refused = all.refused.find((found) => found.kind === kind);
    const radio = h('input', {
      type: 'radio',
      name: 'path-kind',
      checked: kind === chosen,
      disabled: !path,
      'data-key': kind,
      onchange: () => onChoose(kind),
    });
    const status = path
      ? h('span', { class: path.verdict.supported ? 'outcome good' : 'outcome bad' }, outcome(path))
      : h('span', { class: 'outcome' }, refused ? 'does not apply' : 'not found yet');
    const name = h('span', { class: 'line-key' }, lineSwatch(STYLE_OF[kind]), kind);
    return h('label', { class: 'kind', title: refused?.reason ?? MEANINGS[kind] }, radio, name, status);
  });
  return h('div', { class: 'kinds', role: 'radiogroup', 'aria-label': 'Kind of path' }, ...choices);
}
