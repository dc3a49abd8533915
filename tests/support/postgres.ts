import { randomUUID } from 'node:crypto';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import pg from 'pg';

const NOBODY = 65_534;

/** A real PostgreSQL of its own, on a unix socket in a temporary folder. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'pullwright-pg-'));
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const run = execa({ ...user, cwd: folder, env: { PGDATA: join(folder, 'data'), LC_ALL: 'C' } });
  const options = `-c listen_addresses= -c unix_socket_directories=${folder}`;
  const control = (...args) => run('pg_ctl', [...args, '--wait', '--log', 'log', '--options', options]);
  const urlOf = (name) => `postgres://postgres@/${name}?host=${folder}`;

  await run('initdb', ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-sync']);
  await control('start');
  return {
    url: urlOf('postgres'),
    folder,
    /** The address of a new, empty database. */
    async createDatabase() {
      const name = `test_${randomUUID().replaceAll('-', '')}`;
      const client = new pg.Client(urlOf('postgres'));
      await client.connect();
      await client.query(`create database ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    stop: () => control('stop', '--mode=fast'),
    start: () => control('start'),
    async close() {
      await control('stop', '--mode=immediate').catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
