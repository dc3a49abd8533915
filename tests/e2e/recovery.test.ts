// Faults that take minutes to come about. Each test moves a stored clock or count on, and the rest is real.
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import pg from 'pg';
import { expect, test } from 'vitest';
import { say } from '../fakes/model.ts';
import { shell } from '../fixtures/calculator.ts';
import { tempFolder } from '../support/folders.ts';
import { startAppWorld } from './app-rig.ts';
import { startWorld, testModel, until } from './rig.ts';
import { startServer, startWorker, testDatabase } from './server-rig.ts';

const never = () => new Promise(() => {});

function changeStore({ dataDir }, sql) {
  using database = new DatabaseSync(join(dataDir, 'pullwright.db'), { timeout: 5000 });
  database.exec(sql);
}

test('a frozen worker that wakes after its run was taken over adds nothing to it', async () => {
  const late = Promise.withResolvers();
  const [{ github, repo, model }, database] = await Promise.all([
    startWorld({ script: [() => late.promise, say('From the second worker.')] }),
    testDatabase(),
  ]);
  const options = { database, model, env: { ...github.env, GITHUB_TOKEN: github.token } };
  const frozen = await startServer(options);
  const { id } = await frozen.client.createRun({ repository: repo.fullName, task: 'Look.' });
  await until(() => model.requests.length === 1);
  process.kill(frozen.pid, 'SIGSTOP');
  late.resolve(say('From the frozen worker.'));
  const connection = new pg.Client(database.url);
  await connection.connect();
  await connection.query("update pgboss.job set heartbeat_on = now() - interval '1 minute'");
  await connection.end();

  const worker = await startWorker(options);
  await until(() => model.requests.length === 2);
  process.kill(frozen.pid, 'SIGCONT');
  await until(() => frozen.logs.some(({ msg }) => msg === 'run given back'));
  const events = await Array.fromAsync(frozen.client.events(id));
  expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
  expect(JSON.stringify(events)).not.toContain('frozen');
  expect(await frozen.client.getRun(id)).toMatchObject({ summary: 'From the second worker.', restarts: 1 });
  expect([await worker.stop(), model.requests.length]).toEqual([0, 2]);
});

test('when the last try at publishing fails, the run fails and keeps its work', async () => {
  const { github, repo, model } = await startWorld({
    files: { 'notes.md': '' },
    script: [shell('echo Hello >notes.md'), say('Written.')],
  });
  const server = await startServer({ model, env: { ...github.env, GITHUB_TOKEN: github.token } });
  github.fail('POST /pulls', { status: 408, message: 'Request Timeout', times: 2 });
  const asked = { repository: repo.fullName, task: 'Greet.', permissionMode: 'workspace-write' };
  const { id } = await server.client.createRun(asked);
  await until(() => model.requests.length === 1);
  changeStore(
    server,
    `create trigger hurry after update of status on runs when new.status = 'queued'
     begin update runs set progress = json_set(progress, '$.faults', 6); end`,
  );

  const run = await server.client.waitForRun(id);
  expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('Request Timeout') });
  expect([model.requests.length, repo.pulls.length]).toEqual([2, 0]);
  expect(await server.client.getArtifact(id, 'patch')).toContain('+Hello');
});

test('a restart does not give a run its minutes again', async () => {
  const workdir = tempFolder();
  const options = { model: await testModel([never]), env: { PULLWRIGHT_WORKDIR_ROOTS: workdir } };
  const first = await startServer(options);
  const { id } = await first.client.createRun({ workdir, task: 'Look.' });
  await until(() => options.model.requests.length === 1);
  await first.kill();
  changeStore(first, `update runs set progress = json_set(progress, '$.workedMs', 45 * 60000)`);

  const { client } = await startServer({ ...options, dataDir: first.dataDir });
  expect((await client.waitForRun(id)).error).toContain('limit of 45 minutes');
});

test('a webhook that had to be dropped can be delivered again', async () => {
  const world = await startAppWorld();
  const { app, github, server } = world;
  const issue = world.openIssue();
  github.fail('GET /app', { status: 401, message: 'Bad credentials' });
  const delivery = await app.deliver(world.commentEvent(issue, '/agent help'));
  await until(() => server.logs.some(({ msg }) => msg === 'webhook dropped'));

  await app.redeliver(delivery);
  await expect.poll(() => world.lastReply(issue), { timeout: 10_000 }).toContain('/agent fix');
});

test("a command outlasts GitHub's hourly limit, as a webhook and as a run that has not begun", async () => {
  const world = await startAppWorld({ script: [say('It subtracts.')] });
  const { app, github } = world;
  const issue = world.openIssue();
  /** A restart stands in for the half hour. */
  async function waitsWith(message) {
    await until(() => world.server.logs.some(({ msg, err }) => msg === message && /in 3\d min/.test(err.message)));
    await world.server.stop();
    github.exhaustRateLimit(0);
  }
  github.exhaustRateLimit(1_800_000);
  const delivery = await app.deliver(world.commentEvent(issue, '/agent ask why?'));
  await waitsWith('webhook retried');

  github.fail('GET /repos/acme/widgets', { status: 429, headers: { 'retry-after': '1860' } });
  await world.serve();
  await waitsWith('run given back');

  await world.serve();
  expect(await world.server.client.waitForRun(delivery.guid)).toMatchObject({ status: 'succeeded' });
  expect(world.lastReply(issue)).toContain('It subtracts.');
});
