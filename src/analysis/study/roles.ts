// Decides which rows are queries, which column is the target, and which columns are features.
import { bisectLeft } from 'd3-array';
import { Refusal } from '../../core/refusal.js';
import type { Column, Source, Table } from '../../data/table.js';
import { FREE_TEXT, isFreeText } from './free-text.js';
import { refuseMismatch } from './mismatch.js';
import { columnIndex, isId, isOwnOutput, namedColumns, quotedNames, rejoined } from './names.js';
import type { Study, StudyOptions } from './study.js';
import { targetFromBlanks, targetFromQueries, type TargetChoice } from './target.js';

/** Columns are those of the known table. */
export interface Roles extends TargetChoice {
  readonly features: readonly number[];
  readonly categorical: ReadonlySet<number>;
  readonly ignored: ReadonlyMap<number, string>;
  /** The rows of the known table that are queries, in order. */
  readonly ownQueries: readonly number[];
}

/** A column blank in more than this share of the known rows would cost more rows than it is worth. */
const MOST_BLANKS = 0.5;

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

/** The columns that the user's options name. */
interface Stated {
  readonly target: number;
  readonly features: ReadonlySet<number>;
  readonly categorical: ReadonlySet<number>;
  readonly ignore: ReadonlySet<number>;
  readonly prediction: number;
}

function statedColumns(known: Source, queries: Source | undefined, options: StudyOptions): Stated {
  const { table, name: file } = known;
  const named = (setting: string, names: readonly string[] = []): Set<number> =>
    new Set(rejoined(table, names).flatMap((name) => namedColumns(known, name, setting)));
  const [target = -1, ...others] = named(
    'the target',
    typeof options.target === 'string' ? [options.target] : [],
  );
  if (others.length > 0)
    throw new Refusal(`The target must be one column, but "${options.target}" is an array.`, { file });
  if (target >= 0 && isOwnOutput(table, target))
    throw new Refusal(`"${options.target}" is Polate's own output, and cannot be the target.`, { file });
  const onlyInQueries = (name: string): boolean =>
    !!queries && columnIndex(table, name) < 0 && columnIndex(queries.table, name) >= 0;
  return {
    target,
    features: named('a feature', options.features),
    categorical: named('a category', options.categorical),
    ignore: named(
      'a column to ignore',
      options.ignore?.filter((name) => !onlyInQueries(name)),
    ),
    prediction: options.prediction === undefined ? -1 : columnIndex(table, options.prediction),
  };
}

/** Why a column can be neither a feature nor the target. */
function reasonToSetAside(table: Table, column: number, stated: Stated, split?: number): string | undefined {
  if (column === stated.target) return undefined;
  if (isOwnOutput(table, column)) return "Polate's own output";
  if (stated.ignore.has(column)) return 'ignored on request';
  if (stated.features.has(column)) return undefined;
  if (column === stated.prediction) return "your model's prediction";
  if (column === split) return 'splits known rows from queries';
  if (table.columns[column].kind === 'empty' && table.rowCount > 0) return 'empty';
  return isId(table, column) && !stated.categorical.has(column) ? 'an id' : undefined;
}

/** `rows` are in order. */
function blanksAmong({ blanks }: Column, rows: readonly number[]): number {
  return blanks.filter((row) => rows[bisectLeft(rows, row)] === row).length;
}

/** The columns that the query file lacks or leaves empty. */
function lackingFrom(queries: Source, known: Source, columns: readonly number[]): number[] {
  const { table } = queries;
  const lacking = columns.filter((column) => {
    const { name, kind } = known.table.columns[column];
    const index = columnIndex(table, name);
    if (index < 0) return true;
    // "none" is no number, but it is a level.
    return (
      table.rowCount > 0 &&
      table.columns[index].kind === 'empty' &&
      table.readAs(index, { kind }).blanks.length === table.rowCount
    );
  });
  if (lacking.length === 0 || lacking.length < columns.length) return lacking;
  const [ours, theirs] = [known.table, table].map((side) =>
    quotedNames(
      side.columns.map(({ name }) => name),
      6,
    ),
  );
  const cause = known.table.hasHeader === table.hasHeader ? '' : ' Only one of the two files has a header.';
  throw new Refusal(
    `The queries have no values in any column of ${known.name}. Its columns are ${ours}; theirs are ${theirs}.${cause}`,
    { file: queries.name },
  );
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
  const stated = statedColumns(known, queries, options);
  const marked = findSplit(table);
  // A split column is never a feature, even where a second file or blank targets give the queries.
  const split = !queries && marked?.queries.length ? marked : undefined;
  const ignored = new Map<number, string>();
  /** Sets aside the columns that there is a reason against, and gives the others. */
  const sift = (columns: Iterable<number>, reasonOf: (column: number) => string | undefined): number[] =>
    [...columns].filter((column) => {
      const reason = reasonOf(column);
      if (reason) ignored.set(column, reason);
      return !reason;
    });

  const usable = sift(table.columns.keys(), (column) =>
    reasonToSetAside(table, column, stated, marked?.column),
  );
  const blankInSplit = (column: number): boolean =>
    !!split && blanksAmong(table.columns[column], split.queries) === split.queries.length;
  const lacking = new Set(queries ? lackingFrom(queries, known, usable) : usable.filter(blankInSplit));
  const candidates = usable.filter(
    (column) => !stated.features.has(column) && table.columns[column].group === undefined,
  );
  const choice =
    options.target !== undefined
      ? { target: stated.target, targetChoices: [], sure: true }
      : queries || split
        ? targetFromQueries(table, candidates, lacking)
        : targetFromBlanks(table, candidates, previous);
  const ownQueries = queries ? [] : (split?.queries ?? table.columns[choice.target]?.blanks ?? []);

  const used = sift(usable, (index) => {
    if (index === choice.target || stated.features.has(index)) return undefined;
    if (stated.features.size > 0) return 'not among the features';
    if (lacking.has(index)) return 'the queries lack it';
    if (stated.categorical.has(index)) return undefined;
    const column = table.columns[index];
    if (isFreeText(column, ownQueries)) return FREE_TEXT;
    const blanks = column.blanks.length - blanksAmong(column, ownQueries);
    return blanks > MOST_BLANKS * (table.rowCount - ownQueries.length) ? 'mostly blank' : undefined;
  });
  refuseRepeatedNames(known, used);
  if (queries) refuseMismatch(known, queries, used);
  const features = used.filter((column) => column !== choice.target);
  return { ...choice, features, categorical: stated.categorical, ignored, ownQueries };
}
