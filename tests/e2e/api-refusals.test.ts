import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { git, tempFolder } from '../support/folders.ts';
import { pullwright, testModel, until } from './rig.ts';
import { API_TOKEN, startServer } from './server-rig.ts';

const never = () => new Promise(() => {});

async function problemOf(pending) {
  const response = await pending;
  expect(response.headers.get('content-type')).toBe('application/problem+json');
  const problem = await response.json();
  expect(problem.status).toBe(response.status);
  return problem;
}

test('bad requests get a problem that names the field, and start nothing', async () => {
  const top = tempFolder({ 'root/project/file': '', 'root-too/file': '', 'repository/inner/file': '' });
  const [root, workdir, inner] = ['root', 'root/project', 'repository/inner'].map((name) => join(top, name));
  symlinkSync(join(top, 'root-too'), join(root, 'link'));
  git(join(top, 'repository'), 'init');
  const env = {
    PULLWRIGHT_WORKDIR_ROOTS: `${root}/, ${inner}`,
    PULLWRIGHT_MODELS: 'a',
    PULLWRIGHT_SANDBOX_MODE: 'offline',
  };
  const { request, client } = await startServer({ env });

  for (const [fields, status, field] of [
    [{ task: undefined }, 400, 'task'],
    [{ task: ' ' }, 400, 'task'],
    [{ permissionMode: 'root' }, 400, 'permissionMode'],
    [{ permission_mode: 'read-only' }, 400, 'permission_mode'],
    [{ allowedTools: ['shell', 'browser'] }, 400, 'allowedTools[1]'],
    [{ actor: 'a\0b' }, 400, 'actor'],
    [{ branch: '--force' }, 400, 'branch'],
    [{ branch: 'needs-git' }, 400, 'branch'],
    [{ outputSchema: { type: 'nothing' } }, 400, 'outputSchema'],
    [{ workdir: null }, 400, 'workdir'],
    [{ workdir: 'project' }, 400, 'workdir'],
    [{ workdir: join(root, 'absent') }, 400, 'workdir'],
    [{ workdir: join(workdir, 'file') }, 400, 'workdir'],
    [{ repository: 'acme/app' }, 400, 'repository'],
    [{ workdir: undefined, repository: 'acme/..' }, 400, 'repository'],
    [{ workdir: undefined, repository: 'acme/app' }, 403, 'repository'],
    [{ workdir: `${root}/../root-too` }, 403, 'workdir'],
    [{ workdir: join(root, 'link') }, 403, 'workdir'],
    [{ workdir: join(root, 'link/absent') }, 403, 'workdir'],
    [{ workdir: inner }, 403, 'workdir'],
    [{ permissionMode: 'full-access' }, 403, 'permissionMode'],
    [{ sandboxMode: 'public' }, 403, 'sandboxMode'],
    [{ model: 'b' }, 403, 'model'],
  ]) {
    const problem = await problemOf(request('/agent/runs', { body: { workdir, task: 'Look.', ...fields } }));
    expect([fields, problem.status, problem.errors[0].field]).toEqual([fields, status, field]);
  }

  const resuming = await problemOf(request('/agent/runs/any/events', { headers: { 'last-event-id': 'x' } }));
  expect(resuming.errors[0].field).toBe('Last-Event-ID');

  const huge = JSON.stringify({ workdir, task: 'x'.repeat(2 ** 21) });
  const inChunks = { method: 'POST', headers: { authorization: `Bearer ${API_TOKEN}` }, duplex: 'half' };
  for (const [status, send] of [
    [400, () => request('/agent/runs', { body: '{"task":' })],
    [400, () => request('/agent/runs', { body: '[]' })],
    [400, () => request('/agent/runs?limit=1000')],
    [400, () => request('/agent/runs/%E0%A4%A')],
    [400, () => request('/agent/runs/a%00')],
    [401, () => request('/agent/runs', { token: null })],
    [401, () => request('/agent/runs/any/events', { token: 'wrong' })],
    [404, () => request('/agent/runs/unknown')],
    [404, () => request('/agent/runs/unknown/cancel', { body: '' })],
    [404, () => request('/agent/nothing')],
    [405, () => request('/agent/runs', { method: 'DELETE' })],
    [413, () => request('/agent/runs', { body: huge })],
    [
      413,
      async () => fetch((await request('/agent/runs')).url, { ...inChunks, body: Readable.from([Buffer.from(huge)]) }),
    ],
  ]) {
    expect([String(send), (await problemOf(send())).status]).toEqual([String(send), status]);
  }
  expect(await client.listRuns()).toEqual({ runs: [] });
});

