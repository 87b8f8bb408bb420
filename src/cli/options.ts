import { Command, InvalidArgumentError, Option } from 'commander';
import type { StudyOptions } from '../analysis/study/study.js';

export const FORMATS = ['table', 'csv', 'json'] as const;
export type Format = (typeof FORMATS)[number];

export interface OutputFlags {
  readonly format?: Format;
  readonly out?: string;
}

/** `--method` is left to each command, since some take several. */
export type StudyFlags = OutputFlags & Omit<StudyOptions, 'method'>;

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

function parsePositive(text: string): number {
  if (parseNumber(text) <= 0) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

/** Names separated by commas. Repeating the flag adds to them. */
export function parseList(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())].filter(Boolean);
}

function parseTolerance(text: string, earlier: StudyOptions['tolerance']): StudyOptions['tolerance'] {
  const entries = parseList(text).map((entry) => {
    const [, name, amount] = /^(.+)=(.+)$/.exec(entry) ?? [];
    if (!name || parseNumber(amount) < 0)
      throw new InvalidArgumentError('Give COLUMN=AMOUNT, such as temp=0.5.');
    return [name.trim(), Number(amount)] as const;
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

function parseBounds(text: string): StudyOptions['bounds'] {
  const [low, high, ...extra] = text.split(',').map((side) => (side.trim() ? parseNumber(side) : null));
  if (high === undefined || extra.length > 0 || (low ?? -Infinity) > (high ?? Infinity)) {
    throw new InvalidArgumentError('Give LOW,HIGH. Either may be left empty, as in "0,".');
  }
  return [low, high];
}

/** A command with `--format` and `--out`. */
export function outputCommand(name: string): Command {
  return new Command(name)
    .addOption(new Option('--format <format>', "default: table, or what --out's name says").choices(FORMATS))
    .option('--out <file>', 'write the result there instead of to standard output');
}

/** A command whose action receives `(known, queries, flags)`. */
export function studyCommand(name: string): Command {
  return withStudyFlags(
    outputCommand(name)
      .argument('<known>', 'the known rows; with no second file, rows with a blank target are the queries')
      .argument('[queries]', 'the rows to ask about; - is standard input'),
  );
}

export function withStudyFlags(command: Command): Command {
  return command
    .optionsGroup('Study (inferred, or read from polate.json, unless given):')
    .option('--target <column>', 'the column to predict')
    .option('--features <columns>', 'use only these columns', parseList)
    .option('--ignore <columns>', 'leave these columns out', parseList)
    .option('--categorical <columns>', 'treat these columns as categories', parseList)
    .option('--tolerance <column=amount,...>', 'noise that does not count as a dimension', parseTolerance)
    .option('--components <k>', 'keep k principal directions', parseCount)
    .option('--prediction <column>', "your own model's output, to score by regime")
    .option('--period <length>', 'the length of a known cycle (days, for dates)', parsePositive)
    .option('--bounds <low,high>', 'hard limits on the target', parseBounds)
    .addOption(new Option('--date-order <order>', 'settles 01/02/2024').choices(['day-first', 'month-first']))
    .addOption(new Option('--decimal <mark>', 'settles 1,234').choices(['point', 'comma']))
    .optionsGroup('Options:');
}

/** Adds examples to a command's help. */
export function examples(...lines: string[]): ['after', string] {
  return ['after', ['', 'Examples:', ...lines.map((line) => `  ${line}`)].join('\n')];
}
