import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/package/*.test.js'], testTimeout: 900_000 } });
