import { InvalidArgumentError } from 'commander';
import { FLAGS, REGIMES, type Verdicts } from '../../analysis/verdicts/verdict.js';
import { counted } from '../../core/format.js';
import { parseList } from '../options.js';

const NAMES: readonly string[] = [...REGIMES, ...FLAGS, 'unusual'];

export function parseGate(text: string, earlier?: readonly string[]): string[] {
  const names = parseList(text.toLowerCase(), earlier);
  if (names.length === 0 || names.some((name) => !NAMES.includes(name))) {
    throw new InvalidArgumentError(`Choose from ${NAMES.join(', ')}.`);
  }
  return names;
}

/** Counts the queries that `--fail-on` names. One that could not be judged is never let through. */
export class Gate {
  private readonly caught = new Map<string, { count: number; firstRow: number }>();

  constructor(private readonly names: readonly string[] = []) {}

  check(verdicts: Verdicts): void {
    for (let query = 0; this.names.length > 0 && query < verdicts.count; query++) {
      const verdict = verdicts.at(query);
      if (!verdict) continue;
      const { row, regime, flags, unusual } = verdict;
      const marks = [regime, ...flags, unusual && 'unusual'];
      for (const name of regime
        ? this.names.filter((wanted) => marks.includes(wanted as never))
        : ['not judged']) {
        const { count = 0, firstRow = row } = this.caught.get(name) ?? {};
        this.caught.set(name, { count: count + 1, firstRow });
      }
    }
  }

  /** A line for each name that caught something. */
  failures(): string[] {
    return Array.from(
      this.caught,
      ([name, { count, firstRow }]) =>
        `Failed on ${name}: ${counted(count, 'query', 'queries')}, first at row ${firstRow}.`,
    );
  }
}
