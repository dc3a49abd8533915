import { once } from 'node:events';
import { createServer } from 'node:http';
import { execa } from 'execa';
import { createNodeMiddleware, Probot, ProbotOctokit } from 'probot';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { getRepository } from '../../src/github/repository.ts';
import { connected } from '../github/rig.ts';
import { commitFiles, git, tempFolder } from '../support/folders.ts';

function remoteGit(cwd, token, ...args) {
  const header = token ? ['-c', `http.extraHeader=Authorization: Basic ${btoa(`x-access-token:${token}`)}`] : [];
  return execa('git', [...header, ...args], { cwd, env: { GIT_TERMINAL_PROMPT: '0' } });
}

describe('git', () => {
  test('serves partial and shallow clones, single commits and pull request heads, to a valid token', async () => {
    const { fake, repo } = await connected({ files: undefined, folder: tempFolder({ 'src/a.js': 'a' }) });
    const first = repo.head();
    repo.push({ files: { b: 'b' } });
    const pull = repo.openPull({ fork: true, head: 'main', files: { c: 'c' } });
    const clone = tempFolder();
    await expect(remoteGit(clone, undefined, 'clone', repo.cloneUrl, '.')).rejects.toThrow('could not read Username');
    await remoteGit(clone, fake.token, 'clone', '--depth=1', '--filter=blob:none', repo.cloneUrl, '.');
    expect(git(clone, 'rev-list', '--count', 'HEAD')).toBe('1');
    await remoteGit(clone, fake.token, 'fetch', 'origin', first, `refs/pull/${pull.number}/head:theirs`);
    expect(git(clone, 'rev-parse', 'theirs')).toBe(pull.headSha);
    expect(git(clone, 'ls-tree', '-r', '--name-only', first)).toBe('src/a.js');
  });

  test("takes a push, and gives GitHub's refusals", async () => {
    const { fake, repo } = await connected();
    const pull = repo.openPull({ files: { a: 'a' } });
    const clone = tempFolder();
    await remoteGit(clone, fake.token, 'clone', '--branch=feature', repo.cloneUrl, '.');
    const push = (ref = 'feature', token = fake.token) => remoteGit(clone, token, 'push', 'origin', `HEAD:${ref}`);
    const sha = commitFiles(clone, { b: 'b' });
    await expect(push('feature', fake.createToken({ permissions: { contents: 'read' } }))).rejects.toThrow('denied');
    await expect(push('refs/pull/1/head')).rejects.toThrow('hidden ref');
    Object.assign(repo.settings, { requireSignatures: true, protectedBranches: ['main'] });
    await expect(push()).rejects.toThrow('GH013');
    await expect(push('main')).rejects.toThrow('GH006');
    repo.settings.requireSignatures = false;
    await push();
    expect(pull.headSha).toBe(sha);
    commitFiles(clone, { '.github/workflows/ci.yml': 'on: push' });
    await expect(push()).rejects.toThrow('workflow `.github/workflows/ci.yml` without `workflows` permission');
  });
});

test('an unknown route is a problem', async () => {
  const { fake } = await connected();
  expect((await fetch(`${fake.apiUrl}/nothing`)).status).toBe(404);
  expect(fake.problems.splice(0)).toEqual(['Unknown route: GET /nothing']);
});

test('Probot takes its webhooks, has a missed one sent again, and mints a narrow token', async () => {
  const { fake, repo } = await connected({ apiPrefix: '/api/v3' });
  const app = fake.createApp();
  const Octokit = ProbotOctokit.defaults({ throttle: { enabled: false } });
  const probot = new Probot({
    appId: app.id,
    privateKey: app.privateKey,
    secret: app.webhookSecret,
    baseUrl: fake.apiUrl,
    logLevel: 'fatal',
    Octokit,
  });
  const received = [];
  const server = createServer(
    await createNodeMiddleware((bot) => bot.onAny(({ name }) => received.push(name)), { probot }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  app.webhookUrl = `http://127.0.0.1:${server.address().port}/api/github/webhooks`;

  const pull = repo.openPull({ files: { a: 'a\n' } });
  const review = repo.review(pull.number, { comments: [{ path: 'a', line: 1, body: 'Why?' }] });
  const { events } = repo;
  const sent = [
    events.issueComment(repo.comment(pull.number, '/agent fix')),
    events.labeled(repo.openIssue()),
    events.pullRequest(pull),
    events.review(review),
    events.reviewComment(review.comments[0]),
    events.workflowRun(repo.addRun({ pull })),
    events.checkRun(repo.addCheckRun({ pull })),
  ];
  for (const event of sent) expect((await app.deliver(event)).status).toBe(200);
  expect((await app.deliver(sent[0], { secret: 'wrong' })).status).toBe(400);
  app.miss(events.mergeGroup(pull));
  const { apps } = (await probot.auth()).rest;
  const [missed] = (await apps.listWebhookDeliveries()).data;
  await apps.redeliverWebhookDelivery({ delivery_id: missed.id });
  await vi.waitFor(() => expect(received).toEqual([...sent.map(({ name }) => name), 'merge_group']), 10_000);

  const other = fake.createRepository({ name: 'other' });
  const installation = (await apps.getRepoInstallation({ owner: repo.owner, repo: repo.name })).data;
  const { token } = (
    await apps.createInstallationAccessToken({ installation_id: installation.id, repositories: [repo.name] })
  ).data;
  expect((await getRepository(connect(fake.access(token), repo))).defaultBranch).toBe('main');
  await expect(getRepository(connect(fake.access(token), other))).rejects.toThrow('cannot find');
  app.expireTokens();
  await expect(getRepository(connect(fake.access(token), repo))).rejects.toThrow('refused the token');
});
