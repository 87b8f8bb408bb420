import { Command } from 'commander';

export const pathCommand = new Command('path');
