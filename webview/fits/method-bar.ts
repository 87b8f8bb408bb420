import { lineSwatch } from '../charts/legend.js';
import { live } from '../shell/host.js';
import { button } from '../ui/controls.js';
import { fill, h, note } from '../ui/dom.js';
import type { Entry, Lineup, MethodInfo } from './lineup.js';
import { tuningControls } from './tuning.js';

/** A chip for each method, which is its legend entry and its switch, and the settings of one of them. */
export class MethodBar {
  private readonly bar = h('div', { class: 'chips', role: 'group', 'aria-label': 'Methods' });
  private readonly card = h('div', { class: 'card', hidden: true, role: 'group', 'aria-label': 'Settings' });
  readonly element = h('div', {}, this.bar, this.card);
  private readonly chips = new Map<Entry, HTMLElement>();
  private methods: readonly MethodInfo[] = [];
  private tuned?: Entry;

  constructor(private readonly lineup: Lineup) {
    this.card.addEventListener('keydown', ({ key }) => key === 'Escape' && this.tune(undefined));
  }

  show(methods = this.methods): void {
    this.methods = methods;
    if (this.tuned && !this.lineup.entries.includes(this.tuned)) this.tune(undefined);
    this.chips.clear();
    for (const entry of this.lineup.entries) this.chips.set(entry, this.chip(entry));
    fill(this.bar, ...this.chips.values(), live && this.adder());
    this.showProgress();
  }

  /** Changes the chips in place, since replacing one under the pointer would lose a click. */
  showProgress(): void {
    for (const [{ choice, curves, fans }, chip] of this.chips) {
      chip.ariaBusy = String(curves.busy || fans.busy);
      chip.style.setProperty('--done', String(curves.progress ?? 1));
      chip.classList.toggle('failed', choice.on && curves.failure !== undefined);
    }
  }

  private info({ choice }: Entry): MethodInfo | undefined {
    return this.methods.find(({ name }) => name === choice.name);
  }

  private chip(entry: Entry): HTMLElement {
    const { on, style } = entry.choice;
    const toggle = {
      'aria-pressed': String(on),
      'data-key': `toggle ${style}`,
      title: this.info(entry)?.summary,
      onclick: () => this.lineup.change(entry, { on: !on }),
    };
    const settings = {
      class: 'more',
      'aria-label': `Tune ${entry.spec}`,
      'aria-expanded': String(entry === this.tuned),
      'data-key': `tune ${style}`,
      title: 'Settings and fan',
      onclick: () => this.tune(entry === this.tuned ? undefined : entry),
    };
    return h(
      'span',
      { class: 'chip' },
      h('button', toggle, lineSwatch(style), entry.spec),
      live && h('button', settings),
    );
  }

  private adder(): HTMLElement {
    const list = h(
      'select',
      {
        'aria-label': 'Add a method',
        'data-key': 'add',
        onchange: () => this.tune(this.lineup.add(list.value)),
      },
      h('option', { value: '', hidden: true }, 'Add…'),
      ...this.methods.map(({ name, summary }) => h('option', { title: summary }, name)),
    );
    return list;
  }

  private tune(entry: Entry | undefined): void {
    const returnTo = this.card.contains(document.activeElement) && this.tuned?.choice.style;
    this.tuned = entry;
    this.card.hidden = !entry;
    if (entry) {
      const info = this.info(entry);
      const remove = button('Remove', () => this.lineup.remove(entry), { kind: 'quiet' });
      const close = button('Close', () => this.tune(undefined), { kind: 'quiet' });
      fill(
        this.card,
        h('div', { class: 'heading' }, h('h2', {}, entry.choice.name), remove, close),
        info && note(info.summary),
        info && tuningControls(info, entry, this.lineup),
      );
    }
    this.show();
    if (returnTo !== false) this.bar.querySelector<HTMLElement>(`[data-key="tune ${returnTo}"]`)?.focus();
  }
}
