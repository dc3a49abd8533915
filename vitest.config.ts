import { readFile } from 'node:fs/promises';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { viteImportKinds } from './script/import-kinds.ts';
import { SHORT_LIVED } from './tests/support/node-flags.ts';

/** Left to read the workflow parser's files itself, Vite warns of each one's source map. */
const withoutSourceMaps = {
  name: 'without-source-maps',
  load: (id: string) => (/@actions\/workflow-parser\/.*\.js$/.test(id) ? readFile(id, 'utf8') : undefined),
};

/** A fresh clone has no timings, so Vitest starts with the longest files. Some of the slowest are a few lines long. */
class SlowFirst extends BaseSequencer {
  override async sort(files: Parameters<BaseSequencer['sort']>[0]) {
    const isSlow = ({ moduleId }: { moduleId: string }) => /\/tests\/(e2e|ecosystems|proof|recipe)\//.test(moduleId);
    return (await super.sort(files)).toSorted((one, other) => Number(isSlow(other)) - Number(isSlow(one)));
  }
}

export default defineConfig({
  plugins: [viteImportKinds, withoutSourceMaps],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/bundle-setup.ts',
    // It imports JSON in a way that only a bundler accepts.
    server: { deps: { inline: ['@actions/workflow-parser'] } },
    // Most tests wait on processes, so more workers than cores pay off.
    maxWorkers: 3,
    execArgv: SHORT_LIVED,
    sequence: { sequencer: SlowFirst },
    // Hundreds of runs load the same bundle.
    env: { NODE_COMPILE_CACHE: `${import.meta.dirname}/build/compile-cache` },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
