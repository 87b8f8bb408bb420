import { Command, Option } from 'commander';
import { examples } from '../options.js';

export const lspCommand = new Command('lsp')
  .description('run the language server, for editors other than VS Code')
  .requiredOption('--stdio', 'talk over standard input and output')
  // Some clients add this, and the server's library reads it.
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .addHelpText(...examples('polate lsp --stdio'))
  .action(async () => void (await import('../../server/main.js')));
