import { onTestFinished } from 'vitest';
import { MODEL_KEY } from '../fakes/model.ts';
import { DIST } from '../support/dist.ts';
import { tempFolder } from '../support/folders.ts';
import { startPostgres } from '../support/postgres.ts';
import { startProcess } from '../support/server-process.ts';

export { API_TOKEN } from '../support/server-process.ts';

async function start(command, { model, env, dataDir = tempFolder(), database, ...options } = {}) {
  const server = await startProcess(DIST, command, {
    // Not the project's own folder, whose .env may hold a developer's real App.
    cwd: tempFolder(),
    ...options,
    env: {
      PULLWRIGHT_DATA_DIR: dataDir,
      // A killed server cannot tidy up.
      TMPDIR: tempFolder(),
      DATABASE_URL: database?.url,
      ...(model && { OPENAI_API_KEY: MODEL_KEY, OPENAI_BASE_URL: model.url }),
      ...env,
    },
  });
  onTestFinished(() => server.kill());
  return { ...server, dataDir };
}

/**
 * The bundle's `serve` on a free port, killed when the test ends. Options: `model`, `env`, `cwd`, `dataDir`, and
 * `database` for PostgreSQL. It rejects with the output if the process ends first. See `startProcess` for the result.
 */
export const startServer = (options) => start('serve', options);

export const startWorker = (options) => start('worker', options);

/** A throwaway PostgreSQL, removed when the test ends. */
export async function testDatabase() {
  const database = await startPostgres();
  onTestFinished(() => database.close());
  return database;
}
