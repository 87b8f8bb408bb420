// Finds a study's files and settings, and loads it.
import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { findStudy } from '../analysis/study/find.js';
import { quotedNames } from '../analysis/study/names.js';
import type { Study, StudyOptions } from '../analysis/study/study.js';
import { Refusal } from '../core/refusal.js';
import type { Source } from '../data/table.js';
import { isWithin, readSource, readText } from './files.js';
import type { Listing } from './listings.js';
import { configPaths } from './sniff.js';

/** Where files come from. The server supplies unsaved text and keeps what it has read. */
export interface Host {
  /** Throws a `Refusal` when the file cannot be read. */
  source(path: string): Source | Promise<Source>;
  /** The text of a file that is open in the editor. Otherwise a `polate.json` is read from disk. */
  unsavedText?(path: string): string | undefined;
  /** The workspace folder, above which no `polate.json` is looked for. */
  readonly root?: string;
  /** When false, `polate.json` may not name files outside `root`. */
  readonly trusted?: boolean;
}

export const diskHost: Host = { source: readSource };

/** A study before it is loaded. */
export interface StudyFiles {
  readonly known: string;
  /** Undefined when the queries are rows of the known file. */
  readonly queries?: string;
  readonly options: StudyOptions;
  readonly listing?: Listing;
}

/** The nearest listing that names the file as its queries, or else as its known rows. */
export async function findListing(
  path: string,
  host: Host = diskHost,
  queries?: string,
): Promise<Listing | undefined> {
  for (const config of configPaths(path, host.root)) {
    const readable =
      existsSync(config) && (host.trusted !== false || isWithin(host.root ?? dirname(resolve(path)), config));
    const text = host.unsavedText?.(config) ?? (readable ? readText(config) : undefined);
    if (text === undefined) continue;
    const { readListings, isKnownOf, listingOfQueries } = await import('./listings.js');
    const listings = readListings(config, text);
    const asKnown = listings.filter((listing) => isKnownOf(listing, path));
    const found =
      queries === undefined
        ? (asKnown.find(({ entry }) => !entry.queries) ?? listingOfQueries(listings, path))
        : listingOfQueries(asKnown, queries);
    if (found ?? asKnown[0]) return found ?? asKnown[0];
  }
  return undefined;
}

/** What a listing says of its study, under what the user says now. */
export function optionsOf(listing: Listing | undefined, options: StudyOptions = {}): StudyOptions {
  const settings = [...Object.entries(listing?.entry ?? {}), ...Object.entries(options)];
  return Object.fromEntries(
    settings.filter(([key, value]) => value !== undefined && key !== 'known' && key !== 'queries'),
  );
}

/**
 * The study that one file, or a known file and a query file, belong to. `options` override `polate.json`.
 * The known file of a listing with query files is given without them.
 */
export async function locateStudy(
  path: string,
  queries: string | undefined,
  options: StudyOptions = {},
  host: Host = diskHost,
): Promise<StudyFiles> {
  const listing = await findListing(path, host, queries);
  const merged = optionsOf(listing, options);
  if (!listing) return { known: path, queries, options: merged };
  const { isKnownOf, knownFileOf } = await import('./listings.js');
  if (isKnownOf(listing, path)) return { known: path, queries, options: merged, listing };
  return { known: knownFileOf(listing, host), queries: path, options: merged, listing };
}

/** Like `locateStudy`, but a known file given alone is joined by the query file that its listing names. */
export async function locateWithQueries(
  ...[path, queries, options, host = diskHost]: Parameters<typeof locateStudy>
): Promise<StudyFiles> {
  const files = await locateStudy(path, queries, options, host);
  const { listing } = files;
  if (files.queries !== undefined || !listing?.entry.queries) return files;
  const found = await (await import('./listings.js')).queryFilesOf(listing, host);
  if (found.length === 1) return { ...files, queries: found[0] };
  const names = quotedNames(
    found.map((file) => relative(dirname(listing.config), file)),
    5,
  );
  const cause = found.length === 0 ? 'matches no file.' : `matches ${names}. Name the one that you mean.`;
  throw new Refusal(`"${listing.entry.queries}" ${cause}`, { file: listing.config, line: listing.line });
}

export async function loadFiles(
  { known, queries, options }: StudyFiles,
  host: Host = diskHost,
  previous?: Study,
): Promise<Study> {
  return findStudy(
    await host.source(known),
    queries === undefined ? undefined : await host.source(queries),
    options,
    previous,
  );
}

/** Loads a study by its paths. `options` override what `polate.json` says of those files. */
export async function openStudy(
  known: string,
  queries: string | undefined,
  options: StudyOptions = {},
  host: Host = diskHost,
  previous?: Study,
): Promise<Study> {
  return loadFiles(await locateWithQueries(known, queries, options, host), host, previous);
}
