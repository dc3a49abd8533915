import { expect, test } from 'vitest';
import { lacks } from '../fixtures/ecosystems.ts';
import { provenBody, SLOW, testEachEcosystem } from './ecosystems-rig.ts';

testEachEcosystem([
  ['npm', 'npm', 'node --test test/minute.test.js'],
  ['pip', 'python3', 'pytest tests/test_several.py'],
]);

test('in a pnpm workspace, the dependents of the fixed package are checked, and no others', SLOW, async () => {
  const body = await provenBody('pnpm-workspace');
  expect(body).toContain('cd packages/cache && pnpm test');
  expect(body).not.toContain('packages/unrelated');
});

test.skipIf(lacks('initdb'))('tests that need PostgreSQL get it from the services setting', SLOW, async () => {
  const settings = `
env: { PGHOST: 127.0.0.1, PGUSER: postgres }
services:
  postgres:
    start: initdb --no-sync --username postgres /tmp/database && postgres -F -D /tmp/database -k /tmp
    ready: pg_isready
`;
  expect(await provenBody('postgres-service', settings)).toMatch(/without the change.*several\.test\.js.*exit 1/);
});
