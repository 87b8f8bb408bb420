// The steps of Set Up Study that follow the choice of files. Each gives undefined when the user backs out.
import { window, type QuickPickItem, type QuickPickOptions } from 'vscode';
import type { Choices, ColumnChoice, StudyChange } from '../../protocol/messages.js';
import { plain } from '../../protocol/plain.js';
import { inform } from '../notices.js';

/** With this many features, as in a spectrum, most directions tend to be noise. */
const MANY_FEATURES = 20;
const COMPONENTS = [2, 3, 5, 10];

export type Item<Value> = QuickPickItem & { readonly value: Value };

/** A step sees the choices that the earlier steps leave, and asks nothing where it does not apply. */
type Step = (choices: Choices) => Promise<StudyChange | undefined>;

const NO_CHANGE: StudyChange = { options: {} };

function prompt(title: string, placeHolder: string): QuickPickOptions {
  return { title: `Set Up Study: ${title}`, placeHolder, ignoreFocusOut: true };
}

export async function pickOne<Value>(
  items: readonly Item<Value>[],
  title: string,
  hint: string,
): Promise<Value | undefined> {
  return (await window.showQuickPick(items, prompt(title, hint)))?.value;
}

async function pickMany(
  items: readonly Item<string>[],
  title: string,
  hint: string,
): Promise<string[] | undefined> {
  return (await window.showQuickPick(items, { ...prompt(title, hint), canPickMany: true }))?.map(
    ({ value }) => value,
  );
}

function itemOf({ name, description }: ColumnChoice, picked = false): Item<string> {
  return { label: plain(name), description: plain(description), value: name, picked };
}

const target: Step = async ({ columns, options }) => {
  const likeliestFirst = columns
    .toReversed()
    .sort((a, b) => Number(b.role === 'target') - Number(a.role === 'target'));
  const items: Item<string | null>[] = likeliestFirst
    .filter(({ width }) => width === 1)
    .map((column) => itemOf(column));
  items.splice(options.target === null ? 0 : items.length, 0, {
    label: 'No target',
    description: 'only check the features',
    value: null,
  });
  const picked = await pickOne(items, 'Target', 'Which column do you predict?');
  return picked === undefined ? undefined : { options: { target: picked } };
};

const modelOutput: Step = async ({ outputs, options }) => {
  if (outputs.length === 0 || options.target === null) return NO_CHANGE;
  const items: Item<StudyChange>[] = [
    ...outputs.map((prediction) => ({ label: plain(prediction), value: { options: { prediction } } })),
    { label: 'None', value: { options: {}, cleared: ['prediction'] } },
  ];
  return pickOne(items, 'Your Model', "Which column holds your own model's output, to be scored by regime?");
};

const features: Step = async ({ columns, options }) => {
  const items = columns
    .filter(({ name, role }) => role !== 'target' && name !== options.prediction)
    .map((column) => itemOf(column, column.role === 'feature'));
  const picked = await pickMany(items, 'Features', 'Which columns does the prediction rest on?');
  if (picked?.length === 0) return void inform('A study needs at least one feature.');
  return picked && { options: { features: picked }, cleared: ['ignore'] };
};

const categories: Step = async ({ columns }) => {
  const codes = columns.filter(({ role, categorical }) => role === 'feature' && categorical !== undefined);
  if (codes.length === 0) return NO_CHANGE;
  const items = codes.map((column) => itemOf(column, column.categorical));
  const categorical = await pickMany(
    items,
    'Categories',
    'Tick any column whose numbers are codes, not amounts',
  );
  return categorical && { options: { categorical } };
};

const directions: Step = async ({ columns, options }) => {
  const count = columns.reduce((sum, { role, width }) => sum + (role === 'feature' ? width : 0), 0);
  const current = options.components;
  if (count < MANY_FEATURES && current === undefined) return NO_CHANGE;
  const items = [...new Set([current, undefined, ...COMPONENTS.filter((each) => each < count)])].map(
    (components): Item<StudyChange> =>
      components === undefined
        ? {
            label: `All ${count}`,
            description: 'every variation counts',
            value: { options: {}, cleared: ['components'] },
          }
        : {
            label: `The main ${components}`,
            description: 'the rest is noise, as in a spectrum',
            value: { options: { components } },
          },
  );
  return pickOne(items, 'Directions', 'In how many principal directions should rows be compared?');
};

export async function pickOptions(
  choicesAfter: (change: StudyChange) => Promise<Choices>,
): Promise<StudyChange | undefined> {
  let change = NO_CHANGE;
  for (const step of [target, modelOutput, features, categories, directions]) {
    const picked = await step(await choicesAfter(change));
    if (!picked) return undefined;
    change = {
      options: { ...change.options, ...picked.options },
      cleared: [...(change.cleared ?? []), ...(picked.cleared ?? [])],
    };
  }
  return change;
}
