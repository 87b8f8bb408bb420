import type { Focus } from '../../src/protocol/panel.js';
import { ask } from '../shell/ask.js';
import { button } from '../ui/controls.js';
import { fill, h, toolbar } from '../ui/dom.js';
import type { NamedRow } from './shown.js';

export type Ends = NonNullable<Focus['ends']>;

/** The two fields that choose a path's ends, by row number or by label. */
export class EndsBar {
  readonly element: HTMLElement;
  private readonly inputs: HTMLInputElement[];
  private readonly names = [h('span', { class: 'end-name' }), h('span', { class: 'end-name' })];
  private readonly suggestions = h('datalist', { id: 'path-labels' });
  private suggesting?: AbortController;

  constructor(private readonly onChange: (ends: Ends) => void) {
    this.inputs = ['From', 'To'].map((label) =>
      h('input', {
        type: 'text',
        list: this.suggestions.id,
        placeholder: 'row or label',
        spellcheck: 'false',
        'aria-label': label,
        oninput: (event) => void this.suggest((event.target as HTMLInputElement).value),
        onchange: () => this.submit(),
      }),
    );
    const field = (label: string, end: number): HTMLElement =>
      h('label', { class: 'field' }, h('span', {}, label), this.inputs[end], this.names[end]);
    const swap = (): void => {
      const [from, to] = this.inputs;
      [from.value, to.value] = [to.value, from.value];
      this.submit();
    };
    const swapper = button('Swap', swap, { kind: 'quiet', title: 'Go the other way' });
    this.element = toolbar(field('From', 0), field('To', 1), swapper, this.suggestions);
  }

  set(ends: Ends): void {
    this.inputs.forEach((input, end) => (input.value = String(ends[end])));
    this.names.forEach((name) => fill(name));
  }

  /** Says beside each field what it turned out to stand for. */
  resolved(rows: readonly NamedRow[]): void {
    rows.forEach(({ row, label }, end) => {
      const input = this.inputs[end];
      if (input !== document.activeElement) input.value ||= String(row);
      fill(this.names[end], input.value.trim() === String(row) ? label && `“${label}”` : `row ${row}`);
    });
  }

  private submit(): void {
    const [from, to] = this.inputs.map(({ value }) => value);
    if (from !== '' && to !== '') this.onChange([from, to]);
  }

  private async suggest(text: string): Promise<void> {
    this.suggesting?.abort();
    const { signal } = (this.suggesting = new AbortController());
    // Suggestions are a nicety: whatever stops them is reported when the path is asked for.
    const rows = /^\d*$/.test(text) ? [] : await ask('pathLabels', { text }, { signal }).catch(() => []);
    if (signal.aborted) return;
    // A label that is shared, cut short or a number would not find its row again.
    const findable = (label: string | null): boolean =>
      rows.filter((other) => other.label === label).length === 1 && !/…$|^\d+$/.test(label ?? '');
    const options = rows.map(({ row, label }) =>
      findable(label) ? h('option', { value: label }, `row ${row}`) : h('option', { value: row }, label),
    );
    fill(this.suggestions, ...options);
  }
}
