// Which study of a polate.json a file belongs to. Loaded only where there is a polate.json.
import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { glob } from 'tinyglobby';
import { Refusal, type Place } from '../core/refusal.js';
import { parseConfig, portable, type StudyEntry } from './config.js';
import { isWithin } from './files.js';
import type { Host } from './open.js';

/** A study as a polate.json lists it. */
export interface Listing {
  /** The path of the polate.json, and the study's index and line in it. */
  readonly config: string;
  readonly index: number;
  readonly line: number;
  readonly entry: StudyEntry;
  /** The full path of the known file. */
  readonly known: string;
}

const placeOf = ({ config, line }: Listing): Place => ({ file: config, line });
const resolveIn = (config: string, path: string): string => resolve(dirname(config), portable(path));
const samePath = (a: string, b: string): boolean => relative(a, b) === '';

export function readListings(config: string, text: string): Listing[] {
  return parseConfig(text, config).map(({ entry, line }, index) => ({
    config,
    index,
    line,
    entry,
    known: resolveIn(config, entry.known),
  }));
}

export function isKnownOf({ known }: Listing, path: string): boolean {
  return samePath(known, path);
}

function isQueriesOf(listing: Listing, path: string): boolean {
  const { config, entry } = listing;
  if (!entry.queries) return false;
  if (samePath(resolveIn(config, entry.queries), path)) return true;
  // A glob such as *.csv is not meant to take in the known file, or polate.json itself.
  if (isKnownOf(listing, path) || basename(path) === basename(config)) return false;
  return [relative(dirname(config), path), resolve(path)].some((spelled) =>
    picomatch.isMatch(portable(spelled), portable(entry.queries ?? ''), { noextglob: true }),
  );
}

/** One that names the file comes before one whose glob matches it. */
export function listingOfQueries(listings: readonly Listing[], path: string): Listing | undefined {
  const named = listings.find(
    ({ config, entry }) => entry.queries && samePath(resolveIn(config, entry.queries), path),
  );
  return named ?? listings.find((listing) => isQueriesOf(listing, path));
}

function confine(listing: Listing, written: string, { root, trusted }: Host): void {
  if (trusted !== false || isWithin(root ?? dirname(listing.config), resolveIn(listing.config, written)))
    return;
  throw new Refusal(`"${written}" is outside this workspace, which is not trusted.`, placeOf(listing));
}

/** The listing's known file, once it is sure to exist and to be allowed. */
export function knownFileOf(listing: Listing, host: Host): string {
  confine(listing, listing.entry.known, host);
  if (existsSync(listing.known) || host.unsavedText?.(listing.known) !== undefined) return listing.known;
  throw new Refusal(
    `The known file "${listing.entry.known}" does not exist. Was it renamed or deleted?`,
    placeOf(listing),
  );
}

/** The full paths of the query files that exist. */
export async function queryFilesOf(listing: Listing, host: Host): Promise<string[]> {
  const { config, entry } = listing;
  if (!entry.queries) return [];
  const pattern = portable(entry.queries);
  confine(listing, pattern, host);
  if (existsSync(resolveIn(config, pattern))) return [resolveIn(config, pattern)];
  const found = await glob(pattern, {
    cwd: dirname(config),
    absolute: true,
    expandDirectories: false,
    followSymbolicLinks: host.trusted !== false,
    extglob: false,
    ignore: ['**/node_modules'],
  });
  const allowed = (path: string): boolean =>
    host.trusted !== false || isWithin(host.root ?? dirname(config), path);
  return found
    .map((path) => resolve(path))
    .filter((path) => allowed(path) && isQueriesOf(listing, path))
    .sort();
}
