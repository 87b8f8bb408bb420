import type { CompareFlags } from '../fits/compare.js';
import { examples, parseNumber, studyCommand } from '../options.js';

export const compareCommand = studyCommand('compare')
  .description('score methods inside and beyond the data, and show how far they diverge')
  .option(
    '--method <spec>',
    'a method to compare; repeat it for each (default: all but the slow ones)',
    (spec: string, earlier: string[] = []) => [...earlier, spec],
  )
  .option('--level <share>', 'the share of truths that intervals should hold (default: 0.9)', parseNumber)
  .option('--truth <formula>', 'the true function, to score against in place of backtests')
  .addHelpText(
    ...examples(
      'polate compare co2.csv --target ppm',
      'polate compare train.csv test.csv --method gp --method forest --method polynomial:degree=2',
      'polate compare sine.csv --target y --truth "sin(x)" --format json',
    ),
  )
  .action(async (known: string, queries: string | undefined, flags: CompareFlags) =>
    (await import('../fits/compare.js')).run(known, queries, flags),
  );
