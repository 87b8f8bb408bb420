import { Command } from 'commander';

export const hyperpolateCommand = new Command('hyperpolate');
