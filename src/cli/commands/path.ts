import { Option } from 'commander';
import { PATH_KINDS } from '../../core/paths/kinds.js';
import { examples, outputCommand, parseCount, withStudyFlags } from '../options.js';
import type { PathFlags } from '../path.js';

export const pathCommand = withStudyFlags(outputCommand('path'))
  .summary('check whether a path between two vectors stays on the data')
  .description(
    'Check whether a path between two rows keeps a usual norm and stays among the known rows. ' +
      'Without --from and --to, survey what lerp does between random pairs.',
  )
  .argument(
    '<file>',
    'vectors: numeric columns, an array field in JSON or JSON Lines, or GloVe or word2vec text',
  )
  .option('--from <row>', 'the first end: a row number, or a label (label:1990 if it is a number)')
  .option('--to <row>', 'the second end')
  .addOption(new Option('--kind <kind>', 'default: lerp').choices(PATH_KINDS))
  .option('--steps <n>', 'how many steps, with both ends; default: 11', parseCount)
  .option('--hull', 'run the hull test for regimes and flags, even on a table where it is slow')
  .option('--no-hull', 'skip the hull test')
  .option('--label <column>', 'the column that names the rows')
  .addHelpText(
    ...examples(
      'polate path glove.txt --from king --to queen             does lerp stay on the data?',
      'polate path latents.csv --from 1 --to 2 --kind geodesic  a route through the known rows',
      'polate path docs.jsonl --from 1 --to 2 --kind slerp --steps 50 --out path.csv',
      'polate path docs.jsonl --features embedding              is lerp safe in this space at all?',
    ),
  )
  .action(async (file: string, flags: PathFlags) => (await import('../path.js')).runPath(file, flags));
