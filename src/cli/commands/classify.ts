import { parseGate } from '../classify/gate.js';
import type { ClassifyFlags } from '../classify/run.js';
import { examples, studyCommand } from '../options.js';

export const classifyCommand = studyCommand('classify')
  .description('tell, for each query, whether it is auto-, inter-, extra- or hyperpolation')
  .option('--explain', "give every query's reasons; as JSON, its certificate too")
  .option(
    '--fail-on <names>',
    'exit 1 if a query has one of these regimes or flags, or is "unusual"',
    parseGate,
  )
  .addHelpText(
    ...examples(
      'polate classify runs.csv',
      'polate classify train.csv test.csv --out screened.csv',
      'polate classify train.csv test.csv --fail-on hyperpolation,off-manifold',
      'polate classify train.csv test.csv --prediction my_model',
      'zcat shard.csv.gz | polate classify train.csv - --format csv',
    ),
  )
  .action(async (known: string, queries: string | undefined, flags: ClassifyFlags) =>
    (await import('../classify/run.js')).runClassify(known, queries, flags),
  );
