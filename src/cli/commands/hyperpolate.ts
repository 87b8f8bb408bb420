import { InvalidArgumentError, Option } from 'commander';
import { BASELINES, type HyperpolateOptions } from '../../analysis/surfaces/results.js';
import type { HyperpolateFlags } from '../hyperpolate.js';
import { examples, parseNumber, studyCommand } from '../options.js';

function parseDimension(text: string): HyperpolateOptions['newDimension'] {
  const [name, at, ...extra] = text.split('=').map((part) => part.trim());
  if (!name || extra.length > 0)
    throw new InvalidArgumentError('Give NAME or NAME=VALUE, such as y or y=20.');
  return at === undefined ? { name } : { name, at: parseNumber(at) };
}

export const hyperpolateCommand = studyCommand('hyperpolate')
  .description('conjecture the surface that the known rows are a slice of, and predict off the slice')
  .option(
    '--new <name[=value]>',
    'a dimension that the known rows lack, and where on it they lie',
    parseDimension,
  )
  .addOption(
    new Option('--baseline <name>', 'answer with this generic guess').choices(Object.keys(BASELINES)),
  )
  .option(
    '--level <share>',
    "the share of the candidates' weight in the interval (default: 0.9)",
    parseNumber,
  )
  .addHelpText(
    ...examples(
      'polate hyperpolate runs-at-20C.csv questions.csv',
      'polate hyperpolate curve.csv --target z --new y',
      'polate hyperpolate runs.csv --baseline nearest --out guessed.csv',
    ),
  )
  .action(async (known: string, queries: string | undefined, flags: HyperpolateFlags) =>
    (await import('../hyperpolate.js')).runHyperpolate(known, queries, flags),
  );
