import type { Command } from 'vscode-languageserver';
import type { ClientCommands } from '../../protocol/messages.js';
import { plain } from '../../protocol/plain.js';
import type { Files } from '../files.js';
import type { Snapshot } from '../snapshot.js';

/** What a feature needs to mark up one version of one file. */
export interface Context {
  readonly uri: string;
  readonly snapshot: Snapshot;
  readonly files: Files;
  /** Whether the client has the `ClientCommands`. */
  readonly hasCommands: boolean;
}

/** A command for the client to run. For one that lacks it, only a label. */
export function command<Name extends keyof ClientCommands>(
  { hasCommands }: Context,
  title: string,
  name: Name,
  ...args: ClientCommands[Name]
): Command {
  const line = title.replace(/\s+/g, ' ');
  return hasCommands ? { title: plain(line), command: name, arguments: args } : { title: line, command: '' };
}
