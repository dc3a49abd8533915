import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from './tables.ts';

const POLL_MS = 100;

interface Watcher {
  id: string;
  revision: number;
  wake(): void;
}

/** Notices changes that any process makes, with one query however many are waiting, and none while nobody is. */
export class Watch {
  readonly #db: Database;
  readonly #watchers = new Set<Watcher>();
  #polling = false;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Resolves once the run has left that revision, or the signal has aborted. */
  changed({ id, revision }: { id: string; revision: number }, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const wake = () => {
        this.#watchers.delete(watcher);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      const watcher = { id, revision, wake };
      signal.addEventListener('abort', wake);
      this.#watchers.add(watcher);
      if (!this.#polling) void this.#poll();
    });
  }

  async #poll(): Promise<void> {
    this.#polling = true;
    for (await sleep(POLL_MS); this.#watchers.size > 0; await sleep(POLL_MS)) {
      const watchers = [...this.#watchers];
      const ids = [...new Set(watchers.map(({ id }) => id))];
      const query = this.#db.selectFrom('runs').select(['id', 'revision']).where('id', 'in', ids);
      // While the database is away nothing changes.
      const rows = await query.execute().catch(() => undefined);
      const revisions = rows && new Map(rows.map(({ id, revision }) => [id, revision]));
      for (const { id, revision, wake } of watchers) if (revisions && revisions.get(id) !== revision) wake();
    }
    this.#polling = false;
  }
}
