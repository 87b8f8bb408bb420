import { CommanderError, Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { Refusal, withPlace } from '../core/refusal.js';
import { classifyCommand } from './commands/classify.js';
import { compareCommand } from './commands/compare.js';
import { hyperpolateCommand } from './commands/hyperpolate.js';
import { lspCommand } from './commands/lsp.js';
import { methodsCommand } from './commands/methods.js';
import { pathCommand } from './commands/path.js';
import { predictCommand } from './commands/predict.js';
import { reportCommand } from './commands/report.js';
import { suggestCommand } from './commands/suggest.js';
import { EXIT } from './exit.js';
import { note } from './output.js';

const program = new Command('polate')
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  polate classify runs.csv                    judge the rows whose target is blank
  polate classify train.csv test.csv          screen a test file against a training file
  polate predict co2.csv --level 0.95         predict, with an interval
  polate compare co2.csv                      see which methods fall apart past the data

Exit status: 0 success, 1 --fail-on tripped, 2 bad input or usage, 3 a fault in Polate.`,
  );

for (const command of [
  classifyCommand,
  predictCommand,
  compareCommand,
  hyperpolateCommand,
  pathCommand,
  suggestCommand,
  reportCommand,
  methodsCommand,
  lspCommand,
]) {
  program.addCommand(command.copyInheritedSettings(program));
}

// A reader such as `head` may hang up early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && EXIT.badInput;
  } else if (error instanceof Refusal) {
    note(`polate: ${withPlace(error.message, error.place)}`);
    process.exitCode = EXIT.badInput;
  } else {
    console.error(error);
    process.exitCode = EXIT.fault;
  }
});
