import type { Focus } from '../../src/protocol/panel.js';

/** What the shell offers to a view. */
export interface Panel {
  /** The file's name. */
  readonly name: string;
  /** Aborts when the panel moves to another file, where views are built afresh. */
  readonly closed: AbortSignal;
  /** The selected query's row, from 1. */
  readonly queryRow: number | undefined;
  /** Selects a query in every view, and in the editor. */
  select(queryRow: number): void;
  show(focus: Focus): void;
}

/** One tab. It is built when first shown, and hears nothing while it is hidden. */
export interface View {
  readonly element: HTMLElement;
  /** Asks and draws: when first shown, and after each edit. */
  load(focus: Focus): void;
  /** The selection or the requested ends changed, while the data did not. */
  focus(focus: Focus): void;
}
