import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { runEventSchema } from '../../src/contract/events.ts';
import { extendsPrevious, lastToolOutput, MODEL_KEY, say } from '../fakes/model.ts';
import { applyPatch, CALCULATOR, FIXED_LINE, fixEdit, goodFix, shell } from '../fixtures/calculator.ts';
import { git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { startWorld, testModel, until } from './rig.ts';
import { API_TOKEN, startServer } from './server-rig.ts';

const never = () => new Promise(() => {});

async function serving(script, env = {}) {
  const workdir = tempRepository(CALCULATOR);
  const model = await testModel(script);
  const server = await startServer({ model, env: { PULLWRIGHT_WORKDIR_ROOTS: workdir, ...env } });
  const { client } = server;
  const run = async (fields) => client.waitForRun((await client.createRun(fields)).id);
  return { workdir, model, server, client, run };
}

test("the manual's request investigates, creates nothing, and can be continued", async () => {
  const script = [shell('cat calc.js; touch new'), say('It subtracts.'), say('Use a plus.')];
  const { workdir, model, server, client, run } = await serving(script, { LOG_LEVEL: 'debug' });
  const body = {
    projectId: 'agent-project',
    workdir,
    task: 'Investigate failing workflow build',
    permissionMode: 'read-only',
    allowedTools: ['shell', 'git', 'tests'],
    branch: 'feature/aaps-agent',
  };
  const answer = await server.request('/agent/runs', { body });
  const { id, threadId } = await answer.json();
  expect([answer.status, answer.headers.get('location')]).toEqual([202, `/agent/runs/${id}`]);

  const events = await Array.fromAsync(client.events(id));
  expect(events.map((event) => runEventSchema.parse(event).id)).toEqual(events.map((_, index) => index + 1));
  const types = events.map(({ type }) => type);
  expect(types).toEqual(expect.arrayContaining(['agent.started', 'tool.requested', 'tool.completed', 'agent.message']));
  const first = await client.getRun(id);
  expect(first).toMatchObject({ status: 'succeeded', summary: 'It subtracts.', usage: { turns: 2 }, nextActions: [] });
  expect(lastToolOutput(model.requests[1])).toMatch(/a - b[\s\S]*Read-only file system/);
  expect([git(workdir, 'branch'), git(workdir, 'status', '--short')]).toEqual(['* main', '']);
  expect(await client.getArtifact(id, 'transcript')).toContain('Investigate failing workflow build');

  const resume = (after) => server.request(`/agent/runs/${id}/events`, { headers: { 'last-event-id': after } });
  const last = events.at(-1);
  const rest = await (await resume(last.id - 1)).text();
  expect(rest).toBe(`id: ${last.id}\nevent: agent.finished\ndata: ${JSON.stringify(last)}\n\n`);
  expect((await resume(last.id)).status).toBe(204);

  const second = await run({ threadId, task: 'How would you mend it?', actor: 'orchestrator' });
  expect(second).toMatchObject({ workdir, branch: body.branch, projectId: 'agent-project', actor: 'orchestrator' });
  expect(extendsPrevious(model.requests)).toBe(true);
  const page = await client.listRuns({ projectId: 'agent-project', limit: 1 });
  expect(page.runs).toEqual([second]);
  expect(await client.listRuns({ limit: 1, cursor: page.nextCursor })).toEqual({ runs: [first] });

  const { days } = await client.getSpend();
  expect(days.reduce((sum, day) => sum + day.inputTokens, 0)).toBe(first.usage.inputTokens + second.usage.inputTokens);
  const { components } = await (await server.request('/openapi.json', { token: null })).json();
  z.fromJSONSchema(components.schemas.Run).parse(second);
  z.fromJSONSchema(components.schemas.NewRun).parse(body);
  const metrics = await (await server.request('/metrics', { token: null })).text();
  expect(metrics).toContain('pullwright_runs_finished_total{status="succeeded"} 2\n');
  expect(await server.stop()).toBe(0);
  for (const secret of [API_TOKEN, MODEL_KEY]) expect(server.output()).not.toContain(secret);
});

test('a change fast-forwards its branch with no hook run, or is a patch where that branch is checked out', async () => {
  const { workdir, client, run } = await serving([...goodFix(), ...goodFix()]);
  const hookRan = join(tempFolder(), 'ran');
  writeFileSync(join(workdir, '.git/hooks/reference-transaction'), `#!/bin/sh\ntouch ${hookRan}\n`, { mode: 0o755 });
  const asked = { workdir, task: 'Mend add.', permissionMode: 'workspace-write' };

  const delivered = await run({ ...asked, branch: 'feature/add' });
  expect(delivered).toMatchObject({ status: 'succeeded', outcome: 'changed', verdict: 'proven' });
  expect(git(workdir, 'show', 'feature/add:calc.js')).toContain(FIXED_LINE);
  expect(delivered.artifacts.map(({ kind }) => kind)).toEqual(['patch', 'receipt', 'report', 'transcript']);
  const { steps } = JSON.parse(await client.getArtifact(delivered.id, 'receipt'));
  expect(steps).toContainEqual(expect.objectContaining({ stage: 'before', result: 'failed' }));

  const withheld = await run({ ...asked, branch: 'main' });
  expect(withheld.nextActions[0]).toContain('git apply');
  expect([existsSync(hookRan), git(workdir, 'status', '--short')]).toEqual([false, '']);
  const patch = tempFolder({ patch: await client.getArtifact(withheld.id, 'patch') });
  git(workdir, 'apply', join(patch, 'patch'));
  expect(readFileSync(join(workdir, 'calc.js'), 'utf8')).toContain(FIXED_LINE);
});

test('a run waits for an approval, and a cancel keeps its work', async () => {
  const script = [shell('touch denied'), applyPatch(fixEdit), never];
  const { workdir, model, client } = await serving(script);
  const asked = { workdir, task: 'Mend add.', permissionMode: 'workspace-write', approvalPolicy: 'always' };
  const { id, threadId } = await client.createRun(asked);
  const queued = await client.createRun({ threadId, task: 'And then this.' });
  const decisions = ['denied', 'approved'];
  for await (const { type, data } of client.events(id)) {
    if (type !== 'approval.requested') continue;
    expect(await client.getRun(id)).toMatchObject({ status: 'waiting', approval: data });
    const answer = { decision: decisions.shift(), actor: 'reviewer' };
    await client.answerApproval(id, data.id, answer);
    await expect(client.answerApproval(id, data.id, answer)).rejects.toMatchObject({ status: 409 });
    if (decisions.length === 0) break;
  }
  await until(() => model.requests.length === 3);
  expect(await client.cancelRun(queued.id)).toMatchObject({ status: 'cancelled', usage: { turns: 0 } });
  await client.cancelRun(id, { actor: 'owner' });

  const ended = await client.waitForRun(id);
  expect(ended).toMatchObject({ status: 'cancelled', error: 'owner stopped the run.' });
  expect(ended.audit.map(({ actor, action }) => `${actor} ${action}`)).toEqual([
    'reviewer denied',
    'reviewer approved',
    'owner cancelled',
  ]);
  expect(git(workdir, 'status', '--short')).toBe(' M calc.js');
  expect(await client.getArtifact(id, 'patch')).toContain(`+${FIXED_LINE}`);
});

test("an unanswered approval blocks the run, and a thread's runs share one limit", async () => {
  const env = { PULLWRIGHT_APPROVAL_MINUTES: '0.001', PULLWRIGHT_USD_PER_THREAD: '0.000001' };
  const { workdir, run } = await serving([shell('true')], env);
  const blocked = await run({ workdir, task: 'Look around.', approvalPolicy: 'always' });
  expect(blocked).toMatchObject({ outcome: 'blocked', error: expect.stringContaining('nobody answered in time') });
  const next = await run({ threadId: blocked.threadId, task: 'Go on.' });
  expect(next).toMatchObject({ usage: { turns: 0 }, error: expect.stringContaining('for the whole thread') });
});

test("the day's dollars stop a run before its next call, and refuse the next run", async () => {
  const { workdir, server, run } = await serving([shell('true')], { PULLWRIGHT_USD_PER_DAY: '0.000001' });
  const stopped = await run({ workdir, task: 'Look around.' });
  expect(stopped).toMatchObject({ status: 'failed', usage: { turns: 1 } });
  expect(stopped.error).toContain('PULLWRIGHT_USD_PER_DAY');
  const refused = await server.request('/agent/runs', { body: { workdir, task: 'Again.' } });
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
});

test('a run on a repository opens a pull request, and a fault in publishing costs no model call', async () => {
  const { github, repo, model } = await startWorld({ script: goodFix() });
  const { client } = await startServer({ model, env: { ...github.env, GITHUB_TOKEN: github.token } });
  // A fault that the GitHub client does not repeat by itself.
  github.fail('POST /pulls', { status: 408, message: 'Request Timeout' });
  const asked = { repository: repo.fullName, branch: 'main', task: 'Mend add.', permissionMode: 'workspace-write' };
  const { id } = await client.createRun(asked);
  const events = await Array.fromAsync(client.events(id));

  expect(await client.getRun(id)).toMatchObject({ status: 'succeeded', verdict: 'proven', restarts: 0 });
  expect(events.filter(({ data }) => data.text === 'Publishing again')).toHaveLength(1);
  expect(repo.file('calc.js', 'main')).not.toContain(FIXED_LINE);
  expect([model.requests.length, repo.pulls.length]).toEqual([2, 1]);
  expect(JSON.parse(await client.getArtifact(id, 'pull-request'))).toMatchObject({ number: 1, draft: false });
});

test('no run sees the data folder, a key, the database or another run, even from a folder around them', async () => {
  const canary = randomUUID();
  const root = tempRepository({ 'open.txt': `${canary}-open` });
  writeFiles(root, { '.env': `SAVED=${canary}-dotenv`, 'data/note': `${canary}-data` });
  const dataDir = join(root, 'data');
  const other = tempRepository(CALCULATOR);
  const model = await testModel([shell(`echo ${canary}-neighbour | tee left ~/left /tmp/left`), never]);
  const env = { PULLWRIGHT_WORKDIR_ROOTS: `${root}:${other}`, OPERATORS_OWN: `${canary}-environment` };
  const { client } = await startServer({ model, env, dataDir, cwd: root });
  const neighbour = { workdir: other, branch: 'b', task: `${canary}-database`, permissionMode: 'workspace-write' };
  await client.createRun(neighbour);
  await until(() => model.requests.length === 2);

  const places = `. ${tmpdir()}/pullwright-* /tmp/left /workspace /run /home /proc/[0-9]*/environ`;
  model.push(shell(`grep -rashoE '${canary}-[a-z]+' ${places}; ls -A data; env`), say('Searched.'));
  const { id } = await client.createRun({ workdir: root, task: 'Search.' });
  expect(await client.waitForRun(id)).toMatchObject({ status: 'succeeded' });
  const seen = lastToolOutput(model.requests.at(-1));
  expect(new Set(seen.match(new RegExp(`(?<=${canary}-)[a-z]+`, 'g')))).toEqual(new Set(['open']));
  for (const secret of ['pullwright.db', API_TOKEN, MODEL_KEY]) expect(seen).not.toContain(secret);
  const inside = client.createRun({ workdir: join(dataDir, 'cache'), task: 'Look.' });
  await expect(inside).rejects.toMatchObject({ status: 403 });
});
