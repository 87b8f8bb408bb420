// From tables to a study: the one place where that is worked out.
import { bisectLeft } from 'd3-array';
import { Refusal } from '../../core/refusal.js';
import { checkLimit } from '../../data/limits.js';
import type { Column, Problem, Source } from '../../data/table.js';
import { codePoints, codeQueries, defineFeatures, valuesAt } from './coding.js';
import { columnIndex, namedColumns } from './names.js';
import { findRoles, type Roles } from './roles.js';
import { problemsByRow, problemsIn, readSettled, rowsBut, type Used } from './sides.js';
import type { Feature, KnownRows, QueryRows, Study, StudyOptions } from './study.js';
import { sameFeatures } from './unchanged.js';

/** The columns that a study's known rows were read from. */
interface KnownColumns {
  readonly features: readonly Column[];
  readonly target?: Column;
}
const columnsOf = new WeakMap<KnownRows, KnownColumns>();

function refusalAt({ name, table }: Source, { message, span }: Problem): Refusal {
  return new Refusal(message, { file: name, line: table.lineAt(span.start) });
}

interface KnownSide {
  readonly features: readonly Feature[];
  readonly known: KnownRows;
  readonly problems: readonly Problem[];
}

function readKnown(
  source: Source,
  queries: Source | undefined,
  roles: Roles,
  options: StudyOptions,
  previous?: Study,
): KnownSide {
  const { table } = source;
  const read = (index: number, asText: boolean): Required<Used> => {
    const { name, kind } = table.columns[index];
    const other = queries?.table.columns[columnIndex(queries.table, name)];
    return {
      index,
      column: readSettled(
        source,
        index,
        asText ? 'text' : kind === 'empty' ? 'number' : kind,
        options,
        other,
      ),
    };
  };
  const used = roles.features.map((index) => read(index, roles.categorical.has(index)));
  const target = roles.target < 0 ? [] : [read(roles.target, roles.categorical.has(roles.target))];
  const problems = problemsIn(source, used, target);

  const reasons = problemsByRow(problems);
  for (const { column } of [...used, ...target]) {
    if (column.blanks === roles.ownQueries) continue;
    for (const row of column.blanks) if (!reasons.has(row)) reasons.set(row, `"${column.name}" is blank.`);
  }
  if (reasons.size > 0) for (const row of roles.ownQueries) reasons.delete(row);
  const leftOut = Array.from(reasons, ([row, reason]) => ({ row, reason })).sort((a, b) => a.row - b.row);
  const rows = rowsBut(table.rowCount, roles.ownQueries, [...reasons.keys()]);
  if (rows.length === 0) {
    if (problems.length > 0) throw refusalAt(source, problems[0]);
    const why =
      leftOut.length > 0
        ? `each lacks a value. In the first, ${leftOut[0].reason}`
        : table.rowCount > 0
          ? 'every row is a query.'
          : 'the table has only a header.';
    throw new Refusal(`There are no known rows: ${why}`, { file: source.name });
  }

  const columns = used.map(({ column }) => column);
  const kept =
    previous &&
    sameFeatures(columns, rows, columnsOf.get(previous.known)?.features ?? [], previous.known.rows)
      ? previous
      : undefined;
  const features = kept?.features ?? defineFeatures(columns, rows, source.name);
  const { points, rounding } = kept?.known ?? codePoints(features, columns, rows);
  const known = {
    source,
    rows,
    rounding,
    leftOut,
    points,
    targets: valuesAt(target[0]?.column, rows),
    columns: roles.features,
    targetColumn: roles.target,
  };
  columnsOf.set(known, { features: columns, target: target[0]?.column });
  return { features, known, problems };
}

