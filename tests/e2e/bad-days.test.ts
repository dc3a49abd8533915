import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { extendsPrevious, imagesIn, say } from '../fakes/model.ts';
import { shell, submit } from '../fixtures/calculator.ts';
import { PIXEL } from '../fixtures/images.ts';
import { tempFolder } from '../support/folders.ts';
import { startAppWorld } from './app-rig.ts';
import { startWorld, testModel, until } from './rig.ts';
import { API_TOKEN, startServer } from './server-rig.ts';

const never = () => new Promise(() => {});
const childrenOf = ({ pid }) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);

test('a run whose process dies, a fetch that hangs and a bottomless schema each hurt no other run', async () => {
  const workdir = tempFolder();
  const answer = Promise.withResolvers();
  const { github, repo, model } = await startWorld({ script: [never, () => answer.promise, say('Again.')] });
  const env = { ...github.env, GITHUB_TOKEN: github.token, PULLWRIGHT_WORKDIR_ROOTS: workdir };
  const server = await startServer({ model, env });
  const { client } = server;
  expect(server.logs.flatMap(({ endpoint }) => endpoint ?? [])).toEqual([`${model.url}/responses`]);
  const doomed = await client.createRun({ workdir, task: 'Die.' });
  await until(() => model.requests.length === 1);
  const [doomedPid] = childrenOf(server).filter((pid) =>
    readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('subprocess.js'),
  );
  const bystander = await client.createRun({ workdir, task: 'Live.' });
  await until(() => model.requests.length === 2);
  process.kill(Number(doomedPid), 'SIGKILL');
  expect(await client.waitForRun(doomed.id)).toMatchObject({ summary: 'Again.', restarts: 1 });

  for (const [open, close] of [
    ['{"not":', '}'],
    ['{"allOf":[', ']}'],
  ]) {
    const outputSchema = `${open.repeat(20_000)}{}${close.repeat(20_000)}`;
    const body = `{"task":"Look.","workdir":${JSON.stringify(workdir)},"outputSchema":${outputSchema}}`;
    const refusal = await (await server.request('/agent/runs', { body })).json();
    expect(refusal).toMatchObject({ status: 400, errors: [{ field: 'outputSchema' }] });
  }

  const fetching = Promise.withResolvers();
  github.on('GET /info/refs', () => Promise.all([fetching.resolve(), answer.promise]));
  const hanging = await client.createRun({ repository: repo.fullName, task: 'Look.' });
  await fetching.promise;
  await client.cancelRun(hanging.id);
  // The fetch's own timeout is longer than this wait.
  await until(async () => (await client.getRun(hanging.id)).status === 'cancelled');

  answer.resolve(say('Unhurt.'));
  expect(await client.waitForRun(bystander.id)).toMatchObject({ summary: 'Unhurt.', restarts: 0 });
});

test('a large image, change and output reach the database in small pieces, past a reader that has stopped', async () => {
  const stalled = Promise.withResolvers();
  const flood = shell('yes | head -c 16000000; head -c 1500000 /dev/zero >zeros.bin');
  const world = await startAppWorld({
    script: [() => stalled.promise.then(() => flood), submit({ outcome: 'blocked' }), say('Still here.')],
  });
  const { github, repo, app, model, server } = world;
  const image = Buffer.concat([PIXEL, Buffer.alloc(2 ** 21, 'picture')]);
  const issue = world.openIssue({ body: `![](${repo.upload(image)})` });
  // The work is then published from what was stored.
  github.fail('POST /pulls', { status: 408, message: 'Request Timeout' });
  const delivery = await app.deliver(world.commentEvent(issue, '/agent fix'));
  await until(() => model.requests.length === 1);
  const reader = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void reader.destroy());
  reader.write(
    `GET /agent/runs/${delivery.guid}/events HTTP/1.1\r\nHost: server\r\nAuthorization: Bearer ${API_TOKEN}\r\n\r\n`,
  );
  stalled.resolve();

  const { run } = await world.settled(delivery);
  const events = await Array.fromAsync(server.client.events(run.id));
  expect(events.filter(({ data }) => data.text === 'Publishing again')).toHaveLength(1);
  expect(JSON.stringify(events).length).toBeLessThan(100_000);
  expect(repo.git('cat-file', '-s', `${run.branch}:zeros.bin`)).toBe('1500000');
  const dataUrl = `data:image/png;base64,${image.toString('base64')}`;
  expect((await server.client.getArtifact(run.id, 'transcript')).includes(dataUrl)).toBe(true);

  await world.command(issue, '/agent ask Is it done?');
  expect([imagesIn(model.requests[2]).includes(dataUrl), extendsPrevious(model.requests)]).toEqual([true, true]);
  await server.stop();
  using database = new DatabaseSync(join(server.dataDir, 'pullwright.db'));
  expect(database.prepare('select max(length(json)) as most from documents').get().most).toBeLessThan(1_200_000);
});

test('a full disk fails /readyz and requests by name, until there is room again', async () => {
  const [dataDir, workdir] = [tempFolder(), tempFolder()];
  const mount = 'mount -t tmpfs -o size=8m tmpfs "$PULLWRIGHT_DATA_DIR" && exec "$@"';
  const server = await startServer({
    model: await testModel(),
    dataDir,
    env: { PULLWRIGHT_WORKDIR_ROOTS: workdir },
    launcher: ['unshare', '--map-root-user', '--mount', 'sh', '-c', mount, 'sh'],
  });
  expect((await server.request('/readyz')).status).toBe(200);
  const filler = join(`/proc/${server.pid}/root`, dataDir, 'filler');
  expect(() => writeFileSync(filler, Buffer.alloc(2 ** 23))).toThrow('ENOSPC');

  const answers = [
    await server.request('/readyz'),
    await server.request('/agent/runs', { body: { workdir, task: 'Look.' } }),
  ];
  for (const answer of answers) {
    expect(await answer.json()).toMatchObject({ status: 503, detail: 'The disk of PULLWRIGHT_DATA_DIR is full.' });
  }
  rmSync(filler);
  expect((await server.request('/readyz')).status).toBe(200);
  expect((await server.client.listRuns()).runs).toEqual([]);
});
