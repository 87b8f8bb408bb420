// Infers the target when the user has not named one.
import type { Table } from '../../data/table.js';
import { isFreeText } from './free-text.js';
import { columnIndex, isNamedTarget } from './names.js';
import type { Study } from './study.js';

export interface TargetChoice {
  /** A column of the known table, or -1 for none. */
  readonly target: number;
  /** Likeliest first. */
  readonly targetChoices: readonly number[];
  readonly sure: boolean;
}

/** Where queries are set apart, by a file or by a split column: the column that they lack, or else one so named. */
export function targetFromQueries(
  table: Table,
  candidates: readonly number[],
  lacking: ReadonlySet<number>,
): TargetChoice {
  const isNamed = (column: number): boolean => isNamedTarget(table, column, candidates.at(-1) ?? -1);
  const absent = candidates.filter(
    (column) => lacking.has(column) && (isNamed(column) || !isFreeText(table.columns[column])),
  );
  const named = (absent.length > 0 ? absent : candidates).findLast(isNamed);
  const target = named ?? (absent.length === 1 ? absent[0] : -1);
  return {
    target,
    targetChoices: named === undefined ? absent : [...new Set([named, ...absent])],
    sure: true,
  };
}

/** What speaks for a column being the target. A name alone beats scattered blanks, but not the other signs. */
const MERIT = { named: 6, last: 3, trailing: 3, number: 1, nameAlone: 2.5, freeText: -1 };

function rankByBlanks(table: Table, candidates: readonly number[]): { column: number; sure: boolean }[] {
  const measured = new Set(candidates.filter((column) => !isFreeText(table.columns[column])));
  const last = [...measured].at(-1) ?? -1;
  const guesses = candidates.flatMap((column) => {
    const { blanks, kind } = table.columns[column];
    const named = isNamedTarget(table, column, last);
    if (blanks.length === 0) return named ? [{ column, sure: false, merit: MERIT.nameAlone }] : [];
    if (!measured.has(column) && !named)
      return column > last ? [{ column, sure: false, merit: MERIT.freeText }] : [];
    const trailing = blanks[0] === table.rowCount - blanks.length;
    const merit =
      (named ? MERIT.named : 0) +
      (column === last ? MERIT.last : 0) +
      (trailing ? MERIT.trailing : 0) +
      (kind === 'number' ? MERIT.number : 0);
    return [{ column, sure: named || trailing || column === last, merit }];
  });
  const blanksOf = ({ column }: { column: number }): number => table.columns[column].blanks.length;
  return guesses.sort((a, b) => b.merit - a.merit || blanksOf(b) - blanksOf(a) || b.column - a.column);
}

/** In one file: the likeliest column with blanks. An earlier choice holds, so that a half-typed row cannot change it. */
export function targetFromBlanks(
  table: Table,
  candidates: readonly number[],
  previous?: Study,
): TargetChoice {
  const guesses = rankByBlanks(table, candidates);
  const targetChoices = guesses.map(({ column }) => column);
  const [best = { column: -1, sure: false }] = guesses;
  if (previous?.target && previous.options.target === undefined) {
    const held = columnIndex(table, previous.target.name);
    const again = guesses.find(({ column }) => column === held);
    const stillAsked = again !== undefined && previous.queries.rows.length > 0;
    if (candidates.includes(held) && (stillAsked || !best.sure))
      return { target: held, targetChoices, sure: previous.sure || !!again?.sure };
  }
  return { target: best.column, targetChoices, sure: best.sure };
}
