import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{js,ts}'],
    exclude: ['test/editor/**', 'test/package/**'],
    // The build is tested as Node loads it.
    server: { deps: { external: [/\/dist\//] } },
    setupFiles: ['test/setup.js'],
    // Only a guard against hangs: speed is measured by `npm run bench`.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
