// The variables that VS Code's four default themes give a webview, so far as the panel reads them.
const NAMES = [
  'foreground',
  'descriptionForeground',
  'editor-background',
  'editorHoverWidget-background',
  'focusBorder',
  'textLink-foreground',
  'errorForeground',
  'input-background',
  'dropdown-border',
  'button-background',
  'list-inactiveSelectionBackground',
  'contrastBorder',
  'contrastActiveBorder',
];

function theme(className, colours) {
  const variables = colours.split(' ').map((colour, index) => `--vscode-${NAMES[index]}: ${colour};`);
  return {
    className,
    style: `--vscode-font-size: 13px; --vscode-font-family: sans-serif; ${variables.join(' ')}`,
  };
}

export const THEMES = {
  light: theme(
    'vscode-light',
    '#3b3b3b #616161 #ffffff #f8f8f8 #005fb8 #005fb8 #f85149 #ffffff #cecece #005fb8 #e4e6f1',
  ),
  dark: theme(
    'vscode-dark',
    '#cccccc #9d9d9d #1f1f1f #202020 #0078d4 #4daafc #f85149 #313131 #3c3c3c #0078d4 #37373d',
  ),
  contrast: theme(
    'vscode-high-contrast',
    '#ffffff #ffffffb3 #000000 #0c141f #f38518 #21a6ff #f48771 #000000 #6fc3df #000000 transparent #6fc3df #f38518',
  ),
  'contrast-light': theme(
    'vscode-high-contrast vscode-high-contrast-light',
    '#292929 #292929b3 #ffffff #ffffff #006bbd #0f4a85 #b5200d #ffffff #0f4a85 #0f4a85 #0f4a851a #0f4a85 #006bbd',
  ),
};
