// Known rows and queries as marks that can be pointed at and clicked.
import { counted } from '../../src/core/format.js';
import { REGIMES } from '../../src/core/geometry/regime.js';
import { thin } from '../../src/core/thin.js';
import type { ViewResult } from '../../src/protocol/panel.js';
import { live, post } from '../shell/host.js';
import type { QueryList, Verdict } from '../ui/study.js';
import { formatValue, type Axis } from './axes.js';
import { regimeDots, ring, type Mark, type Series } from './marks.js';

/** Spreads the rows of one level a little, always in the same way, so that they do not hide each other. */
export function scattered(position: number, seed: number, { kind }: Axis): number {
  return kind === 'category' ? position + 0.4 * (((seed * seed * Math.SQRT2) % 1) - 0.5) : position;
}

export function cloudMarks(cloud: ViewResult<'projection'>['known'], x: Axis, y: Axis): Mark[] {
  return cloud.rows.map((row, at) => ({
    x: scattered(cloud.x[at], row, x),
    y: scattered(cloud.y[at], row + 1, y),
    tip: () =>
      `Known row ${row}\n${x.title} ${formatValue(cloud.x[at], x)}\n${y.title} ${formatValue(cloud.y[at], y)}`,
    onClick: live ? () => post({ type: 'reveal', side: 'known', row }) : undefined,
  }));
}

export interface PlacedQuery {
  readonly verdict: Verdict;
  readonly x: number;
  readonly y: number;
  /** Drawn small. */
  readonly minor?: boolean;
  readonly describe?: () => string;
}

/** Of the ordinary queries of one regime. */
const MAX_ORDINARY = 800;

/** Says what thinning left out of a chart, if anything. */
export function thinningNote(drawn: number, known: number, list: QueryList | undefined): string {
  return [
    drawn < known && `Drawn: ${counted(drawn, 'known row')}, with every extreme.`,
    list &&
      REGIMES.some((regime) => list.summary[regime] > MAX_ORDINARY) &&
      'Crowds of ordinary queries are thinned, and unusual ones never.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Every unusual query, and enough of the others to show where they are. */
function thinned(queries: readonly PlacedQuery[]): PlacedQuery[] {
  const ordinary = queries.filter(({ verdict }) => !verdict.unusual);
  const [xs, ys] = (['x', 'y'] as const).map((axis) => Float64Array.from(ordinary, (query) => query[axis]));
  return [
    ...thin(xs, ys, MAX_ORDINARY).map((at) => ordinary[at]),
    ...queries.filter(({ verdict }) => verdict.unusual),
  ];
}

function radiusFor(count: number, largest: number): number {
  return Math.min(largest, count > 1000 ? 1.75 : count > 40 ? 2.75 : Infinity);
}

/** Queries by regime, the least supported on top, with a ring around the selected one. */
export function queryDots(
  queries: readonly PlacedQuery[],
  selectedRow: number | undefined,
  select: (row: number) => void,
): Series[] {
  const mark = ({ verdict: { row, regime, flags }, x, y, describe }: PlacedQuery): Mark => ({
    x,
    y,
    tip: () => [`Row ${row}: ${[regime, ...flags].join(', ')}`, describe?.()].filter(Boolean).join('\n'),
    onClick: () => select(row),
  });
  const selected = queries.filter(({ verdict }) => verdict.row === selectedRow);
  const byRegime = (members: readonly PlacedQuery[], largest: number): Series[] =>
    REGIMES.toReversed().flatMap((regime) => {
      const radius = radiusFor(members.length, largest);
      const drawn = thinned(members.filter(({ verdict }) => verdict.regime === regime));
      const [unusual, ordinary] = [true, false].map((kind) =>
        drawn.filter(({ verdict }) => verdict.unusual === kind).map(mark),
      );
      // A few unusual queries should stand out in a crowd.
      const series = [
        regimeDots(regime, unusual, Math.max(radius, radiusFor(unusual.length, largest))),
        regimeDots(regime, ordinary, radius),
      ];
      return series.filter(({ data }) => data.length > 0);
    });

  return [
    ring(selected.map(({ x, y }) => ({ x, y }))),
    ...byRegime(selected, 4.5),
    ...byRegime(
      queries.filter(({ minor }) => !minor),
      4.5,
    ),
    ...byRegime(
      queries.filter(({ minor }) => minor),
      3.5,
    ),
  ];
}
