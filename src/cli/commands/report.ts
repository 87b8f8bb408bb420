import { Command } from 'commander';
import { examples, withStudyFlags } from '../options.js';
import type { ReportFlags } from '../report.js';

export const reportCommand = withStudyFlags(
  new Command('report')
    .description('write the Explorer as one HTML page, for someone without VS Code')
    .argument('<known>', 'the known rows; with no second file, rows with a blank target are the queries')
    .argument('[queries]', 'the rows to ask about; - is standard input')
    .option('--out <file>', 'write the page there instead of to standard output')
    .option(
      '--method <spec>',
      'a method to draw; repeat it for several',
      (spec: string, earlier: string[] = []) => [...earlier, spec],
    ),
)
  .addHelpText(
    ...examples(
      'polate report runs.csv --out runs.html',
      'polate report co2.csv --method auto --method polynomial:degree=5 --out co2.html',
    ),
  )
  .action(async (known: string, queries: string | undefined, flags: ReportFlags) =>
    (await import('../report.js')).runReport(known, queries, flags),
  );
