import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { promptText, say, toolOutputs } from '../fakes/model.ts';
import { shell } from '../fixtures/calculator.ts';
import { tempFolder } from '../support/folders.ts';
import { testModel, until } from './rig.ts';
import { startServer, startWorker, testDatabase } from './server-rig.ts';

const never = () => new Promise(() => {});
const counting = (events) => events.map((_, index) => index + 1);
const hasLogged = (server, message) => server.logs.some(({ msg }) => msg === message);

test('a fleet finishes a run through a killed worker and a restart of its database', async () => {
  const workdir = tempFolder();
  const answer = Promise.withResolvers();
  const model = await testModel([shell('true'), never, () => answer.promise, never]);
  const database = await testDatabase();
  const env = { PULLWRIGHT_WORKDIR_ROOTS: workdir };
  const [server, doomed] = await Promise.all([
    startServer({ database, env: { ...env, PULLWRIGHT_CONCURRENCY: '0' } }),
    startWorker({ database, env, model }),
  ]);
  const { client } = server;
  const { id, threadId } = await client.createRun({ workdir, task: 'First.' });
  const next = await client.createRun({ threadId, task: 'Second.' });
  const streamed = Array.fromAsync(client.events(id));
  await until(async () => model.requests.length === 2 && (await client.getRun(id)).usage.turns === 1);

  await doomed.kill();
  const worker = await startWorker({ database, env, model });
  await until(() => model.requests.length === 3);
  expect(model.requests[2].input).toEqual(model.requests[0].input);

  // The run has its answer while it can store nothing.
  await database.stop();
  answer.resolve(say('Finished.'));
  const statusOf = async (path) => (await server.request(path)).status;
  expect(await Promise.all(['/healthz', '/readyz', '/agent/runs'].map(statusOf))).toEqual([200, 503, 503]);
  await until(() => model.timings[2].answeredAt);
  await database.start();

  const events = await streamed;
  expect(events.map((event) => event.id)).toEqual(counting(events));
  expect(await client.getRun(id)).toMatchObject({ summary: 'Finished.', restarts: 1, usage: { turns: 2 } });

  await until(() => model.requests.length === 4);
  expect(promptText(model.requests[3])).toMatch(/First\.[\s\S]*Second\./);
  await client.cancelRun(next.id);
  expect(await client.waitForRun(next.id)).toMatchObject({ status: 'cancelled' });
  expect(await Promise.all([server.stop(), worker.stop()])).toEqual([0, 0]);
});

test('SIGTERM lets a run finish and starts no other; past the deadline the run is handed over', async () => {
  const workdir = tempFolder();
  const answer = Promise.withResolvers();
  const model = await testModel([() => answer.promise, shell('true'), never, say('Second.')]);
  const env = { PULLWRIGHT_WORKDIR_ROOTS: workdir, PULLWRIGHT_CONCURRENCY: '1' };
  const patient = await startServer({ model, env });
  const { dataDir } = patient;
  const first = await patient.client.createRun({ workdir, task: 'One.' });
  const second = await patient.client.createRun({ workdir, task: 'Two.' });
  const streamed = Array.fromAsync(patient.client.events(first.id));
  await until(() => model.requests.length === 1);
  const exited = patient.stop();
  await until(() => hasLogged(patient, 'draining'));
  expect((await patient.request('/readyz')).status).toBe(503);
  answer.resolve(say('First.'));
  expect((await streamed).at(-1).data).toMatchObject({ status: 'succeeded' });
  expect([await exited, model.requests.length]).toEqual([0, 1]);

  const hasty = await startServer({ model, dataDir, env: { ...env, PULLWRIGHT_DRAIN_SECONDS: '0' } });
  await until(() => model.requests.length === 3);
  expect(await hasty.stop()).toBe(0);
  expect(readdirSync(join(dataDir, 'scratch'))).toEqual([]);

  const { client } = await startServer({ model, dataDir, env });
  expect(await client.waitForRun(second.id)).toMatchObject({ summary: 'Second.', restarts: 0, usage: { turns: 2 } });
  expect(toolOutputs(model.requests[3])).toEqual([]);
});

test('a run that outlives three restarts is given up, its thread goes on, and the dead leave no files', async () => {
  const workdir = tempFolder();
  const model = await testModel([never, never, never, never, say('Next.')]);
  const options = { model, dataDir: tempFolder(), env: { PULLWRIGHT_WORKDIR_ROOTS: workdir } };
  const scratch = join(options.dataDir, 'scratch');
  let server = await startServer(options);
  const { id, threadId } = await server.client.createRun({ workdir, task: 'Crash.' });
  const next = await server.client.createRun({ threadId, task: 'Go on.' });
  const temporary = readlinkSync(join(scratch, readdirSync(scratch)[0], 'tmp'));
  for (const requests of [1, 2, 3, 4]) {
    await until(() => model.requests.length === requests);
    await server.kill();
    server = await startServer(options);
  }

  const events = await Array.fromAsync(server.client.events(id));
  expect(events.map((event) => event.id)).toEqual(counting(events));
  expect(events.at(-1).data).toMatchObject({ status: 'failed', error: expect.stringContaining('died 4 times') });
  expect(await server.client.waitForRun(next.id)).toMatchObject({ summary: 'Next.' });
  await until(() => readdirSync(scratch).length === 1);
  expect(existsSync(temporary)).toBe(false);
});
