import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { runRequestSchema } from '../../src/contract/request.ts';
import { NO_USAGE } from '../../src/contract/usage.ts';
import { openStore } from '../../src/store/store.ts';
import { tempFolder } from '../support/folders.ts';
import { startPostgres } from '../support/postgres.ts';

/** Opens a store that is closed when the test ends, unless the test has closed it. */
export async function open(database) {
  const store = await openStore({ ...database, onError() {} });
  const closing = new AsyncDisposableStack();
  closing.defer(store.close);
  const close = () => closing.disposeAsync();
  onTestFinished(close);
  return { ...store, close, database };
}

/** Defines the tests once for each database. `newDatabase` gives an empty one. */
export function onBothDatabases(define) {
  describe('SQLite', () => define(async () => ({ dataDir: tempFolder() })));
  describe('PostgreSQL', () => {
    let postgres: Awaited<ReturnType<typeof startPostgres>>;
    beforeAll(async () => {
      postgres = await startPostgres();
    });
    afterAll(() => postgres?.close());
    define(async () => ({ databaseUrl: await postgres.createDatabase() }));
  });
}

export function submission({ id = randomUUID(), threadId = id, workdir = '/project', projectId, ...fields } = {}) {
  const origin = { kind: 'folder', workdir };
  const asked = { task: 'prompt', text: 'Look.', actor: 'someone', requestedAt: new Date().toISOString() };
  return { request: runRequestSchema.parse({ id, threadId, origin, ...asked, ...fields }), projectId };
}

export const eventOf = (id, type, data) => ({ id, type, runId: 'run', at: new Date().toISOString(), data });

export const RESULT = {
  status: 'succeeded',
  summary: 'Done.',
  nextActions: [],
  usage: NO_USAGE,
  durationMs: 1,
  report: '**Done.**',
};
