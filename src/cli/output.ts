import { FORMATS, type Format, type OutputFlags } from './options.js';

/** Text, whole or in pieces as they become ready. */
export type Content = string | AsyncIterable<string | Uint8Array>;

/** A result in each format; only the chosen one is worked out. */
export interface Result {
  json(): unknown;
  csv(): string;
  table(): string;
}

/** Keeps escape sequences in a user's cells from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => (control === '\n' ? control : ' '));
}

/** Says something on standard error, apart from the result. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function chosenFormat({ format, out }: OutputFlags): Format {
  return format ?? FORMATS.find((name) => out?.toLowerCase().endsWith(`.${name}`)) ?? 'table';
}

/** Writes a result as the flags ask. `inputs` are the files that `--out` must not replace. */
export async function emit(result: Result, flags: OutputFlags, inputs: readonly string[]): Promise<void> {
  const render = {
    json: () => `${JSON.stringify(result.json(), null, 2)}\n`,
    csv: () => result.csv(),
    table: () => `${printable(result.table()).trimEnd()}\n`,
  };
  await write(render[chosenFormat(flags)](), flags.out, inputs);
}

export async function write(
  content: Content,
  out: string | undefined,
  inputs: readonly string[],
): Promise<void> {
  const pieces = typeof content === 'string' ? [content] : content;
  if (out !== undefined) return (await import('../workspace/out-file.js')).writeOut(pieces, out, inputs);
  for await (const piece of pieces) {
    if (await new Promise((written) => process.stdout.write(piece, written))) return;
  }
}
