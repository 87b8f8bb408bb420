import type { ViewResult } from '../../src/protocol/panel.js';
import { line, lineStyle, type Mark, type Series } from '../charts/marks.js';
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

/** The chosen path is bold, and a faint solid line under it carries the eye from one dash to the next. */
export function pathLines(kind: Kind, data: Mark[], chosen: Kind): Series[] {
  const style = lineStyle(STYLE_OF[kind]);
  if (kind !== chosen) return [{ ...line(kind, data, style), borderWidth: 1.25 }];
  const under = line('', data, { colour: alpha(style.colour, 0.45), dash: [] });
  return [line(kind, data, style), under].map((series) => ({ ...series, borderWidth: 3 }));
}

export const nameOf = ({ row, label }: NamedRow): string => label ?? `row ${row}`;
