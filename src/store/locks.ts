import { sql } from 'kysely';
import type { Engine } from './migrations.ts';
import type { Database } from './tables.ts';

/** Any numbers that nothing else on the database locks. */
const LOCKS = { queueLimit: 7_001, funds: 7_002 };

/** Makes counting and adding one step among all processes. SQLite has only one transaction at a time. */
export async function lockUntilCommit(transaction: Database, engine: Engine, name: keyof typeof LOCKS): Promise<void> {
  if (engine === 'postgres') await sql`select pg_advisory_xact_lock(${LOCKS[name]})`.execute(transaction);
}
