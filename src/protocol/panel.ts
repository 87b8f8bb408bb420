import type * as views from '../analysis/views/index.js';
import type { RecordedAnswer } from '../analysis/views/record.js';

type Views = typeof views;
export type ViewName = keyof Views;
export type ViewParams<Name extends ViewName> =
  Parameters<Views[Name]> extends [unknown, infer Params] ? Params : object;
export type ViewResult<Name extends ViewName> = Awaited<ReturnType<Views[Name]>>;

export type Tab = 'fits' | 'map' | 'surface' | 'path';

/** What the panel should show. Rows count from 1. */
export interface Focus {
  readonly tab?: Tab;
  readonly queryRow?: number;
  /** The ends of a path, as row numbers or labels. */
  readonly ends?: readonly [number | string, number | string];
}

export type FromPanel =
  | { readonly type: 'ready' }
  | { readonly type: 'ask'; readonly id: number; readonly view: ViewName; readonly params: unknown }
  | { readonly type: 'cancel'; readonly id: number }
  /** Moves the editor's cursor to a row of the known file, the query file, or the panel's own file. */
  | { readonly type: 'reveal'; readonly side: 'known' | 'query' | 'source'; readonly row: number }
  /** The methods on show, so that hovers list the same ones. */
  | { readonly type: 'methods'; readonly specs: readonly string[] }
  | { readonly type: 'setUp' }
  | {
      readonly type: 'save';
      readonly name: string;
      readonly content: string;
      readonly encoding: 'utf8' | 'base64';
    }
  | { readonly type: 'copy'; readonly text: string };

export type ToPanel =
  /** Answers `ready`, and comes again when the panel moves to another file. The panel keeps `uri` in its state. */
  | { readonly type: 'open'; readonly uri: string; readonly name: string; readonly focus: Focus }
  | { readonly type: 'focus'; readonly focus: Focus }
  /** The study was edited, so earlier answers are stale. */
  | { readonly type: 'changed' }
  | { readonly type: 'progress'; readonly id: number; readonly share: number }
  | { readonly type: 'partial' | 'answer'; readonly id: number; readonly result: unknown }
  | { readonly type: 'failure'; readonly id: number; readonly message: string };

/** What a report holds in place of an editor: the panel's questions, answered in advance. */
export interface Recording {
  readonly name: string;
  readonly tabs: readonly Tab[];
  readonly answers: readonly RecordedAnswer[];
}

/** What the panel keeps with `setState`. A serializer needs only `uri`. */
export interface PanelState {
  readonly uri?: string;
  readonly views?: Readonly<Record<string, object>>;
}
