import { examples, outputCommand, type OutputFlags } from '../options.js';

export const methodsCommand = outputCommand('methods')
  .description('list the methods and their parameters')
  .argument('[name]', 'show only this method')
  .addHelpText(...examples('polate methods', 'polate methods gp'))
  .action(async (name: string | undefined, flags: OutputFlags) =>
    (await import('../fits/methods.js')).run(name, flags),
  );
