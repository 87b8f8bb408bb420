import type { PredictFlags } from '../fits/predict.js';
import { examples, parseNumber, studyCommand } from '../options.js';

export const predictCommand = studyCommand('predict')
  .description('predict the target of each query, with an interval')
  .option('--method <spec>', 'NAME or NAME:KEY=VALUE,...; `polate methods` lists them (default: auto)')
  .option('--level <share>', 'the share of truths that the interval should hold (default: 0.9)', parseNumber)
  .option('--truth <formula>', 'the true function, from which taylor takes exact derivatives')
  .addHelpText(
    ...examples(
      'polate predict runs.csv',
      'polate predict train.csv test.csv --level 0.95 --out predicted.csv',
      'polate predict sales.csv --method fourier:harmonics=3,trend=true --period 365.25 --bounds 0,',
    ),
  )
  .action(async (known: string, queries: string | undefined, flags: PredictFlags) =>
    (await import('../fits/predict.js')).run(known, queries, flags),
  );
