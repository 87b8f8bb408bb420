/** Where bad input is. Lines count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

/** A reason, written for the user, why a job cannot be done. Any other error is a fault of Polate's. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    message: string,
    readonly place: Place = {},
  ) {
    super(message);
  }
}

/** The message behind its place, as in `runs.csv:12: ...`. */
export function withPlace(message: string, { file, line }: Place): string {
  if (file === undefined) return line === undefined ? message : `line ${line}: ${message}`;
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}
