import { appendFileSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { Kysely, SqliteDialect } from 'kysely';
import type { Database } from './tables.ts';

export function openSqlite(path: string): Database {
  // It holds source code and the key of the links. SQLite gives its other files the same mode.
  appendFileSync(path, '', { mode: 0o600 });
  const file = new DatabaseSync(path, { timeout: 5000 });
  // A webhook is answered only once it is on the disk.
  file.exec('pragma journal_mode = wal; pragma synchronous = full');
  const database = {
    close: () => file.close(),
    get inTransaction() {
      return file.isTransaction;
    },
    prepare(sql: string) {
      const statement = file.prepare(sql);
      return {
        reader: statement.columns().length > 0,
        all: (values: readonly SQLInputValue[]) => statement.all(...values),
        run: (values: readonly SQLInputValue[]) => statement.run(...values),
        iterate: (values: readonly SQLInputValue[]) => statement.iterate(...values),
      };
    },
  };
  return new Kysely({ dialect: new SqliteDialect({ database }) });
}
