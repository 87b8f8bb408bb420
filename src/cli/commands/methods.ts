import { Command } from 'commander';

export const methodsCommand = new Command('methods');
