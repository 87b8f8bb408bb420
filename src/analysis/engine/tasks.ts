/** Groups of tasks, loaded on first use so that a command pays only for what it runs. */
const GROUPS = {
  verdicts: () => import('../verdicts/tasks.js'),
  fits: () => import('../fits/tasks.js'),
  surfaces: () => import('../surfaces/tasks.js'),
  paths: () => import('../paths/tasks.js'),
};

/** A task is a function from cloneable input to cloneable output, which may report on its way. */
type Task<Input, Output, Update> = (input: Input, report: (update: Update) => void) => Output;

type Groups = { [Group in keyof typeof GROUPS]: Awaited<ReturnType<(typeof GROUPS)[Group]>> };
type Tasks = {
  [Group in keyof Groups]: {
    [Name in keyof Groups[Group] & string]: [`${Group}.${Name}`, Groups[Group][Name]];
  }[keyof Groups[Group] & string];
}[keyof Groups];
type TaskNamed<Name> = Extract<Tasks, [Name, unknown]>[1];

export type TaskName = Tasks[0];
export type InputOf<Name> =
  TaskNamed<Name> extends (input: infer Input, report: never) => unknown ? Input : never;
export type OutputOf<Name> =
  TaskNamed<Name> extends (...args: never[]) => infer Output ? Awaited<Output> : never;
export type UpdateOf<Name> =
  TaskNamed<Name> extends (input: never, report: (update: infer Update) => void) => unknown ? Update : never;

export async function runTask(
  name: string,
  input: unknown,
  report: (update: unknown) => void,
): Promise<unknown> {
  const [group, task] = name.split('.') as [keyof Groups, string];
  const tasks: object = await GROUPS[group]();
  return (tasks as Record<string, Task<unknown, unknown, unknown>>)[task](input, report);
}
