import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { tempRepository } from '../support/folders.ts';
import { shell, testCheckout } from './support.ts';

const hasPostgres = spawnSync('initdb', ['--version']).status === 0;

test.skipIf(!hasPostgres && !process.env.CI)('the model and each step get a PostgreSQL of their own', async () => {
  const settings = {
    env: { PGHOST: 'localhost', PGDATABASE: 'postgres' },
    setup: 'initdb --no-sync ~/database',
    services: { postgres: { start: 'postgres -F -D ~/database -k /tmp', ready: 'pg_isready' } },
  };
  const { workspace, commit } = await testCheckout(tempRepository({ a: 'a' }), { settings });
  const createTable = (sandbox) => shell(sandbox, "psql -c 'create table orders ()'");
  const testbed = await workspace.testbed();
  expect(await createTable(workspace.sandbox)).toBe('CREATE TABLE');
  expect(await testbed.withTree(commit, createTable)).toBe('CREATE TABLE');
  expect(await testbed.withTree(commit, createTable)).toBe('CREATE TABLE');
  await expect(createTable(workspace.sandbox)).rejects.toThrow(/already exists/);
});

test('a service that cannot start is named, with its output', async () => {
  const services = { cache: { start: 'echo no port; exit 2', ready: 'false' } };
  await expect(testCheckout(tempRepository({ a: 'a' }), { settings: { services } })).rejects.toThrow(
    /exited with code 2.*services\.cache.*no port/s,
  );
});
