// Reads queries in batches, so that memory does not grow with their number.
import { createReadStream, statSync } from 'node:fs';
import { findStudy, withQueries } from '../analysis/study/find.js';
import type { Study, StudyOptions } from '../analysis/study/study.js';
import { checkLimit } from '../data/limits.js';
import { continueSource, formatOf, sourceFrom } from '../data/read.js';
import { newlineOf } from '../data/records.js';
import type { Source } from '../data/table.js';
import { fileRefusal, readSource } from './files.js';
import { diskHost, loadFiles, locateWithQueries, type Host } from './open.js';

export const STANDARD_INPUT = '-';
const BATCH_CHARS = 8_000_000;
/** A quote that opens this near to the end of a batch may close in the next one. */
const LONGEST_QUOTED_CELL = 100_000;

/** Cuts text, as it arrives, into tables of whole rows. JSON other than JSON Lines is one table. */
export async function* sourceBatches(
  name: string,
  pieces: AsyncIterable<string>,
  size = BATCH_CHARS,
): AsyncGenerator<Source> {
  let pending = '';
  let last: Source | undefined;
  let whole = false;
  const read = (text: string): Source => (last ? continueSource(last, text) : sourceFrom(name, text));
  for await (const piece of pieces) {
    pending += piece;
    checkLimit('bytes', pending.length, { file: name });
    if (pending.length < size || whole || !/[\r\n]/.test(piece)) continue;
    whole = !last && formatOf(pending, name) === 'json';
    if (whole) continue;
    let batch = read(pending.slice(0, pending.lastIndexOf(newlineOf(pending)) + 1));
    const { problems, text, rowSpan } = batch.table;
    const open = problems.find(
      ({ code, span }) => code === 'open-quote' && span.start > text.length - LONGEST_QUOTED_CELL,
    );
    if (open?.row === 0) continue;
    if (open?.row) batch = read(text.slice(0, rowSpan(open.row).start));
    pending = pending.slice(batch.table.text.length);
    yield (last = batch);
  }
  if (!last || pending.trim() !== '') yield read(pending);
}

async function* queryBatches(path: string): AsyncGenerator<Source> {
  if (path === STANDARD_INPUT)
    return yield* sourceBatches('standard input', process.stdin.setEncoding('utf8'));
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= BATCH_CHARS) yield readSource(path);
    else yield* sourceBatches(path, createReadStream(path, { encoding: 'utf8', highWaterMark: 1 << 20 }));
  } catch (error) {
    throw fileRefusal(error, path);
  }
}

/**
 * Like `openStudy`, a batch of queries at a time; `-` is standard input. The first batch settles the columns,
 * and all share one `known`. A query's row in its file is its row in the batch plus the table's `rowsBefore`.
 */
export async function* streamStudies(
  known: string,
  queries: string | undefined,
  options: StudyOptions = {},
  host: Host = diskHost,
): AsyncGenerator<Study> {
  const files = await locateWithQueries(known, queries, options);
  if (files.queries === undefined) return yield await loadFiles(files, host);
  const knownSource = await host.source(files.known);
  let study: Study | undefined;
  for await (const batch of queryBatches(files.queries)) {
    yield (study = study ? withQueries(study, batch) : findStudy(knownSource, batch, files.options));
  }
}
