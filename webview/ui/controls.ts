import { live, post } from '../shell/host.js';
import { h, type Child } from './dom.js';

interface ButtonOptions {
  readonly title?: string;
  readonly kind?: 'primary' | 'quiet' | 'link';
}

export function button(
  text: string,
  onclick: () => void,
  { title, kind }: ButtonOptions = {},
): HTMLButtonElement {
  return h('button', { class: kind, title, 'data-key': text, onclick: () => onclick() }, text);
}

export function pngButton(save: () => void): HTMLButtonElement {
  return button('PNG', save, { kind: 'quiet', title: 'Save the charts as a picture' });
}

/** Moves the editor's cursor to a row. In a report it is plain text. */
export function rowLink(side: 'known' | 'query' | 'source', row: number, text = `row ${row}`): Child {
  return live ? button(text, () => post({ type: 'reveal', side, row }), { kind: 'link' }) : text;
}

function labelled(label: string, control: HTMLElement, ...after: Child[]): HTMLLabelElement {
  control.dataset.key = label;
  return h('label', { class: 'field' }, h('span', {}, label), control, ...after);
}

/** `choices` are pairs of a value and its text. */
export function select<Value>(
  label: string,
  choices: readonly (readonly [Value, string])[],
  chosen: Value,
  onChange: (value: Value) => void,
): HTMLLabelElement {
  const options = choices.map(([value, text]) => h('option', { selected: value === chosen }, text));
  const onchange = (): void => onChange(choices[list.selectedIndex][0]);
  const list = h('select', { 'aria-label': label, onchange }, ...options);
  return labelled(label, list);
}

export function checkbox(label: string, checked: boolean, onChange: (on: boolean) => void): HTMLLabelElement {
  const onchange = (): void => onChange(box.checked);
  const box = h('input', { type: 'checkbox', checked, 'data-key': label, onchange });
  return h('label', { class: 'field' }, box, h('span', {}, label));
}

export function textField(label: string, value: string, onChange: (text: string) => void): HTMLLabelElement {
  const input = h('input', {
    type: 'text',
    value,
    spellcheck: 'false',
    onchange: () => onChange(input.value),
  });
  return labelled(label, input);
}

interface Range {
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

/** An empty field gives `undefined`. A value out of range is pointed out, and not passed on. */
export function numberField(
  label: string,
  value: number | undefined,
  { min, max, step, placeholder }: Range & { readonly placeholder?: string },
  onChange: (value: number | undefined) => void,
): HTMLLabelElement {
  const onchange = (): void => {
    if (input.reportValidity()) onChange(input.value === '' ? undefined : input.valueAsNumber);
  };
  const input = h('input', { type: 'number', min, max, step: step ?? 'any', value, placeholder, onchange });
  return labelled(label, input);
}

/** Reports every position while it is dragged. */
export function slider(
  label: string,
  value: number,
  { min, max, step, format = String }: Range & { readonly format?: (value: number) => string },
  onInput: (value: number) => void,
): HTMLLabelElement {
  const output = h('output', { 'aria-hidden': 'true' }, format(value));
  const oninput = (): void => {
    input.ariaValueText = output.value = format(input.valueAsNumber);
    onInput(input.valueAsNumber);
  };
  const input = h('input', { type: 'range', min, max, step: step ?? 'any', value, oninput });
  input.ariaValueText = format(value);
  return labelled(label, input, output);
}
