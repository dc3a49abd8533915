import { expect, test } from 'vitest';
import { withMarker } from '../../src/github/markers.ts';
import { locateRun, onCiEvent } from '../../src/triggers/ci.ts';
import { connected } from '../github/rig.ts';

const BOT = 'github-actions[bot]';

async function watching(options) {
  const { repo, github } = await connected(options);
  const decide = (event, more) => onCiEvent(event, { github, runId: 'now', hasModelKey: true, ...more });
  const pull = repo.openPull({ files: { a: '' } });
  return { repo, github, pull, decide, onRun: (run, more) => decide(repo.events.workflowRun(repo.addRun(run)), more) };
}

function standing(repo, pull, record) {
  const aliveAt = new Date().toISOString();
  const data = { runId: 'then', task: 'investigate', state: 'done', aliveAt, costUsd: 0, ...record };
  return repo.comment(pull.number, withMarker({ key: 'status:investigate', data, body: 'Red.' }), { author: BOT });
}

test('our own workflows, our own checks and results that are not failures start nothing', async () => {
  const { repo, pull, decide, onRun } = await watching();
  const handling = repo.addRun({ name: 'Agent', event: 'workflow_run', status: 'in_progress' });
  const decisions = [
    await onRun({ pull, name: 'Pullwright verify' }),
    await onRun({ name: 'Commands', event: 'issue_comment' }),
    await onRun({ pull, name: 'Agent' }, { workflowRunId: handling.id }),
    await onRun({ pull, conclusion: 'cancelled' }),
    await onRun({ pull, conclusion: 'success' }),
    await decide(repo.events.checkRun(repo.addCheckRun({ pull, app: 'github-actions' }))),
    await decide(repo.events.checkRun(repo.addCheckRun({ pull, app: 'our-app', name: 'Pullwright verify' }))),
  ];
  expect(decisions.map(({ kind }) => kind)).toEqual(Array(7).fill('done'));
  expect(repo.comments(pull.number)).toEqual([]);
  expect(await onRun({ pull }, { workflowRunId: handling.id })).toMatchObject({ request: { automatic: true } });
});

test('the person behind the run needs write access, and our pull request has its requester as they stand now', async () => {
  const { repo, pull, onRun } = await watching({ users: { asker: 'write' } });
  expect((await onRun({ pull, actor: 'dependabot[bot]' })).kind).toBe('done');
  expect((await onRun({ pull, actor: 'dependabot[bot]' }, { allowBots: ['dependabot'] })).kind).toBe('run');

  const body = withMarker({ key: 'pull', data: { requester: 'asker', description: '' }, body: '' });
  const forged = repo.openPull({ fork: true, files: { b: '' }, body });
  expect((await onRun({ pull: forged })).kind).toBe('done');
  const ours = repo.openPull({ head: 'agent/issue-9', files: { b: '' }, author: BOT, body });
  expect(await onRun({ pull: ours })).toMatchObject({ request: { actor: 'asker', threadId: 'acme/widgets#9' } });
  repo.users.asker = 'read';
  expect((await onRun({ pull: ours })).kind).toBe('done');
});

test('ci.bots vouches for its own branches here, and ci.branches for branches but not tags or bumps', async () => {
  const settings = 'ci: { bots: ["dependabot[bot]"], branches: ["**", "!wip/*"] }';
  const { repo, onRun } = await watching({ files: { '.github/agent.yml': settings } });
  const by = (author, more) => repo.openPull({ author, head: `bump/${repo.pulls.length}`, files: { b: '' }, ...more });
  const bump = by('dependabot[bot]');
  expect((await onRun({ pull: bump, event: 'push' })).request.origin.subject).toMatchObject({ number: bump.number });
  expect((await onRun({ pull: bump }, { hasModelKey: false })).reason).toContain("only Dependabot's secrets");
  expect((await onRun({ pull: by('renovate[bot]') })).reason).toContain('not listed in `ci.bots`');
  expect((await onRun({ pull: by('dependabot') })).kind).toBe('done');
  expect((await onRun({ pull: by('dependabot[bot]', { fork: true }) })).kind).toBe('done');

  for (const branch of ['next', 'wip/a']) repo.push({ branch, files: { c: branch } });
  expect((await onRun({ branch: 'next' })).request.origin.subject).toEqual({ kind: 'repository', branch: 'next' });
  expect((await onRun({ branch: 'wip/a' })).kind).toBe('done');
  expect((await onRun({ branch: 'v1.0', headSha: repo.head() })).kind).toBe('done');
});

