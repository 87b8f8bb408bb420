// Prints the example's verdicts, then opens it in VS Code with the built extension loaded.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import which from 'which';

const EXAMPLE = 'media/examples/regimes.csv';
const EDITORS = ['code', 'code-insiders', 'codium'];

execFileSync(process.execPath, ['dist/cli.js', 'classify', EXAMPLE], { stdio: 'inherit' });

const editor = EDITORS.find((name) => which.sync(name, { nothrow: true }));
if (editor) {
  // On Windows `code` is a batch file, which only a shell can run.
  const shell = process.platform === 'win32';
  const args = [`--extensionDevelopmentPath=${resolve()}`, resolve(EXAMPLE)];
  execFileSync(editor, shell ? args.map((arg) => `"${arg}"`) : args, { stdio: 'inherit', shell });
} else {
  const { vsix } = await import('./package.js');
  console.log(`
VS Code's "code" command is not on the PATH, so the extension was packed instead:

  ${vsix}

In VS Code, run "Extensions: Install from VSIX..." and choose that file, then run "Polate: Open Example".`);
}
