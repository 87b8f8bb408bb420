// Differences between two files that would otherwise pass for lacking columns and unseen levels.
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../data/table.js';
import { nameKey } from './names.js';

/** What stands for a byte that could not be decoded. */
const UNDECODED = '\uFFFD';

function lengthOf({ table }: Source, array: string): number {
  const key = nameKey(array);
  return table.columns.filter(({ group, kind }) => group && kind !== 'text' && nameKey(group) === key).length;
}

/** `used` are columns of the known table. */
export function refuseMismatch(known: Source, queries: Source, used: readonly number[]): void {
  const columns = used.map((column) => known.table.columns[column]);
  for (const array of new Set(columns.flatMap(({ group, kind }) => (kind === 'number' && group) || []))) {
    const [ours, theirs] = [lengthOf(known, array), lengthOf(queries, array)];
    if (theirs === 0 || theirs === ours) continue;
    throw new Refusal(`"${array}" has length ${theirs} here, but ${ours} in ${known.name}.`, {
      file: queries.name,
    });
  }

  const [garbled, ...others] = [known, queries].filter(({ table }) => table.text.includes(UNDECODED));
  if (!garbled || others.length > 0) return;
  const sound = garbled === known ? queries : known;
  const wordsOf = ({ table }: Source): string[] =>
    table.columns.flatMap(({ name, levels }) => [name, ...levels]);
  const outline = (word: string): string => word.toLowerCase().replace(/[^ -~]+/g, UNDECODED);
  const spelled = new Set(wordsOf(sound).map(outline));
  const word = wordsOf(garbled).find((word) => word.includes(UNDECODED) && spelled.has(outline(word)));
  if (word === undefined) return;
  throw new Refusal(
    `This file is not UTF-8, so "${word}" matches nothing in ${sound.name}. Save it as UTF-8.`,
    {
      file: garbled.name,
    },
  );
}