test('a status counts while it is the latest of its name, on a head, and is not ours', async () => {
  const { repo, pull, decide } = await watching();
  const onStatus = (status) => decide(repo.events.status(status));
  const first = repo.addStatus({ pull });
  expect((await onStatus(first)).request.origin.ci).toEqual({ kind: 'status', id: first.id, commit: pull.headSha });
  const onMain = repo.addStatus({});
  expect((await onStatus(onMain)).request.origin.subject).toEqual({ kind: 'repository', branch: 'main' });
  repo.push({ files: { c: '' } });
  const others = [repo.addStatus({ pull, state: 'pending' }), repo.addStatus({ pull, context: 'Pullwright' })];
  for (const status of [first, onMain, ...others]) expect((await onStatus(status)).kind).toBe('done');
});

test("a writer's fork is found though the run lists no pull request, and its main is not ours", async () => {
  const { repo, onRun } = await watching();
  const pull = repo.openPull({ fork: true, author: 'maintainer', head: 'main', files: { b: '' } });
  const { request } = await onRun({ pull });
  expect(request.origin.subject).toMatchObject({ kind: 'pull', number: pull.number, fork: true });
});

test("an outsider's fork borrows no authority from the writer who labels, reopens or opens its pull request", async () => {
  const { repo, decide, onRun } = await watching();
  const pull = repo.openPull({ fork: true, files: { b: '' } });
  const refusal = { reason: expect.stringContaining('contributor has no write access') };
  expect(await onRun({ pull, actor: 'maintainer' })).toMatchObject(refusal);
  expect(await onRun({ pull, actor: 'maintainer' }, { command: 'fix' })).toMatchObject(refusal);
  pull.author = 'maintainer';
  expect(await decide(repo.events.checkRun(repo.addCheckRun({ pull })))).toMatchObject(refusal);
});

test("another system's check in the merge queue is compared with the commit that it was put on", async () => {
  const { repo, pull, decide } = await watching();
  repo.events.mergeGroup(pull);
  const { request } = await decide(repo.events.checkRun(repo.addCheckRun({ headSha: pull.mergeSha })));
  expect(request.origin).toMatchObject({ subject: { number: pull.number }, range: { base: pull.baseSha } });
});

test('ci.investigate switches it off, and ci.maxPerDay counts the last 24 hours of the whole repository', async () => {
  const { repo, pull, onRun } = await watching({ files: { '.github/agent.yml': 'ci: { maxPerDay: 2 }' } });
  const hoursAgo = (hours) => new Date(Date.now() - hours * 3600_000).toISOString();
  standing(repo, repo.openPull({ head: 'other', files: { b: '' } }), { automaticAt: [hoursAgo(25), hoursAgo(23)] });
  expect((await onRun({ pull })).kind).toBe('run');
  const data = { source: 'check:a', failedAt: hoursAgo(1), automaticAt: [hoursAgo(1)] };
  repo.openIssue({ author: BOT, state: 'closed', body: withMarker({ key: 'ci:abc', data, body: '' }) });
  expect((await onRun({ pull })).reason).toContain('ci.maxPerDay');
  repo.push({ files: { '.github/agent.yml': 'ci: { investigate: false }' } });
  expect((await onRun({ pull })).reason).toContain('ci.investigate');
});

test('a diagnosis is resolved once all is green, and as flaky when a re-run did it', async () => {
  const { repo, github, pull, decide, onRun } = await watching();
  const run = repo.addRun({ pull, rerun: [{ conclusion: 'success' }] });
  const open = { runId: 'then', commit: pull.headSha, verdict: 'unknown', fingerprints: [], seen: [] };
  const comment = standing(repo, pull, { memo: { open: { ...open, sources: [`workflow:${run.workflowId}`] } } });
  await onRun({ pull, name: 'Docs', conclusion: 'success' });
  expect(comment.body).not.toContain('Resolved');

  await github.octokit.rest.actions.reRunWorkflowFailedJobs({ ...github.repo, run_id: run.id });
  await decide(repo.events.workflowRun(run));
  const resolved = comment.body;
  expect(resolved).toMatch(/Resolved.*`flaky`[\s\S]*Red\./);
  await decide(repo.events.workflowRun(run));
  expect(comment.body).toBe(resolved);
});

test('a named run must have failed, and one that is no longer current has no place to be posted', async () => {
  const { repo, github, pull } = await watching();
  await expect(locateRun(github, repo.addRun({ conclusion: 'success' }).id)).rejects.toThrow('did not fail');
  await expect(locateRun(github, repo.addRun({ status: 'in_progress' }).id)).rejects.toThrow('has not finished');
  const { id } = repo.addRun({ pull });
  repo.push({ branch: pull.head, files: { b: '' } });
  expect((await locateRun(github, id)).subject).toEqual({ kind: 'repository' });
});
