import { defineConfig } from 'vitest/config';
import { viteImportKinds } from './script/import-kinds.ts';

export default defineConfig({
  plugins: [viteImportKinds],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/bundle-setup.ts',
    // Most tests wait on processes, so more workers than cores pay off.
    maxWorkers: 3,
    // Hundreds of runs load the same bundle.
    env: { NODE_COMPILE_CACHE: `${import.meta.dirname}/build/compile-cache` },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
