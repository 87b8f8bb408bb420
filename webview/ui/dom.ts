/** Strings become text nodes, so nothing from a user's file is ever read as HTML. */
export type Child = Node | string | false | null | undefined;

type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void;
};
type Attributes = Listeners & Record<string, unknown>;

/** Builds an element. Functions become listeners, and attributes that are `false` or absent are left off. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as EventListener);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. A control that had the focus passes it to its successor of the same `data-key`. */
export function fill(element: Element, ...children: Child[]): void {
  const active = document.activeElement;
  const key = element.contains(active) && active?.getAttribute('data-key');
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  if (key)
    element.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function notice(kind: 'info' | 'warning' | 'error', ...children: Child[]): HTMLElement {
  return h('div', { class: `notice ${kind}`, role: kind === 'error' ? 'alert' : 'status' }, ...children);
}

/** Small print under a chart or a table. */
export function note(...children: Child[]): HTMLElement {
  return h('p', { class: 'note' }, ...children);
}

/** A titled part of a view, with `actions` at the right of its heading. */
export function section(title: Child, actions: readonly Child[], ...children: Child[]): HTMLElement {
  return h('section', {}, h('div', { class: 'heading' }, h('h2', {}, title), ...actions), ...children);
}

/** Stands in for a view that has nothing to show, and says what to do about it. */
export function emptyState(title: string, text: string, ...actions: Child[]): HTMLElement {
  return h('div', { class: 'empty' }, h('h2', {}, title), h('p', {}, text), toolbar(...actions));
}

/** A row of controls that wraps. */
export function toolbar(...children: Child[]): HTMLElement {
  return h('div', { class: 'toolbar' }, ...children);
}
