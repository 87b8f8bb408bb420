// Works out what a file is: nothing of Polate's, a guess to offer, a study's queries or known rows, or broken.
import { existsSync } from 'node:fs';
import { detectStudy } from '../analysis/study/detect.js';
import type { Study } from '../analysis/study/study.js';
import { Refusal } from '../core/refusal.js';
import type { Source } from '../data/table.js';
import type { Settings } from '../protocol/settings.js';
import { loadFiles, locateStudy, type Host, type StudyFiles } from '../workspace/open.js';
import { configPaths, couldBeStudy, couldList } from '../workspace/sniff.js';
import type { Client } from './client.js';
import { isOnDisk, type Files } from './files.js';
import type { Session } from './session.js';

export interface Found {
  readonly shows: 'offer' | 'queries' | 'known';
  readonly source: Source;
  readonly study: Study;
  /** The polate.json that lists it. */
  readonly config?: string;
  /** The files that are checked against a known file. The study has the first. */
  readonly queryFiles: readonly string[];
}

export type Reading =
  | Found
  | { readonly shows: 'nothing'; readonly source?: undefined }
  | { readonly shows: 'failure'; readonly source?: Source; readonly error: Error };

export interface Surroundings {
  readonly files: Files;
  readonly client: Client;
}

const NOTHING = { shows: 'nothing' } as const;

/** Reads through the editor's buffers, and tells `onUse` of every file that is looked at. */
export function hostFor(name: string, { files, client }: Surroundings, onUse?: (path: string) => void): Host {
  return {
    root: client.rootOf(name),
    trusted: client.trusted,
    source(path) {
      onUse?.(path);
      return files.source(path);
    },
    unsavedText(path) {
      onUse?.(path);
      return files.document(path)?.getText();
    },
  };
}

async function filesOf({ name, choices }: Session, host: Host): Promise<StudyFiles> {
  return choices ?? (isOnDisk(name) ? locateStudy(name, undefined, {}, host) : { known: name, options: {} });
}

function mayBeListed(name: string, host: Host, files: Files): boolean {
  const texts = (isOnDisk(name) ? configPaths(name, host.root) : []).map(
    (path) => host.unsavedText?.(path) ?? (existsSync(path) ? files.text(path) : ''),
  );
  return texts.some((text) => couldList(text, name));
}

async function find(session: Session, host: Host, isLikely: () => boolean): Promise<Reading> {
  const { name, asked, previous } = session;
  const located = await filesOf(session, host);
  const { listing } = located;
  if (listing || asked) {
    const isKnownFile = listing?.entry.queries && located.queries === undefined;
    const queryFiles = isKnownFile
      ? await (await import('../workspace/listings.js')).queryFilesOf(listing, host)
      : [];
    const study = await loadFiles(
      { ...located, queries: located.queries ?? queryFiles[0] },
      host,
      previous?.study,
    );
    const shows = queryFiles.length > 0 ? 'known' : 'queries';
    return { shows, source: await host.source(name), study, config: listing?.config, queryFiles };
  }
  const held = previous?.config ? undefined : previous?.study;
  if (!held && !isLikely()) return NOTHING;
  let source: Source;
  try {
    source = await host.source(name);
  } catch (error) {
    if (held || !(error instanceof Refusal)) throw error;
    return NOTHING;
  }
  const study = detectStudy(source, {}, held);
  if (!study) return NOTHING;
  return { shows: held || study.sure ? 'queries' : 'offer', source, study, queryFiles: [] };
}

function readableSource(files: Files, name: string): Source | undefined {
  try {
    return files.source(name);
  } catch {
    return undefined;
  }
}

/** Also gives the files that the answer rests on, which are watched from now on. */
export async function readStudy(
  session: Session,
  { annotate }: Settings,
  surroundings: Surroundings,
): Promise<{ reading: Reading; dependencies: ReadonlySet<string> }> {
  const { name, asked, previous } = session;
  const { files } = surroundings;
  const dependencies = new Set([name]);
  const host = hostFor(name, surroundings, (path) => {
    dependencies.add(path);
    files.watch(path);
  });
  const isLikely = (): boolean => couldBeStudy(name, files.text(name));
  try {
    const isCandidate = asked || (annotate && (previous || mayBeListed(name, host, files) || isLikely()));
    return { reading: isCandidate ? await find(session, host, isLikely) : NOTHING, dependencies };
  } catch (error) {
    return {
      reading: { shows: 'failure', error: error as Error, source: readableSource(files, name) },
      dependencies,
    };
  }
}
