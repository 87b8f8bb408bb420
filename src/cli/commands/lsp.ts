import { Command } from 'commander';

export const lspCommand = new Command('lsp');
