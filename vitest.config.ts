import { readFile } from 'node:fs/promises';
import { defineConfig } from 'vitest/config';
import { viteImportKinds } from './script/import-kinds.ts';

/** Left to read the workflow parser's files itself, Vite warns of each one's source map. */
const withoutSourceMaps = {
  name: 'without-source-maps',
  load: (id: string) => (/@actions\/workflow-parser\/.*\.js$/.test(id) ? readFile(id, 'utf8') : undefined),
};

export default defineConfig({
  plugins: [viteImportKinds, withoutSourceMaps],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/bundle-setup.ts',
    // It imports JSON in a way that only a bundler accepts.
    server: { deps: { inline: ['@actions/workflow-parser'] } },
    // Most tests wait on processes, so more workers than cores pay off.
    maxWorkers: 3,
    // Hundreds of runs load the same bundle.
    env: { NODE_COMPILE_CACHE: `${import.meta.dirname}/build/compile-cache` },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
