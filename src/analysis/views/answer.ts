import type { ViewContext } from './context.js';
import * as views from './index.js';

type Answer = (context: ViewContext<unknown>, params: unknown) => unknown;

/** Answers one of the panel's questions. Rejects with a `Refusal` when the user should see why it cannot. */
export async function answerView(
  view: string,
  params: unknown,
  context: ViewContext<unknown>,
): Promise<unknown> {
  if (!Object.hasOwn(views, view)) throw new Error(`There is no view named ${view}.`);
  return (views as unknown as Record<string, Answer>)[view](context, params);
}
