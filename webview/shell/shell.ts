import type { Focus, Tab } from '../../src/protocol/panel.js';
import { h } from '../ui/dom.js';
import { post } from './host.js';
import { savedState } from './state.js';
import type { Panel, View } from './view.js';

export interface TabEntry {
  readonly tab: Tab;
  readonly title: string;
  readonly create: (panel: Panel) => View;
}

/** The tabs over one file, and the selection that they share. */
export class Shell implements Panel {
  readonly element: HTMLElement;
  private readonly main = h('main', { role: 'tabpanel' });
  private readonly buttons: HTMLElement[];
  private readonly views = new Map<Tab, View>();
  private readonly upToDate = new Set<Tab>();
  private readonly state: { tab: Tab; queryRow?: number };

  constructor(
    private readonly tabs: readonly TabEntry[],
    readonly name: string,
    readonly closed: AbortSignal,
  ) {
    this.state = savedState('shell', { tab: tabs[0].tab });
    this.buttons = tabs.map(({ tab, title }) =>
      h('button', { role: 'tab', onclick: () => this.show({ tab }) }, title),
    );
    const list = h('div', { role: 'tablist', onkeydown: (event) => this.step(event) }, ...this.buttons);
    this.element = h('div', {}, h('header', {}, list, h('h1', { title: name }, name)), this.main);
  }

  get queryRow(): number | undefined {
    return this.state.queryRow;
  }

  select(queryRow: number): void {
    this.show({ queryRow });
    post({ type: 'reveal', side: 'query', row: queryRow });
  }

  show(focus: Focus): void {
    this.state.tab = focus.tab ?? this.state.tab;
    this.state.queryRow = focus.queryRow ?? this.state.queryRow;
    const { tab, title, create } = this.tabs[this.index];
    this.buttons.forEach((button, index) => {
      button.ariaSelected = String(index === this.index);
      button.tabIndex = index === this.index ? 0 : -1;
    });
    const view = this.views.get(tab) ?? create(this);
    this.views.set(tab, view);
    this.main.ariaLabel = title;
    for (const { element } of this.views.values()) element.hidden = element !== view.element;
    if (view.element.parentNode !== this.main) this.main.append(view.element);
    const whole = { ...focus, queryRow: this.queryRow };
    if (this.upToDate.has(tab)) return view.focus(whole);
    this.upToDate.add(tab);
    view.load(whole);
  }

  /** The file was edited. Hidden views catch up when they are next shown. */
  changed(): void {
    this.upToDate.clear();
    this.show({});
  }

  private get index(): number {
    return this.tabs.findIndex(({ tab }) => tab === this.state.tab);
  }

  private step(event: KeyboardEvent): void {
    const count = this.tabs.length;
    const next = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.show({ tab: this.tabs[(next + count) % count].tab });
    this.buttons[this.index].focus();
  }
}
