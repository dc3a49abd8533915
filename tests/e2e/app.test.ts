import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, lastToolOutput, promptText, say } from '../fakes/model.ts';
import { applyPatch, fixEdit, shell, submit, testEdit } from '../fixtures/calculator.ts';
import { editFile } from '../fixtures/patches.ts';
import { tempFolder } from '../support/folders.ts';
import { PUBLIC_URL, startAppWorld } from './app-rig.ts';
import { until } from './rig.ts';

const runsOf = async ({ server }) => (await (await server.request('/agent/runs')).json()).runs;

test('a webhook, sent twice, opens one pull request, with a token that expires on the way', async () => {
  const world = await startAppWorld({ env: { LOG_LEVEL: 'trace' } });
  const { app, repo, github, model, server } = world;
  const issue = world.openIssue();
  const answered = Promise.withResolvers();
  model.push(
    () => answered.promise.then(() => applyPatch(fixEdit, testEdit)),
    () => {
      app.expireTokens();
      return submit();
    },
  );
  const delivery = await app.deliver(world.commentEvent(issue, '/agent fix'));
  const again = await app.redeliver(delivery);
  // The model has not been let speak, so neither answer waited for the run.
  expect([delivery.status, again.status]).toEqual([200, 200]);
  answered.resolve();
  expect((await world.settled(delivery)).outputs).toEqual({
    status: 'succeeded',
    outcome: 'changed',
    verdict: 'proven',
  });
  await app.redeliver(delivery);

  expect(await runsOf(world)).toHaveLength(1);
  expect(repo.pulls).toMatchObject([{ author: 'pullwright[bot]', draft: false }]);
  expect(repo.comments(issue.number, world.bot)).toHaveLength(1);
  expect(github.requestsTo('POST /access_tokens').map(({ body }) => body.repositories)).toEqual([
    ['widgets'],
    ['widgets'],
  ]);

  const [, link, token] = /\[Details\]\(([^#]+#token=([^)]+))\)/.exec(world.lastReply(issue));
  expect(link).toBe(`${PUBLIC_URL}/runs/${delivery.guid}#token=${token}`);
  expect((await server.request(`/agent/runs/${delivery.guid}`, { token })).status).toBe(200);
  expect((await server.request(`/agent/runs/${delivery.guid}/cancel`, { token, body: {} })).status).toBe(403);
  expect((await server.request('/agent/runs/another', { token })).status).toBe(401);
  expect(repo.checkRuns).toMatchObject([
    { name: 'Pullwright fix', headSha: repo.pulls[0].headSha, conclusion: 'success', detailsUrl: link, buttons: [] },
  ]);
  const secrets = [
    app.webhookSecret,
    app.privateKey.split('\n')[1],
    ...github.requests.flatMap(({ token }) => token ?? []),
  ];
  expect(secrets.filter((secret) => server.output().includes(secret))).toEqual([]);
});

test('an unproven change is a red check with annotations, and "Fix this" mends it', async () => {
  const skip = editFile('test/double.test.js', "test('doubles', () => {", "test.skip('doubles', () => {");
  const unskip = editFile('test/double.test.js', "test.skip('doubles', () => {", "test('doubles', () => {");
  const world = await startAppWorld({
    script: [applyPatch(fixEdit, testEdit, skip), submit(), say('I cannot do better.')],
  });
  const { repo, model } = world;
  await world.command(world.openIssue(), '/agent fix');
  const [red] = repo.checkRuns;
  expect(red).toMatchObject({
    conclusion: 'failure',
    annotations: expect.arrayContaining([expect.objectContaining({ path: 'test/double.test.js', start_line: 5 })]),
    buttons: [{ label: 'Fix this', identifier: 'fix' }],
  });

  const refused = await world.deliver(repo.events.checkRun(red, { button: 'fix', sender: 'reader' }));
  expect(refused.outputs.status).toBe('skipped');
  model.push(applyPatch(unskip), submit({ title: 'Run the test again' }));
  const { outputs } = await world.deliver(repo.events.checkRun(red, { button: 'fix' }));
  expect(outputs.status).toBe('succeeded');
  expect(promptText(model.requests.at(-1))).toContain('Mend what the check "Pullwright fix" found');
  expect(repo.file('test/double.test.js', repo.pulls[0].head)).not.toContain('skip');
  expect(repo.checkRuns.at(-1)).toMatchObject({ headSha: repo.pulls[0].headSha, conclusion: 'success' });
  expect(repo.checkRuns.filter(({ status }) => status !== 'completed')).toEqual([]);
});

test('a pull request is reviewed under review.auto, and verified only when a writer asks, from the same mirror', async () => {
  const finding = { path: 'calc.js', line: 1, severity: 'high', title: 'Multiplies', body: 'It should add.' };
  const world = await startAppWorld({
    settings: 'review: { auto: all }\n',
    script: [
      call('add_finding', finding),
      submit({ outcome: 'answered' }),
      say(JSON.stringify({ 1: { evidence: 'I ran it.', stands: true } })),
    ],
  });
  const { repo, server } = world;
  const pull = repo.openPull({ files: { 'calc.js': 'exports.add = (a, b) => a * b;\n' } });
  await world.deliver(repo.events.pullRequest(pull));
  expect(repo.checkRuns).toMatchObject([
    {
      name: 'Pullwright review',
      conclusion: 'neutral',
      annotations: [{ path: 'calc.js', start_line: 1, annotation_level: 'failure', title: 'Multiplies' }],
      buttons: [{ identifier: 'fix' }],
    },
  ]);

  const objects = () =>
    globSync('**/mirrors/*/objects/{??,pack}/*', { cwd: server.dataDir }).map((path) => [
      path,
      statSync(join(server.dataDir, path)).ino,
    ]);
  const fetched = objects();
  expect((await world.command(pull, '/agent verify')).outputs.verdict).toBe('unproven');
  expect(repo.checkRuns.slice(1)).toMatchObject([{ name: 'Pullwright verify', conclusion: 'failure' }]);
  expect(fetched).not.toEqual([]);
  expect(objects()).toEqual(expect.arrayContaining(fetched));
  expect(globSync('**/mirrors/*.git', { cwd: server.dataDir })).toHaveLength(1);
});

test('a writer approves, denies and stops through comments, and no run sees the key or the data', async () => {
  const world = await startAppWorld({ settings: 'approvalPolicy: always\n', serve: false });
  const { app, model } = world;
  // A toolchain on PATH is mounted in every sandbox, so this is the worst place to keep them.
  const tools = tempFolder({ 'bin/tool': '', 'lib/notes': 'in plain sight\n', 'lib/app.pem': app.privateKey });
  await world.serve({
    PATH: `${tools}/bin:${process.env.PATH}`,
    PRIVATE_KEY: '',
    PRIVATE_KEY_PATH: `${tools}/lib/app.pem`,
    PULLWRIGHT_DATA_DIR: `${tools}/lib/data`,
  });
  const issue = world.openIssue();
  const probe = `cd ${tools}/lib; cat notes; (cat app.pem; ls -A data; env | grep -e PRIVATE_KEY -e WEBHOOK_) 2>/dev/null | wc -c`;
  model.push(shell(probe), shell('echo second'), shell('echo third'));
  const delivery = await app.deliver(world.commentEvent(issue, '/agent ask What can you see?'));
  const asked = (text) =>
    until(() => /Waiting for approval/.test(world.lastReply(issue)) && world.lastReply(issue).includes(text));

  await asked('```\ncd ');
  await world.command(issue, '/agent approve');
  await asked('```\necho second');
  expect(lastToolOutput(model.requests.at(-1))).toBe('Exit 0\nin plain sight\n0');
  await world.command(issue, '/agent deny');
  await asked('```\necho third');
  expect(lastToolOutput(model.requests.at(-1))).not.toMatch(/^Exit 0/);
  await world.command(issue, '/agent stop');
  const { run } = await world.settled(delivery);
  expect(run).toMatchObject({
    status: 'cancelled',
    audit: [{ action: 'approved' }, { action: 'denied' }, { action: 'cancelled' }],
  });
});

test('a run is stopped while its check run hangs', async () => {
  const world = await startAppWorld();
  const { github, repo, app, server } = world;
  const pull = repo.openPull({ files: { 'notes.txt': '' } });
  const [hanging, released] = [Promise.withResolvers(), Promise.withResolvers()];
  github.on('POST /check-runs', () => Promise.all([hanging.resolve(), released.promise]));
  const delivery = await app.deliver(world.commentEvent(pull, '/agent ask Why?'));
  await hanging.promise;
  await server.client.cancelRun(delivery.guid);
  // The request's own timeout is as long as this wait.
  await until(() => /Cancelled|Stopped/i.test(world.lastReply(pull)));
  expect((await world.settled(delivery)).run.status).toBe('cancelled');
  released.resolve();
});

test('what was missed while down is fetched; forged, oversized and unlisted webhooks start nothing', async () => {
  const world = await startAppWorld({
    script: () => say('It subtracts.'),
    private: false,
    env: { PULLWRIGHT_INSTALLATIONS: 'acme' },
  });
  const { app, github } = world;
  const issue = world.openIssue();
  await world.server.stop();
  const missed = await app.deliver(world.commentEvent(issue, '/agent ask Why?'));
  expect(missed.status).toBe(0);
  await world.serve();
  expect((await world.settled(missed)).outputs.status).toBe('succeeded');
  expect(world.lastReply(issue)).toContain('It subtracts.');
  expect(world.lastReply(issue)).not.toContain(PUBLIC_URL);

  const ask = () => world.commentEvent(issue, '/agent ask Again?');
  const stranger = github.createRepository({ owner: 'stranger', files: { 'a.js': '' } });
  const statuses = [
    await app.deliver(ask(), { secret: 'development' }),
    await app.deliver(world.commentEvent(issue, `/agent ask ${'x'.repeat(5 * 2 ** 20)}`)),
    await app.deliver(stranger.events.issueComment(stranger.comment(stranger.openIssue().number, '/agent ask Me?'))),
  ].map(({ status }) => status);
  expect(statuses).toEqual([400, 413, 200]);
  // GitHub's log would not hold the first two.
  app.deliveries.length = 0;

  await world.server.stop();
  await expect(world.serve({ WEBHOOK_SECRET: '' })).rejects.toThrow(/ended with 1: .*Set WEBHOOK_SECRET/);
  await world.serve({ PULLWRIGHT_PUBLIC_RUN_LINKS: 'true', PULLWRIGHT_LINK_HOURS: '0.0001' });
  const second = world.openIssue();
  const { run } = await world.command(second, '/agent ask And now?');
  const [, token] = /#token=([^)]+)/.exec(world.lastReply(second));
  await until(async () =>
    /expired/.test(await (await world.server.request(`/agent/runs/${run.id}`, { token })).text()),
  );
  expect(await runsOf(world)).toHaveLength(2);
  expect(github.requests.filter(({ path }) => path.includes('stranger'))).toEqual([]);
});