/** Reads queries the way the known rows were read. `ownRows` are given when they share the known rows' table. */
function readQueries(
  source: Source,
  { features, known, problems: shared }: KnownSide,
  options: StudyOptions,
  ownRows?: readonly number[],
): { queries: QueryRows; problems: readonly Problem[] } {
  const { table } = source;
  const theirs = columnsOf.get(known) ?? { features: [] };
  const read = (like: Column | undefined, own: number): Used => {
    if (ownRows || !like) return { index: own, column: like };
    const index = columnIndex(table, like.name);
    return { index, column: index < 0 ? undefined : readSettled(source, index, like.kind, options, like) };
  };
  const used = theirs.features.map((column, feature) => read(column, known.columns[feature]));
  const target = read(theirs.target, known.targetColumn);
  const [scored] =
    options.prediction === undefined ? [] : namedColumns(source, options.prediction, 'the prediction');
  const prediction =
    scored === undefined
      ? undefined
      : readSettled(source, scored, theirs.target?.kind === 'date' ? 'date' : 'number', options);

  const rows = ownRows ? Int32Array.from(ownRows) : rowsBut(table.rowCount);
  checkLimit('cells', rows.length * known.points.dims, { file: source.name });
  const problems = ownRows ? shared : problemsIn(source, used, [target]);
  const unreadable = new Map<number, string>();
  const inFeatures = problems.filter(({ code, column }) => code === 'short-row' || column !== target.index);
  for (const [row, message] of problemsByRow(inFeatures)) {
    const query = bisectLeft(rows, row);
    if (rows[query] === row) unreadable.set(query, message);
  }
  const columns = used.map(({ column }) => column);
  const queries = {
    source,
    rows,
    unreadable,
    ...codeQueries(features, columns, rows, known.points),
    targets: valuesAt(target.column, rows),
    columns: used.map(({ index }) => index),
    targetColumn: target.index,
    predictions: prediction && valuesAt(prediction, rows),
  };
  return { queries, problems: ownRows ? [] : problems };
}

const from = (source: Source, problems: readonly Problem[]): Study['problems'] =>
  problems.map((problem) => ({ ...problem, source }));

/**
 * Works out a study, or throws a `Refusal` that says why there is none. Given the study of an earlier
 * version, it keeps that one's target, and its very `known.points` unless they changed.
 */
export function findStudy(
  known: Source,
  queries: Source | undefined,
  options: StudyOptions = {},
  previous?: Study,
): Study {
  const { columns } = known.table;
  const roles = findRoles(known, queries, options, previous);
  const ignored = [...roles.ignored]
    .sort(([a], [b]) => a - b)
    .map(([column, reason]) => ({ name: columns[column].name, reason }));
  if (roles.features.length === 0) {
    if (known.table.problems.length > 0) throw refusalAt(known, known.table.problems[0]);
    const reasons = ignored.slice(0, 6).map(({ name, reason }) => `"${name}": ${reason}`);
    if (roles.target >= 0) reasons.unshift(`"${columns[roles.target].name}": the target`);
    throw new Refusal(`No column is left to be a feature (${reasons.join('; ')}).`, { file: known.name });
  }
  // Tolerances are handed on under the features' own names, whatever the user's spelling.
  const tolerance =
    options.tolerance &&
    Object.fromEntries(
      Object.entries(options.tolerance).flatMap(([name, amount]) =>
        namedColumns(known, name, 'a tolerance').map((column) => [columns[column].name, amount]),
      ),
    );
  const side = readKnown(known, queries, roles, options, previous);
  const asked = readQueries(queries ?? known, side, options, queries ? undefined : roles.ownQueries);
  const target = columnsOf.get(side.known)?.target;
  return {
    features: side.features,
    target: target && { name: target.name, kind: target.kind === 'empty' ? 'number' : target.kind },
    targetChoices: roles.targetChoices.map((column) => columns[column].name),
    known: side.known,
    queries: asked.queries,
    options: tolerance ? { ...options, tolerance } : options,
    sure: roles.sure,
    ignored,
    problems: [...from(known, side.problems), ...from(queries ?? known, asked.problems)],
  };
}

/** The same study, asked about the rows of another table. Its `problems` are that table's alone. */
export function withQueries(study: Study, source: Source): Study {
  const { queries, problems } = readQueries(source, { ...study, problems: [] }, study.options);
  return { ...study, queries, problems: from(source, problems) };
}

/** Throws the first problem as a `Refusal`, for callers that stop at bad input. */
export function refuseProblems({ problems }: Study): void {
  const [first] = problems;
  if (!first) return;
  const more =
    problems.length > 1
      ? ` (${problems.length - 1} more ${problems.length > 2 ? 'problems follow' : 'problem follows'}.)`
      : '';
  throw refusalAt(first.source, { ...first, message: first.message + more });
}
