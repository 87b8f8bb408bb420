// Stores changes to a file's study.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { CreateFile, type WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { columnIndex } from '../../analysis/study/names.js';
import type { Study, StudyOptions } from '../../analysis/study/study.js';
import type { Table } from '../../data/table.js';
import type { StudyChange } from '../../protocol/messages.js';
import { portable, studyEdits } from '../../workspace/config.js';
import { isKnownOf, type Listing } from '../../workspace/listings.js';
import { findListing, loadFiles, type Host, type StudyFiles } from '../../workspace/open.js';
import { CONFIG_NAME, configPaths } from '../../workspace/sniff.js';
import { documentEdit } from '../edits.js';
import { isOnDisk, nameOf } from '../files.js';
import { hostFor } from '../reading.js';
import type { Session } from '../session.js';
import type { Sessions } from '../sessions.js';

/** An array's elements are chosen together, by the array's name. */
export const choiceName = ({ columns }: Table, column: number): string =>
  columns[column].group ?? columns[column].name;

export function featureChoices({ known }: Study): Set<string> {
  return new Set(known.columns.map((column) => choiceName(known.source.table, column)));
}

/** Drops the names that the table lacks, so that setting up again mends a study whose columns were renamed. */
function fittedTo(table: Table, options: StudyOptions): StudyOptions {
  const has = (name: string): boolean =>
    columnIndex(table, name) >= 0 || table.columns.some(({ group }) => group === name);
  const kept = (names?: readonly string[]): string[] | undefined =>
    names?.some(has) ? names.filter(has) : undefined;
  const { target, features, ignore, categorical } = options;
  return {
    ...options,
    target: target && !has(target) ? undefined : target,
    features: kept(features),
    ignore: kept(ignore),
    categorical: kept(categorical),
  };
}

/** A file's study after a change. Its `listing` is the entry of polate.json to update, if one fits. */
export async function changed(
  { name, choices }: Session,
  change: StudyChange,
  host: Host,
): Promise<StudyFiles> {
  const listing = isOnDisk(name) && !choices ? await findListing(name, host) : undefined;
  const known =
    change.known === undefined ? (choices?.known ?? listing?.known ?? name) : nameOf(change.known);
  const { known: written, queries: pattern, ...stored } = listing?.entry ?? { known, ...choices?.options };
  const spells = ({ config }: Listing, path: string): boolean =>
    relative(join(dirname(config), portable(path)), name) === '';
  // An entry that also serves other files is updated only while this one keeps its place in it.
  const fits =
    listing &&
    (change.known === undefined ||
      spells(listing, pattern ?? written) ||
      (known !== name && isKnownOf(listing, known)));
  const cleared = Object.fromEntries((change.cleared ?? []).map((option) => [option, undefined]));
  const { table } = await host.source(known);
  return {
    known,
    queries: known === name ? undefined : name,
    options: fittedTo(table, { ...stored, ...cleared, ...change.options }),
    listing: fits ? listing : undefined,
  };
}

/** Stores chosen features as the columns to ignore where that says the same, so that new columns are still inferred. */
async function leanOptions(files: StudyFiles, host: Host): Promise<StudyOptions> {
  const { features = [] } = files.options;
  const open = { ...files.options, features: undefined, ignore: undefined };
  const inferred = await loadFiles({ ...files, options: open }, host).then(
    featureChoices,
    () => new Set<string>(),
  );
  const ignore = [...inferred].filter((name) => !features.includes(name));
  if (!features.every((name) => inferred.has(name)) || ignore.length > features.length)
    return { ...open, features };
  return ignore.length > 0 ? { ...open, ignore } : open;
}

function configEdit(
  sessions: Sessions,
  name: string,
  files: StudyFiles,
  host: Host,
): { uri: string; edit: WorkspaceEdit } {
  const { known, queries, options, listing } = files;
  const exists = (path: string): boolean => !!sessions.files.document(path) || existsSync(path);
  const config =
    listing?.config ??
    configPaths(name, host.root).find(exists) ??
    join(host.root ?? dirname(name), CONFIG_NAME);
  const spelled = (path: string): string => portable(relative(dirname(config), path));
  const keepsFiles = listing && isKnownOf(listing, known) && (queries === undefined || listing.entry.queries);
  const paths = keepsFiles ? listing.entry : { known: spelled(known), queries: queries && spelled(queries) };
  const entry = { known: paths.known, queries: paths.queries, ...options };

  const uri = sessions.files.uriOf(config);
  const text = TextDocument.create(uri, 'json', 0, exists(config) ? sessions.files.text(config) : '');
  const change = documentEdit(
    sessions.files,
    text,
    studyEdits(text.getText(), config, entry, listing?.index),
  );
  return { uri, edit: { documentChanges: exists(config) ? [change] : [CreateFile.create(uri), change] } };
}

export async function changeStudy(sessions: Sessions, session: Session, change: StudyChange): Promise<void> {
  const host = hostFor(session.name, sessions);
  let files = await changed(session, change, host);
  if (change.options.features) files = { ...files, options: await leanOptions(files, host) };
  // A set-up that cannot work is refused before it is stored.
  await loadFiles(files, host);
  if (isOnDisk(session.name) && isOnDisk(files.known)) {
    const { uri, edit } = configEdit(sessions, session.name, files, host);
    await sessions.client.applyEdit('Set Up Study', edit);
    sessions.publisher.notify('polate/save', { uri });
    session.choices = undefined;
  } else session.choices = { ...files, listing: undefined };
  session.asked = true;
  sessions.refresh(session);
}
