import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const LAYERS = ['core', 'data', 'analysis', 'workspace', 'protocol', 'server', 'extension', 'cli'];
const EDITOR = '^vscode($|-language)';
const NODE = '^node:';

/** Lets `files` import only the layers in `uses`, and only types from those in `types`. */
function layer(files, { uses, types = [], except = '$^', packages = [] }) {
  const patterns = [
    ...LAYERS.filter((name) => !uses.includes(name)).map((name) => ({
      regex: `^(?!.*${except})(\\.\\./)+(src/)?${name}/`,
      allowTypeImports: types.includes(name),
    })),
    ...packages.map((regex) => ({ regex })),
  ].map((pattern) => ({ ...pattern, message: 'See "Layers" in docs/architecture.md.' }));
  return { files: [files], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', '.cache', '.vscode-test', 'src/core/simd/generated']),
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'no-eval': 'error', 'no-new-func': 'error' },
  },
  {
    files: ['webview/**', 'test/editor/**', 'test/webview/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['src/**', 'webview/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', { max: 320 }],
    },
  },
  layer('src/core/**', { uses: ['core'], packages: [EDITOR, NODE] }),
  layer('src/data/**', { uses: ['data'], except: 'core/(refusal|simd)', packages: [EDITOR, NODE] }),
  layer('src/analysis/**', { uses: ['analysis', 'core', 'data'], packages: [EDITOR] }),
  layer('src/workspace/**', { uses: ['workspace', 'analysis', 'core', 'data'], packages: [EDITOR] }),
  layer('src/protocol/**', {
    uses: ['protocol'],
    types: ['analysis', 'core', 'workspace'],
    packages: [EDITOR, NODE],
  }),
  layer('src/server/**', {
    uses: ['server', 'protocol', 'workspace', 'analysis', 'core', 'data'],
    packages: ['^vscode$'],
  }),
  layer('src/cli/**', { uses: LAYERS.filter((name) => name !== 'extension'), packages: ['^vscode$'] }),
  layer('src/extension/**', { uses: ['extension', 'protocol'], except: 'workspace/sniff' }),
  layer('webview/**', {
    uses: ['protocol'],
    except: 'core/(format|thin|geometry/regime|stats/divergence)',
    packages: [EDITOR, NODE],
  }),
);