test('a repeated key makes one run; the queue, streams and requests have limits', async () => {
  const workdir = tempFolder({ 'inner/file': '' });
  const model = await testModel(never);
  const limits = { PULLWRIGHT_CONCURRENCY: '1', PULLWRIGHT_MAX_QUEUED: '1', PULLWRIGHT_MAX_STREAMS: '1' };
  const cwd = tempFolder({ '.env': '\uFEFFPULLWRIGHT_REQUESTS_PER_MINUTE=20\r\nPULLWRIGHT_METRICS_TOKEN=m\r\n' });
  const { request, client } = await startServer({ model, cwd, env: { PULLWRIGHT_WORKDIR_ROOTS: workdir, ...limits } });
  const create = (idempotencyKey, fields) =>
    client.createRun({ workdir, task: 'Look.', ...fields }, { idempotencyKey });

  const { id, threadId, permissionMode } = await create('first');
  expect(permissionMode).toBe('read-only');
  await until(() => model.requests.length === 1);
  const elsewhere = create('moved', { threadId, workdir: join(workdir, 'inner') });
  await expect(elsewhere).rejects.toMatchObject({ status: 400, problem: { errors: [{ field: 'threadId' }] } });
  await create('second');
  await expect(create('third')).rejects.toMatchObject({ status: 429 });
  expect((await create('first')).id).toBe(id);
  await expect(create('first', { task: 'Other.' })).rejects.toMatchObject({ status: 422 });
  expect((await client.listRuns()).runs).toHaveLength(2);

  const open = await request(`/agent/runs/${id}/events`);
  expect((await request(`/agent/runs/${id}/events`)).status).toBe(429);
  await open.body.cancel();
  await until(async () => (await (await request('/metrics', { token: 'm' })).text()).includes('_event_streams 0'));
  expect((await request('/metrics', { token: null })).status).toBe(401);

  const statuses = await Promise.all(Array.from({ length: 20 }, async () => (await request('/agent/runs')).status));
  expect(new Set(statuses)).toEqual(new Set([200, 429]));
  expect((await request('/readyz')).status).toBe(200);
});

test('a server that cannot work says why in one line', async () => {
  const { dataDir, url } = await startServer();
  const damaged = tempFolder({ 'pullwright.db': 'This is no database.'.repeat(100) });
  const missingSocket = `postgres://user:hidden-password@/db?host=${tempFolder()}`;
  const cases = [
    ['serve', { PULLWRIGHT_API_TOKEN: '' }, 'Set PULLWRIGHT_API_TOKEN'],
    ['serve', { PULLWRIGHT_USD_PER_DAY: '$5' }, 'PULLWRIGHT_USD_PER_DAY: must be a number'],
    ['serve', { PULLWRIGHT_DATA_DIR: dataDir }, 'Another Pullwright is using'],
    ['serve', { PULLWRIGHT_DATA_DIR: damaged }, 'restore a backup'],
    ['serve', { PORT: new URL(url).port }, 'Choose another PORT'],
    ['worker', {}, 'A worker needs DATABASE_URL'],
    ['worker', { DATABASE_URL: missingSocket }, 'that PostgreSQL is up'],
  ];
  const usual = { PULLWRIGHT_API_TOKEN: API_TOKEN, HOST: '127.0.0.1', PORT: '0', DATABASE_URL: '' };
  for (const [command, env, remedy] of cases) {
    const { exitCode, stderr } = await pullwright([command], { cwd: tempFolder(), env: { ...usual, ...env } });
    expect([exitCode, stderr.split('\n')]).toEqual([1, [expect.stringContaining(remedy)]]);
    expect(stderr).not.toContain('hidden-password');
  }
});
