import type { CancellationToken } from 'vscode-languageserver';

export function signalOf(token: CancellationToken): AbortSignal {
  const aborter = new AbortController();
  if (token.isCancellationRequested) aborter.abort();
  token.onCancellationRequested(() => aborter.abort());
  return aborter.signal;
}

/** Passes a share on only when its whole percentage changes. */
export function byPercent(report: (percent: number) => void): (share: number) => void {
  let last: number | undefined;
  return (share) => {
    const percent = Math.floor(100 * share);
    if (percent !== last) report((last = percent));
  };
}
