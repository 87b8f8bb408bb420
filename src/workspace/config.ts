// Reads and edits the text of a polate.json.
import { findNodeAtLocation, getNodeValue, stripComments, type Node } from 'jsonc-parser';
import { posix } from 'node:path';
import english from 'zod/v4/locales/en.js';
import { Refusal } from '../core/refusal.js';
import { parseJson } from '../data/json-tree.js';
import { checkLimit } from '../data/limits.js';
import { lineFinder } from '../data/read.js';
import { changeBetween } from '../data/splice.js';
import type { TextEdit } from '../data/table.js';
import { withValue } from './config-edits.js';
import { ENTRY_KEYS, configSchema, type StudyEntry } from './config-schema.js';

export type { StudyEntry };

/** The node at a path, or the nearest one above it that exists. */
function nodeNear(root: Node, path: readonly (string | number)[]): Node {
  return findNodeAtLocation(root, [...path]) ?? nodeNear(root, path.slice(0, -1));
}

/** The studies that a polate.json lists, each with its line. Throws a `Refusal` at the first fault. */
export function parseConfig(text: string, file: string): { entry: StudyEntry; line: number }[] {
  checkLimit('configBytes', text.length, { file });
  if (text.trim() === '') return [];
  const lineAt = lineFinder(text);
  const { root, problems } = parseJson(text, 0, { file });
  if (!root || problems.length > 0)
    throw new Refusal(problems[0].message, { file, line: lineAt(problems[0].span.start) });

  const config: { studies?: StudyEntry[] } = getNodeValue(root);
  // zod passes over a key named __proto__, so it checks a copy in which that is spelled otherwise.
  const copy: unknown = JSON.parse(JSON.stringify(config).replaceAll('"__proto__":', '"__proto__ ":'));
  const [issue] = configSchema.safeParse(copy, { error: english().localeError }).error?.issues ?? [];
  if (issue) {
    const unknown = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    const path = [...(issue.path as (string | number)[]), ...unknown];
    const key = path[2] ?? path[0];
    const message =
      unknown.length > 0
        ? `"${key}" is not a setting. ${path.length > 1 ? `A study has ${ENTRY_KEYS.join(', ')}.` : 'List studies under "studies".'}`
        : `${key === undefined ? '' : `"${key}" is not right. `}${issue.message}.`;
    throw new Refusal(message, { file, line: lineAt(nodeNear(root, path).offset) });
  }
  return (config.studies ?? []).map((entry, index) => ({
    entry,
    line: lineAt(nodeNear(root, ['studies', index]).offset),
  }));
}

/** A path of polate.json, with forward slashes whichever system wrote it. */
export function portable(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

/**
 * The edit that writes a study into a polate.json, which may be empty. It updates the entry at `index`, or else
 * the one for the same files, or else adds one. A key given as `undefined` is removed; all else stays as it is.
 */
export function studyEdits(text: string, file: string, study: StudyEntry, index?: number): TextEdit[] {
  const entries = parseConfig(text, file).map(({ entry }) => entry);
  const same = (a = '', b = ''): boolean => portable(a) === portable(b);
  const found =
    index ??
    entries.findIndex(({ known, queries }) => same(known, study.known) && same(queries, study.queries));
  let edited = text.trim() === '' ? '{}\n' : text;
  if (!/"studies"\s*:/.test(stripComments(edited))) edited = withValue(edited, ['studies'], [study]);
  else if (!entries[found]) edited = withValue(edited, ['studies', entries.length], study);
  else {
    for (const [key, value] of Object.entries(study)) {
      const respelled = (key === 'known' || key === 'queries') && same(entries[found][key], study[key]);
      if (!respelled) edited = withValue(edited, ['studies', found, key], value);
    }
  }
  const { start, end, growth } = changeBetween(text, edited);
  return edited === text ? [] : [{ start, end, text: edited.slice(start, end + growth) }];
}
