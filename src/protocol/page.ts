import type { Recording } from './panel.js';

/** dist/webview.js and dist/webview.css: by address in an editor, and as text in a report. */
export type PageAssets =
  | { readonly scriptUri: string; readonly styleUri: string }
  | { readonly script: string; readonly style: string; readonly recording: Recording };

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The Explorer's page. Its policy allows its own script and stylesheet, and nothing else. */
export function panelPage(title: string, assets: PageAssets): string {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  const [style, script] =
    'recording' in assets
      ? [
          `<style nonce="${nonce}">${assets.style}</style>`,
          // An escaped `<` cannot close the element, whatever the user's cells hold.
          `<script id="recording" type="application/json">${JSON.stringify(assets.recording).replaceAll('<', '\\u003c')}</script>
<script nonce="${nonce}">${assets.script}</script>`,
        ]
      : [
          `<link nonce="${nonce}" rel="stylesheet" href="${escapeHtml(assets.styleUri)}">`,
          `<script nonce="${nonce}" src="${escapeHtml(assets.scriptUri)}"></script>`,
        ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
${style}
</head>
<body>
<noscript>This page draws its charts with JavaScript.</noscript>
${script}
</body>
</html>
`;
}
