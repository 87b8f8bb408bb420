// What Set Up Study offers at each step.
import { isOwnOutput } from '../../analysis/study/names.js';
import type { Study, StudyOptions } from '../../analysis/study/study.js';
import { Refusal } from '../../core/refusal.js';
import type { Table } from '../../data/table.js';
import type { Choices, ColumnChoice, StudyChange } from '../../protocol/messages.js';
import { loadFiles } from '../../workspace/open.js';
import { couldBeCategory, sampleValues } from '../columns.js';
import { hostFor } from '../reading.js';
import type { Session } from '../session.js';
import type { Sessions } from '../sessions.js';
import { joined } from '../wording.js';
import { changed, choiceName, featureChoices } from './set-up.js';

const MODEL_OUTPUT = /pred|forecast|estimate|fitted|model|[_ y]hat$/i;

function columnChoices(table: Table, options: StudyOptions, study?: Study): ColumnChoice[] {
  const features = study && featureChoices(study);
  const reasons = new Map(study?.ignored.map(({ name, reason }) => [name, reason]));
  const target = study?.target?.name ?? options.target ?? study?.targetChoices[0];
  const choices = new Map<string, ColumnChoice>();
  table.columns.forEach((column, index) => {
    const name = choiceName(table, index);
    if (choices.has(name) || isOwnOutput(table, index)) return;
    const isStated = !!options.categorical?.includes(name);
    choices.set(name, {
      name,
      width: column.group ? table.columns.filter(({ group }) => group === name).length : 1,
      role: name === target ? 'target' : (features?.has(name) ?? true) ? 'feature' : 'ignored',
      description: joined(column.group ? 'an array' : sampleValues(table, index), reasons.get(column.name)),
      categorical: isStated || (!column.group && couldBeCategory(column)) ? isStated : undefined,
    });
  });
  return [...choices.values()];
}

function outputsIn(table: Table, { prediction, target }: StudyOptions): string[] {
  const likely = table.columns
    .filter(
      ({ name, kind }, index) => kind === 'number' && MODEL_OUTPUT.test(name) && !isOwnOutput(table, index),
    )
    .map(({ name }) => name);
  return [...new Set([...(prediction === undefined ? [] : [prediction]), ...likely])].filter(
    (name) => name !== target,
  );
}

export async function choicesFor(
  sessions: Sessions,
  session: Session,
  change: StudyChange,
): Promise<Choices> {
  const host = hostFor(session.name, sessions);
  const files = await changed(session, change, host);
  const { known, queries = known, options } = files;
  // Where the present choices make no study, the user still needs the columns in order to make others.
  const study = await loadFiles(files, host, session.previous?.study).catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
  return {
    columns: columnChoices((await host.source(known)).table, options, study),
    outputs: outputsIn((await host.source(queries)).table, options),
    options,
  };
}
