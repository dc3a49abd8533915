import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { sql } from 'kysely';
import { messageOf, UserError } from '../contract/errors.ts';
import { LocalQueue } from '../queue/local.ts';
import type { Queue } from '../queue/queue.ts';
import { Attempt } from './attempt.ts';
import { Control } from './control.ts';
import { Inbox } from './inbox.ts';
import { type Engine, migrate } from './migrations.ts';
import { Runs } from './runs.ts';
import { type Cap, DAY_MS, dayOf, spendOfLast, spentUnder } from './spend.ts';
import type { Database } from './tables.ts';
import { UsageLog } from './usage.ts';
import { Watch } from './watch.ts';

const SQLITE_FILE = 'pullwright.db';

/** GitHub can send a delivery again for three days. */
const DELIVERY_DAYS = 7;
const SPEND_DAYS = 366;
/** Few enough that SQLite, which blocks the process, is soon done. */
const EXPIRED_A_STATEMENT = 20;

export interface StoreOptions {
  databaseUrl?: string;
  dataDir: string;
  /** Called when a connection breaks while nothing is waiting on it. */
  onError(error: Error): void;
}

export type Store = ReturnType<typeof storeOn>;

function storeOn(db: Database, queue: Queue, engine: Engine) {
  const runs = new Runs(db, queue, engine);
  const usage = new UsageLog(db);
  return {
    queue,
    runs,
    usage,
    control: new Control(db, runs),
    inbox: new Inbox(db, queue),
    watch: new Watch(db),
    begin: (id: string) => Attempt.begin(db, engine, id),
    spendOfLast: (days: number) => spendOfLast(db, days),
    spentToday: () => spentUnder(db, { since: dayOf(Date.now()) }),
    async firstReached<Own extends Cap>(caps: readonly Own[]): Promise<Own | undefined> {
      for (const cap of caps) if ((await spentUnder(db, cap)) >= cap.usd) return cap;
      return undefined;
    },
    ping: async () => void (await sql`select 1`.execute(db)),

    /** A random value that every process on this database shares. */
    async secret(name: string): Promise<string> {
      const insert = db.insertInto('secrets').values({ name, value: randomBytes(32).toString('base64url') });
      await insert.onConflict((conflict) => conflict.column('name').doNothing()).execute();
      return (await db.selectFrom('secrets').select('value').where('name', '=', name).executeTakeFirstOrThrow()).value;
    },

    /** Removes runs that ended longer ago than that, with all they left, and says how many. */
    async expire(retentionMs: number, now = Date.now()): Promise<number> {
      const ago = (ms: number) => new Date(now - ms).toISOString();
      const handled = db.deleteFrom('deliveries').where('payload', 'is', null);
      await handled.where('received_at', '<', ago(DELIVERY_DAYS * DAY_MS)).execute();
      await usage.forgetBefore(ago(SPEND_DAYS * DAY_MS));
      const old = db.selectFrom('runs').select('id').where('finished_at', '<', ago(retentionMs));
      for (let expired = 0; ; await new Promise(setImmediate)) {
        const batch = db.deleteFrom('runs').where('id', 'in', old.limit(EXPIRED_A_STATEMENT));
        const { length } = await batch.returning('id').execute();
        expired += length;
        if (length < EXPIRED_A_STATEMENT) return expired;
      }
    },

    async close(): Promise<void> {
      await queue.close();
      await db.destroy();
    },
  };
}

async function onSqlite(dataDir: string): Promise<Store> {
  const db = (await import('./sqlite.ts')).openSqlite(join(dataDir, SQLITE_FILE));
  await migrate(db, 'sqlite');
  const queue = new LocalQueue();
  const store = storeOn(db, queue, 'sqlite');
  for (const job of [...(await store.runs.unfinishedJobs()), ...(await store.inbox.unfinishedJobs())]) {
    await queue.add(job);
  }
  return store;
}

async function onPostgres(url: string, onError: StoreOptions['onError']): Promise<Store> {
  const db = (await import('./postgres.ts')).openPostgres(url, onError);
  try {
    await migrate(db, 'postgres');
    return storeOn(db, await (await import('../queue/postgres.ts')).openPostgresQueue(url, db, onError), 'postgres');
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** Opens the database and brings its tables up to date. On SQLite the caller must be the only process. */
export async function openStore({ databaseUrl, dataDir, onError }: StoreOptions): Promise<Store> {
  try {
    const store = await (databaseUrl ? onPostgres(databaseUrl, onError) : onSqlite(dataDir));
    await store.runs.indexMissing().catch(onError);
    return store;
  } catch (error) {
    if (error instanceof UserError) throw error;
    // Node gives a host with several addresses one error for each.
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new UserError(
      databaseUrl
        ? `The database at DATABASE_URL cannot be used: ${cause}. Check the address, and that PostgreSQL is up.`
        : `${join(dataDir, SQLITE_FILE)} cannot be used: ${cause}. Check its permissions, or restore a backup.`,
    );
  }
}
