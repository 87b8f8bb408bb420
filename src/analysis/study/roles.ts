// Decides which rows are queries, which column is the target, and which columns are features.
import { Refusal } from '../../core/refusal.js';
import type { Column, Source, Table } from '../../data/table.js';
import { columnIndex, isId, isNamedTarget, isOwnOutput, namedColumns, quotedNames } from './names.js';
import type { Study, StudyOptions } from './study.js';

/** Columns are those of the known table. */
export interface Roles {
  readonly features: readonly number[];
  readonly categorical: ReadonlySet<number>;
  /** -1 when there is none. */
  readonly target: number;
  readonly targetChoices: readonly number[];
  readonly sure: boolean;
  readonly ignored: ReadonlyMap<number, string>;
  /** The rows of the known table that are queries, in order. */
  readonly ownQueries: readonly number[];
}

/** The share of rows that may hold a value seen only once, in a column that is still a category. */
const MOST_SINGLES = 0.05;
/** A column blank in more than this share of the known rows would cost more rows than it is worth. */
const MOST_BLANKS = 0.5;

export const FREE_TEXT = 'free text';
const SPLIT_NAME = /^(split|set|subset|partition|dataset)$/i;
const KNOWN_SPLIT = /^(train(ing)?|known|calibration)$/i;
const QUERY_SPLIT = /^(test(ing)?|val(id|idation)?|dev|eval|hold-?out|query|predict)$/i;

function findSplit({ columns }: Table): { column: number; queries: number[] } | undefined {
  const column = columns.findIndex(
    ({ name, levels }) =>
      SPLIT_NAME.test(name) &&
      levels.some((level) => KNOWN_SPLIT.test(level)) &&
      (/^split$/i.test(name) || levels.every((level) => KNOWN_SPLIT.test(level) || QUERY_SPLIT.test(level))),
  );
  if (column < 0) return undefined;
  const { levels, values } = columns[column];
  const known = levels.map((level) => KNOWN_SPLIT.test(level));
  const queries: number[] = [];
  values.forEach((level, row) => known[level] || queries.push(row));
  return { column, queries };
}

/** Judged on the known rows alone, so that no query changes what the features are. */
function isFreeText({ kind, values, levels }: Column, queries: readonly number[] = []): boolean {
  if (kind !== 'text') return false;
  const counts = new Int32Array(levels.length);
  for (const level of values) if (level >= 0) counts[level]++;
  for (const row of queries) if (values[row] >= 0) counts[values[row]]--;
  const rows = counts.reduce((sum, count) => sum + count, 0);
  const singles = counts.filter((count) => count === 1).length;
  return singles === rows || singles > Math.max(1, MOST_SINGLES * rows);
}

interface Guess {
  readonly column: number;
  readonly sure: boolean;
}

/** Ranks the columns of one file that have blanks. */
function guessesFromBlanks(table: Table, candidates: readonly number[]): Guess[] {
  const measured = candidates.filter((column) => !isFreeText(table.columns[column]));
  const last = measured.at(-1) ?? -1;
  const guesses = candidates.flatMap((column) => {
    const { blanks, kind } = table.columns[column];
    const named = isNamedTarget(table, column, last);
    if (blanks.length === 0) return named ? [{ column, sure: false, merit: 2.5, blanks: 0 }] : [];
    const trailing = blanks[0] === table.rowCount - blanks.length;
    if (kind === 'text' && !measured.includes(column) && !named) {
      return column > last ? [{ column, sure: false, merit: -1, blanks: blanks.length }] : [];
    }
    const merit =
      (named ? 6 : 0) + (column === last ? 3 : 0) + (trailing ? 3 : 0) + (kind === 'number' ? 1 : 0);
    return [{ column, sure: named || trailing || column === last, merit, blanks: blanks.length }];
  });
  return guesses.sort((a, b) => b.merit - a.merit || b.blanks - a.blanks || b.column - a.column);
}

function blanksAmong({ blanks }: Column, rows: ReadonlySet<number>): number {
  return rows.size === 0 ? 0 : blanks.filter((row) => rows.has(row)).length;
}

function refuseRepeatedNames({ name: file, table }: Source, columns: readonly number[]): void {
  const repeated = columns.find((column) => columnIndex(table, table.columns[column].name) !== column);
  if (repeated === undefined) return;
  throw new Refusal(`Two columns are named "${table.columns[repeated].name}". Rename one of them.`, {
    file,
    line: table.lineAt(table.headerSpan.start),
  });
}

