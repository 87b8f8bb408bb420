import { examples, parseCount, studyCommand } from '../options.js';
import type { SuggestFlags } from '../suggest.js';

export const suggestCommand = studyCommand('suggest')
  .description('pick the queries whose measurement would bring the most others into support')
  .option('--count <n>', 'how many to pick at most (default: 5)', parseCount)
  .addHelpText(...examples('polate suggest runs.csv', 'polate suggest train.csv candidates.csv --count 10'))
  .action(async (known: string, queries: string | undefined, flags: SuggestFlags) =>
    (await import('../suggest.js')).runSuggest(known, queries, flags),
  );
