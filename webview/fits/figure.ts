import type { ViewResult } from '../../src/protocol/panel.js';
import type { Axis, Range } from '../charts/axes.js';
import type { Verdict } from '../ui/study.js';

export type Slice = ViewResult<'slice'>;

/** A method whose curve has come in. */
export interface Fit {
  readonly spec: string;
  readonly style: number;
  readonly curve: ViewResult<'curve'>;
  readonly fan?: ViewResult<'fan'>;
  readonly banded: boolean;
  /** False while it still shows an earlier zoom, cut-off or query. */
  readonly current: boolean;
  /** Whether it passes through another query than the slice does. */
  readonly elsewhere: boolean;
}

/** Everything that the Fits view shows at one moment. */
export interface Figure {
  readonly slice: Slice;
  /** With the ranges in view. */
  readonly x: Axis & { readonly range: Range };
  readonly y: Axis;
  readonly fits: readonly Fit[];
  readonly cutoff?: number;
  /** By row. Empty until the queries are judged. */
  readonly verdicts: ReadonlyMap<number, Verdict>;
  readonly queryRow?: number;
}

/** Where the slice is inside the hull of the rows that the methods can see, so far as that is known. */
export function hullOf({ slice, cutoff, fits }: Figure): readonly Range[] {
  if (cutoff === undefined) return slice.hull ?? [];
  return slice.through
    ? []
    : [[slice.extent[0], fits.find(({ current }) => current)?.curve.extent[1] ?? cutoff]];
}
