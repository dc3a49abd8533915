// A released migration is never edited. A later one may only add, so that old processes work on during an upgrade.
import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import { UserError } from '../contract/errors.ts';
import type { Database } from './tables.ts';

export type Engine = 'sqlite' | 'postgres';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const ofRun = (column: ColumnDefinitionBuilder) => column.notNull().references('runs.id').onDelete('cascade');

async function createTables({ schema }: Kysely<unknown>, engine: Engine): Promise<void> {
  // Kysely migrates SQLite outside a transaction, so each step must bear repeating.
  const table = (name: string) => schema.createTable(name).ifNotExists();
  const index = (on: string, ...columns: string[]) =>
    schema.createIndex(`${on}_by_${columns[0]}`).ifNotExists().on(on).columns(columns);
  const numbered = (name: string) =>
    table(name)
      .addColumn('sequence', engine === 'sqlite' ? 'integer' : 'bigserial', (column) => column.primaryKey())
      .addColumn('id', 'text', (column) => column.notNull().unique());

  const steps = [
    numbered('runs')
      .addColumn('thread_id', 'text', required)
      .addColumn('project_id', 'text')
      .addColumn('group_name', 'text', required)
      .addColumn('writes_in', 'text')
      .addColumn('turn', 'integer', required)
      .addColumn('status', 'text', required)
      .addColumn('revision', 'integer', required)
      .addColumn('created_at', 'text', required)
      .addColumn('finished_at', 'text')
      .addColumn('progress', 'text', required)
      .addColumn('submission', 'text', required),
    index('runs', 'thread_id', 'sequence'),
    index('runs', 'project_id', 'sequence'),
    index('runs', 'status', 'sequence'),
    index('runs', 'finished_at'),
    table('events')
      .addColumn('run_id', 'text', ofRun)
      .addColumn('id', 'integer', required)
      .addColumn('type', 'text', required)
      .addColumn('json', 'text', required)
      .addPrimaryKeyConstraint('events_key', ['run_id', 'id']),
    table('documents')
      .addColumn('run_id', 'text', ofRun)
      .addColumn('name', 'text', required)
      .addColumn('json', 'text', required)
      .addPrimaryKeyConstraint('documents_key', ['run_id', 'name']),
    numbered('deliveries')
      .addColumn('name', 'text', required)
      .addColumn('key', 'text', required)
      .addColumn('attempts', 'integer', required)
      .addColumn('received_at', 'text', required)
      .addColumn('payload', 'text'),
    index('deliveries', 'received_at'),
    table('spend')
      .addColumn('day', 'text', required)
      .addColumn('group_name', 'text', required)
      .addColumn('cost_usd', 'double precision', required)
      .addColumn('input_tokens', 'bigint', required)
      .addColumn('cached_tokens', 'bigint', required)
      .addColumn('output_tokens', 'bigint', required)
      .addPrimaryKeyConstraint('spend_key', ['day', 'group_name']),
    table('secrets')
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', required),
  ];
  for (const step of steps) await step.execute();
}

async function addSearch({ schema }: Kysely<unknown>, engine: Engine): Promise<void> {
  await schema
    .createTable('run_search')
    .ifNotExists()
    .addColumn('run_sequence', engine === 'sqlite' ? 'integer' : 'bigint', (column) =>
      column.primaryKey().references('runs.sequence').onDelete('cascade'),
    )
    .addColumn('verdict', 'text')
    .addColumn('words', 'text', required)
    .execute();
  await schema.createIndex('runs_by_group_name').ifNotExists().on('runs').columns(['group_name', 'sequence']).execute();
}

async function addUsage({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('outcomes')
    .ifNotExists()
    .addColumn('run_id', 'text', required)
    .addColumn('group_name', 'text', required)
    .addColumn('finished_at', 'text', required)
    .addColumn('verdict', 'text')
    .addPrimaryKeyConstraint('outcomes_key', ['finished_at', 'run_id'])
    .execute();
  await schema
    .createTable('pulls')
    .ifNotExists()
    .addColumn('group_name', 'text', required)
    .addColumn('number', 'integer', required)
    .addColumn('state', 'text', required)
    .addColumn('opened_at', 'text', required)
    .addColumn('checked_at', 'text', required)
    .addPrimaryKeyConstraint('pulls_key', ['group_name', 'number'])
    .execute();
}

export async function migrate(db: Database, engine: Engine): Promise<void> {
  const migrations: Record<string, Migration> = {
    '0001-tables': { up: (db) => createTables(db, engine) },
    '0002-search': { up: (db) => addSearch(db, engine) },
    '0003-usage': { up: addUsage },
  };
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  if (!error) return;
  const applied = await db
    .$extendTables<{ kysely_migration: { name: string } }>()
    .selectFrom('kysely_migration')
    .select('name')
    .execute()
    .catch(() => []);
  if (applied.every(({ name }) => name in migrations)) throw error;
  throw new UserError('A newer Pullwright has upgraded this database. Run that version, or restore a backup.');
}
