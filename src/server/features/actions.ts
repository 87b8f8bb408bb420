import { CodeActionKind, type CodeAction, type Range } from 'vscode-languageserver';
import { Ambiguity } from '../../analysis/study/sides.js';
import type { StudyOptions } from '../../analysis/study/study.js';
import { cellEdits } from '../../data/edits.js';
import { CHANGE_STUDY, type StudyChange } from '../../protocol/messages.js';
import { plain } from '../../protocol/plain.js';
import { couldBeCategory } from '../columns.js';
import { documentEdit } from '../edits.js';
import { indexOfRow } from '../queries.js';
import { command, type Context } from './context.js';

const MAX_BLAMED = 2;
const kind = CodeActionKind.QuickFix;

function changeAction({ uri }: Context, label: string, options: StudyOptions): CodeAction {
  const title = plain(label);
  return {
    title,
    kind,
    command: { title, command: CHANGE_STUDY, arguments: [uri, { options } satisfies StudyChange] },
  };
}

function columnActions(context: Context, feature: number, holdsText: boolean): CodeAction[] {
  const { features, known, options, target } = context.snapshot.study;
  const { name, kind } = features[feature];
  const adding = (setting: 'categorical' | 'ignore'): StudyOptions => ({
    // Once a column is gone, another might be taken for the target.
    ...(target && { target: target.name }),
    [setting]: [...(options[setting] ?? []), name],
  });
  const isCodes =
    kind !== 'category' && (holdsText || couldBeCategory(known.source.table.columns[known.columns[feature]]));
  return [
    ...(isCodes ? [changeAction(context, `Treat "${name}" as a category`, adding('categorical'))] : []),
    ...(features.length > 1 ? [changeAction(context, `Ignore the column "${name}"`, adding('ignore'))] : []),
  ];
}

async function queryActions(context: Context, query: number): Promise<CodeAction[]> {
  const { uri, snapshot, files, hasCommands } = context;
  await snapshot.settle([query]);
  const verdict = snapshot.verdicts?.at(query);
  if (!verdict?.regime || !(verdict.distance || verdict.unusual)) return [];
  const { moves, blamed } = await snapshot.explain(query);
  const { queries, options } = snapshot.study;
  const found: CodeAction[] = [];
  const changes = moves.map(({ feature, value }) => ({ column: queries.columns[feature], value }));
  if (changes.length > 0 && changes.every(({ column }) => column >= 0)) {
    const edits = cellEdits(queries.source.table, queries.rows[query], changes, options.dateOrder);
    const edit = { documentChanges: [documentEdit(files, files.textOf(queries.source), edits)] };
    found.push({ title: 'Move to the nearest supported point', kind, edit });
  }
  if (hasCommands && verdict.regime === 'hyperpolation') {
    const title = 'Hyperpolate: look for the surface behind this slice';
    found.push({
      title,
      kind,
      command: command(context, title, 'polate.hyperpolate', uri, { queryRow: verdict.row }),
    });
  }
  return found.concat(
    blamed.slice(0, MAX_BLAMED).flatMap((feature) => columnActions(context, feature, false)),
  );
}

export async function actions(context: Context, { start }: Range): Promise<CodeAction[]> {
  const { snapshot, files } = context;
  const { failure, reading } = snapshot;
  if (failure instanceof Ambiguity) {
    return failure.choices.map((choice) => {
      const title = choice.dateOrder
        ? `Read dates ${choice.dateOrder}`
        : `Read the ${choice.decimal} as the decimal mark`;
      return changeAction(context, title, choice);
    });
  }
  if (failure || (reading.shows !== 'queries' && reading.shows !== 'known')) return [];
  const { study, source } = reading;
  const row = source.table.rowAt(files.textOf(source).offsetAt(start));
  const { columns } = reading.shows === 'known' ? study.known : study.queries;
  const ofProblems = study.problems
    .filter(
      (problem) => problem.source === source && problem.row === row && problem.code.startsWith('not-a-'),
    )
    .map(({ column = -1 }) => columns.indexOf(column))
    .flatMap((feature) => (feature < 0 ? [] : columnActions(context, feature, true)));
  const query = reading.shows === 'queries' ? indexOfRow(study.queries, row) : undefined;
  return query === undefined ? ofProblems : [...ofProblems, ...(await queryActions(context, query))];
}
