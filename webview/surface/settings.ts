import type { ViewParams } from '../../src/protocol/panel.js';
import { numberField, select, textField } from '../ui/controls.js';
import type { Child } from '../ui/dom.js';
import type { Surface } from './shown.js';

export type Params = Pick<ViewParams<'surface'>, 'axes' | 'newDimension' | 'baseline'>;
type Change = (params: Params) => void;

/** Only worth offering when there are more columns than axes. */
export function axisControls({ columns, x, y }: Surface, change: Change): Child[] {
  if (columns.length <= 2) return [];
  const choices = columns.map((name) => [name, name] as const);
  return [
    select('Across', choices, x.name, (name) => change({ axes: [name, name === y.name ? x.name : y.name] })),
    select('Up', choices, y.name, (name) => change({ axes: [name === x.name ? y.name : x.name, name] })),
  ];
}

export function baselineControl({ baselines }: Surface, { baseline }: Params, change: Change): Child {
  const choices = [
    [undefined, 'the best found'] as const,
    ...baselines.map(({ name, label }) => [name, label] as const),
  ];
  return select('Answer with', choices, baseline, (name) => change({ baseline: name }));
}

/**
 * Names a dimension that the table has no column for. An empty name drops it. The fields are built once,
 * so that candidates arriving do not wipe what is being typed.
 */
export function dimensionControls({ newDimension }: Params, change: Change): Child[] {
  const current = { name: '', ...newDimension };
  const set = (changed: Partial<typeof current>): void => {
    held.hidden = Object.assign(current, changed).name === '';
    change({ axes: undefined, newDimension: held.hidden ? undefined : { ...current } });
  };
  const name = textField('New dimension', current.name, (text) => set({ name: text.trim() }));
  name.title = 'Something that was held constant, and that the table has no column for';
  name.querySelector('input')?.setAttribute('placeholder', 'name it');
  const held = numberField('Held at', current.at, { placeholder: 'unknown' }, (at) => set({ at }));
  held.hidden = !newDimension;
  return [name, held];
}