export function findRoles(
  known: Source,
  queries: Source | undefined,
  options: StudyOptions,
  previous?: Study,
): Roles {
  const { table } = known;
  const all = table.columns.map((_, column) => column);
  const named = (setting: string, names: readonly string[] = []): Set<number> =>
    new Set(names.flatMap((name) => namedColumns(known, name, setting)));
  const chosen = named('a feature', options.features);
  const categorical = named('a category', options.categorical);
  const [stated = -1, ...others] = named(
    'the target',
    typeof options.target === 'string' ? [options.target] : [],
  );
  if (others.length > 0)
    throw new Refusal(`The target must be one column, but "${options.target}" is an array.`, {
      file: known.name,
    });
  const split = queries ? undefined : findSplit(table);

  const ignored = new Map<number, string>();
  const prediction = options.prediction === undefined ? -1 : columnIndex(table, options.prediction);
  for (const column of all) {
    if (isOwnOutput(table, column)) ignored.set(column, "Polate's own output");
    else if (column === stated || chosen.has(column)) continue;
    else if (column === prediction) ignored.set(column, "your model's prediction");
    else if (column === split?.column) ignored.set(column, 'splits known rows from queries');
    else if (table.columns[column].kind === 'empty' && table.rowCount > 0) ignored.set(column, 'empty');
    else if (isId(table, column) && !categorical.has(column)) ignored.set(column, 'an id');
  }
  const dropped = (options.ignore ?? []).filter(
    (name) => !queries || columnIndex(table, name) >= 0 || columnIndex(queries.table, name) < 0,
  );
  for (const column of named('a column to ignore', dropped))
    if (column !== stated) ignored.set(column, 'ignored on request');
  if (ignored.has(stated))
    throw new Refusal(`"${options.target}" is Polate's own output, and cannot be the target.`, {
      file: known.name,
    });
  const usable = all.filter((column) => !ignored.has(column));
  const candidates = usable.filter(
    (column) => !chosen.has(column) && table.columns[column].group === undefined,
  );

  const splitRows = new Set(split?.queries);
  const lacking = new Set(
    usable.filter((column) => {
      if (!queries)
        return splitRows.size > 0 && blanksAmong(table.columns[column], splitRows) === splitRows.size;
      const theirs = queries.table.columns[columnIndex(queries.table, table.columns[column].name)];
      return (
        !theirs ||
        (theirs.blanks.length === queries.table.rowCount &&
          theirs.blanks.length > 0 &&
          theirs.kind === 'empty')
      );
    }),
  );
  if (queries && usable.length > 0 && lacking.size === usable.length) {
    const [ours, theirs] = [table, queries.table].map(({ columns }) =>
      quotedNames(
        columns.map(({ name }) => name),
        6,
      ),
    );
    const cause =
      table.hasHeader === queries.table.hasHeader ? '' : ' Only one of the two files has a header.';
    throw new Refusal(
      `The queries have no values in any column of ${known.name}. Its columns are ${ours}; theirs are ${theirs}.${cause}`,
      { file: queries.name },
    );
  }

  let guesses: Guess[] = [];
  let guess: Guess | undefined;
  if (options.target !== undefined) {
    guess = { column: stated, sure: true };
  } else if (queries || split) {
    const absent = candidates.filter((column) => lacking.has(column));
    const measured = absent.filter((column) => !isFreeText(table.columns[column]));
    const byName = (absent.length > 0 ? absent : candidates).filter((column) =>
      isNamedTarget(table, column, usable.at(-1) ?? -1),
    );
    const likeliest =
      byName.length > 0
        ? byName.slice(-1)
        : measured.length > 0
          ? measured
          : candidates.filter((column) => isNamedTarget(table, column, usable.at(-1) ?? -1));
    guesses = [...new Set([...likeliest, ...measured])].map((column) => ({ column, sure: true }));
    guess = { column: likeliest.length === 1 ? likeliest[0] : -1, sure: true };
  } else {
    guesses = guessesFromBlanks(table, candidates);
    guess = guesses[0];
    const held =
      previous?.target && previous.options.target === undefined
        ? columnIndex(table, previous.target.name)
        : -1;
    const again = guesses.find(({ column }) => column === held);
    if (
      previous &&
      candidates.includes(held) &&
      (previous.queries.rows.length > 0 ? again || !guess?.sure : !guess?.sure)
    ) {
      guess = { column: held, sure: previous.sure || !!again?.sure };
    }
  }
  const target = guess?.column ?? -1;
  const ownQueries = queries ? [] : (split?.queries ?? table.columns[target]?.blanks ?? []);

  const queryRows = new Set(ownQueries);
  for (const column of usable) {
    const cells = table.columns[column];
    if (column === target || chosen.has(column)) continue;
    if (chosen.size > 0) ignored.set(column, 'not among the features');
    else if (lacking.has(column)) ignored.set(column, 'the queries lack it');
    else if (categorical.has(column)) continue;
    else if (isFreeText(cells, ownQueries)) ignored.set(column, FREE_TEXT);
    else if (
      cells.blanks.length - blanksAmong(cells, queryRows) >
      MOST_BLANKS * (table.rowCount - queryRows.size)
    ) {
      ignored.set(column, 'mostly blank');
    }
  }
  const features = usable.filter((column) => column !== target && !ignored.has(column));
  refuseRepeatedNames(
    known,
    usable.filter((column) => !ignored.has(column)),
  );
  return {
    features,
    categorical,
    target,
    targetChoices: guesses.map(({ column }) => column),
    sure: guess?.sure ?? false,
    ignored,
    ownQueries,
  };
}
