import type { ViewResult } from '../../src/protocol/panel.js';
import type { LineStyle } from '../charts/marks.js';
import { lineStyle } from '../charts/marks.js';
import { alpha } from '../charts/theme.js';

export type Paths = ViewResult<'paths'>;
export type Path = Paths['paths'][number];
export type Kind = Path['kind'];
export type NamedRow = Paths['from'];

/** What the Path view has on show: every path, the chosen one, and the step that the slider is at. */
export interface Shown {
  readonly all: Paths;
  readonly path: Path;
  readonly step: number;
}

/** Each kind's line style. The usual first choice is solid. */
export const STYLE_OF: Readonly<Record<Kind, number>> = { lerp: 0, nlerp: 3, slerp: 1, geodesic: 2 };

/** The paths that are not chosen stand back. */
export function styleOf(kind: Kind, chosen: Kind): LineStyle {
  const style = lineStyle(STYLE_OF[kind]);
  return kind === chosen ? style : { ...style, colour: alpha(style.colour, 0.85) };
}

export const widthOf = (kind: Kind, chosen: Kind): number => (kind === chosen ? 3 : 1.5);

export const nameOf = ({ row, label }: NamedRow): string => label ?? `row ${row}`;
