import { brief } from '../charts/axes.js';
import { fill, h, type Child } from './dom.js';

export type Cell = string | number | null | undefined;

export interface Column<Row> {
  readonly title: string;
  readonly hint?: string;
  readonly numeric?: boolean;
  /** What the column sorts and exports by. */
  readonly value: (row: Row) => Cell;
  /** What it shows, when that is more than the value. */
  readonly show?: (row: Row) => Child;
}

export interface TableOptions<Row> {
  /** Makes rows selectable, by click and by the arrow keys. */
  readonly onSelect?: (row: Row) => void;
  /** The most rows in view at once. Few more than these are in the page, so that 100,000 scroll as well as 10. */
  readonly height?: number;
}

/** Must match `--row-height`. */
const ROW_PIXELS = 24;

function showCell(cell: Cell): string {
  return typeof cell === 'number' ? brief(cell) : (cell ?? '–');
}

/** A table that sorts by any column. */
export class Table<Row> {
  readonly element: HTMLElement;
  private readonly table: HTMLTableElement;
  private columns: readonly Column<Row>[] = [];
  private given: readonly Row[] = [];
  private rows: readonly Row[] = [];
  private readonly height: number;
  private selected?: Row;
  private order?: { readonly title: string; readonly sign: number };

  constructor(
    label: string,
    private readonly options: TableOptions<Row> = {},
  ) {
    this.height = options.height ?? 24;
    this.table = h('table', { 'aria-label': label, role: options.onSelect && 'grid' });
    this.element = h(
      'div',
      { class: 'table', tabindex: 0, onscroll: () => this.render(), onkeydown: (event) => this.step(event) },
      this.table,
    );
    this.element.style.maxHeight = `${(this.height + 1.5) * ROW_PIXELS}px`;
  }

  show(columns: readonly Column<Row>[], rows: readonly Row[]): void {
    this.columns = columns;
    this.given = rows;
    this.sort();
  }

  /** Marks a row, and scrolls to it. */
  select(row: Row | undefined): void {
    this.selected = row;
    const top = this.rows.indexOf(row as Row) * ROW_PIXELS;
    const lowest = top - (this.height - 1) * ROW_PIXELS;
    if (top >= 0) this.element.scrollTop = Math.min(top, Math.max(lowest, this.element.scrollTop));
    this.render();
  }

  /** The header and every row, in the order shown. */
  cells(): Cell[][] {
    const body = this.rows.map((row) => this.columns.map(({ value }) => value(row)));
    return [this.columns.map(({ title }) => title), ...body];
  }

  private sort(): void {
    const { title, sign = 1 } = this.order ?? {};
    const value = this.columns.find((column) => column.title === title)?.value;
    const compare = (a: Cell = null, b: Cell = null): number => {
      // Empty cells come last in either direction.
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return a === b ? 0 : a < b ? -sign : sign;
    };
    this.rows = value ? this.given.toSorted((a, b) => compare(value(a), value(b))) : this.given;
    this.render();
  }

  private render(): void {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_PIXELS) - this.height);
    const shown = this.rows.slice(first, first + 3 * this.height);
    const gap = (rows: number): Child => {
      const spacer = h('tr', { class: 'gap', 'aria-hidden': 'true' });
      spacer.style.height = `${rows * ROW_PIXELS}px`;
      return rows > 0 && spacer;
    };
    const body = shown.map((row, index) => this.row(row, first + index));
    this.table.ariaRowCount = String(this.rows.length + 1);
    fill(
      this.table,
      h('thead', {}, h('tr', {}, ...this.columns.map((column) => this.header(column)))),
      h('tbody', {}, gap(first), ...body, gap(this.rows.length - first - shown.length)),
    );
  }

  private header({ title, hint, numeric }: Column<Row>): HTMLElement {
    const sign = this.order?.title === title ? this.order.sign : 0;
    const onclick = (): void => {
      this.order = { title, sign: -sign || 1 };
      this.element.scrollTop = 0;
      this.sort();
    };
    return h(
      'th',
      { class: numeric && 'numeric', 'aria-sort': sign !== 0 && (sign > 0 ? 'ascending' : 'descending') },
      h('button', { title: hint, 'data-key': title, onclick }, title),
    );
  }

  private row(row: Row, index: number): HTMLElement {
    const { onSelect } = this.options;
    const cells = this.columns.map(({ numeric, value, show }) => {
      const content = show ? show(row) : showCell(value(row));
      const title = !numeric && typeof content === 'string' && content;
      return h('td', { class: numeric && 'numeric', title }, content);
    });
    const selectable = onSelect && {
      'aria-selected': String(row === this.selected),
      onclick: () => onSelect(row),
    };
    return h('tr', { 'aria-rowindex': index + 2, ...selectable }, ...cells);
  }

  private step(event: KeyboardEvent): void {
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -this.height, PageDown: this.height };
    const move = { ...moves, Home: -Infinity, End: Infinity }[event.key];
    if (!move || !this.options.onSelect || this.rows.length === 0) return;
    event.preventDefault();
    const next = this.rows.indexOf(this.selected as Row) + move;
    this.options.onSelect(this.rows[Math.max(0, Math.min(this.rows.length - 1, next))]);
  }
}
