import { exactPercent, listed, percent } from '../../src/core/format.js';
import { formatValue } from '../charts/axes.js';
import { thinningNote } from '../charts/clouds.js';
import { key, lineColour } from '../charts/legend.js';
import { live, recorded } from '../shell/host.js';
import { rowLink, select } from '../ui/controls.js';
import { h, type Child } from '../ui/dom.js';
import type { Overview, QueryList } from '../ui/study.js';
import { hullOf, type Figure, type Fit, type Slice } from './figure.js';
import type { Entry } from './lineup.js';

/** Whose band is drawn: one method's, by its style, or all or none. */
export type Bands = number | 'all' | 'none';

export function featureSelect(
  { features, varying }: Overview,
  slice: Slice,
  choose: (feature: string) => void,
): Child {
  const offered = live ? varying : recorded('slice').map(({ feature }) => feature);
  const names = features.map(({ name }) => name).filter((name) => offered.includes(name));
  return (
    names.length > 1 &&
    select(
      'Along',
      names.map((name) => [name, name]),
      slice.feature,
      choose,
    )
  );
}

/** Names the row that the slice passes through, with buttons for the queries before and after it. */
export function queryStepper({ through, queries: { rows } }: Slice, choose: (row: number) => void): Child {
  if (!through) return undefined;
  const step = (text: string, title: string, row: number | undefined): Child =>
    live &&
    through.side === 'query' &&
    h(
      'button',
      {
        class: 'quiet',
        title,
        'aria-label': title,
        'data-key': title,
        disabled: !row,
        onclick: () => row && choose(row),
      },
      text,
    );
  return h(
    'span',
    { class: 'field stepper' },
    h('span', {}, through.side === 'query' ? 'through' : 'through the most central'),
    step(
      '‹',
      'Previous query',
      rows.findLast((row) => row < through.row),
    ),
    rowLink(through.side, through.row),
    step(
      '›',
      'Next query',
      rows.find((row) => row > through.row),
    ),
  );
}

export function bandSelect(
  entries: readonly Entry[],
  level: number,
  chosen: Bands,
  choose: (bands: Bands) => void,
): Child {
  const each = entries.map(({ choice, spec }) => [choice.style, spec] as const);
  return (
    each.length > 0 &&
    select<Bands>(`${exactPercent(level)} band`, [...each, ['all', 'all'], ['none', 'none']], chosen, choose)
  );
}

/** Names a band only where there is something to add: how it did in the method's own backtests. */
function bandKey({ spec, style, banded, curve: { coverage } }: Fit, level: number): Child {
  if (!banded || coverage === undefined) return undefined;
  const element = key(
    'band',
    `${spec}’s ${exactPercent(level)} band held ${percent(coverage)} in its backtests`,
  );
  element.style.setProperty('--band', lineColour(style));
  return element;
}

/** The legend of all but the curves. */
export function figureKeys(figure: Figure, level: number): Child[] {
  const { slice, cutoff } = figure;
  return [
    ...(slice.near
      ? [key('faint', 'known rows'), key('known', 'nearest to the slice')]
      : [key('known', 'known rows')]),
    cutoff !== undefined && key('hidden', 'hidden'),
    hullOf(figure).length > 0 && key('hull', 'inside the hull'),
    ...figure.fits.map((fit) => bandKey(fit, level)),
  ];
}

/** What a reader could get wrong about this slice. */
export function sliceRemarks(
  { slice, verdicts }: Figure,
  list: QueryList | undefined,
): (string | false | undefined)[] {
  const { side, row = 0 } = slice.through ?? {};
  return [
    side === 'query' &&
      verdicts.get(row)?.regime === 'hyperpolation' &&
      `Row ${row} is off the known rows’ subspace, so the slice runs through the nearest point on it, and its bands do not hold for that row.`,
    slice.offSubspace
      ? `In the known rows ${slice.feature} never moves alone, so this slice leaves their subspace and has no bands.`
      : slice.hull?.length === 0 && 'No part of this slice is inside the hull.',

    thinningNote(slice.known.rows.length, slice.inView, list),
  ];
}

/** What an exported picture must say for itself. */
export function pictureWords(figure: Figure, level: number): { title: string; caption: string } {
  const { x, y, slice, fits, cutoff } = figure;
  const banded = fits.filter(({ banded, curve }) => banded && curve.lower).map(({ spec }) => spec);
  const parts = [
    banded.length > 0 && `Band: the ${exactPercent(level)} interval of ${listed(banded)}.`,
    hullOf(figure).length > 0 && 'Green: inside the hull.',
    cutoff !== undefined && `Fitted up to ${x.title} = ${formatValue(cutoff, x)}.`,
  ];
  return {
    title: `${y.title} against ${x.title}${slice.through ? `, through row ${slice.through.row}` : ''}`,
    caption: parts.filter(Boolean).join(' '),
  };
}
