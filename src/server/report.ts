import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { ViewContext } from '../analysis/views/context.js';
import { recordAnswers } from '../analysis/views/record.js';
import { panelPage } from '../protocol/page.js';
import type { Tab, ViewName } from '../protocol/panel.js';

/** A tab is in a report when the question that it opens with was answered. */
const OPENS_WITH: readonly (readonly [Tab, ViewName])[] = [
  ['fits', 'slice'],
  ['map', 'queries'],
  ['surface', 'surface'],
  ['path', 'paths'],
];

/**
 * The Explorer as one HTML page that needs nothing else. `specs` are the methods to show. Throws a `Refusal`
 * when the file is not a study.
 */
export async function reportHtml(context: ViewContext<unknown>, specs?: readonly string[]): Promise<string> {
  const built = (name: string): Promise<string> => readFile(new URL(name, import.meta.url), 'utf8');
  const [script, style, answers] = await Promise.all([
    built('webview.js'),
    built('webview.css'),
    recordAnswers(context, specs),
  ]);
  const tabs = OPENS_WITH.filter(([, view]) =>
    answers.some((answer) => answer.view === view && 'result' in answer),
  ).map(([tab]) => tab);
  // A report is for sharing, so it names no folder.
  const name = basename(context.study().queries.source.name);
  return panelPage(`Polate: ${name}`, { script, style, recording: { name, tabs, answers } });
}
