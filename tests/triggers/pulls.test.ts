import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { withMarker } from '../../src/github/markers.ts';
import { decide } from '../../src/triggers/decide.ts';
import { timestamp } from '../fakes/github/world.ts';
import { startGitHub } from '../fakes/github.ts';

const BOT = 'github-actions[bot]';
const FILES = { 'a.js': 'one\ntwo\nthree\n' };
const OURS = {
  author: BOT,
  head: 'agent/issue-9',
  body: withMarker({ key: 'pull', data: { requester: 'maintainer', description: '' }, body: '' }),
};

async function setUp(settings = '') {
  const server = await startGitHub();
  onTestFinished(async () => {
    await server.close();
    expect(server.problems).toEqual([]);
  });
  const repo = server.createRepository({ files: { '.github/agent.yml': settings } });
  const github = connect(server.access(), { owner: repo.owner, name: repo.name });
  const on = (event, context) => decide(event, { github, runId: 'run', hasModelKey: true, ...context });

  /** Submits a review, and gives the runs that all of its events start. */
  async function review(pull, { inline = [], ...fields }, context) {
    const comments = inline.map((body, index) => ({ path: 'a.js', line: index + 1, body }));
    const made = repo.review(pull.number, { ...fields, comments });
    const events = [...made.comments.map(repo.events.reviewComment).reverse(), repo.events.review(made)];
    const decisions = await Promise.all(events.map((event) => on(event, context)));
    return decisions.flatMap(({ request }) => request ?? []);
  }
  const open = (fields) => repo.openPull({ files: FILES, ...fields });
  const writes = () => server.requests.filter(({ method, path }) => method !== 'GET' && !path.endsWith('graphql'));
  return { repo, on, review, open, writes };
}

test('the events of one review start one run, which has the words of all its commands', async () => {
  const { review, open } = await setUp();
  const [theirs, ours] = [open(), open(OURS)];
  const inline = ['A remark.', '/agent ask why?', '/agent fix rename'];
  const placed = 'On `a.js:2`: why?\n\nOn `a.js:3`: rename';

  expect(await review(theirs, { inline })).toMatchObject([
    { task: 'fix', text: placed, origin: { comment: { kind: 'inline' } } },
  ]);
  expect(await review(theirs, { inline, body: '/agent fix all of it' })).toMatchObject([
    { task: 'fix', text: `all of it\n\n${placed}`, origin: { comment: { kind: 'review' } } },
  ]);
  expect(await review(theirs, { inline, state: 'CHANGES_REQUESTED' })).toHaveLength(1);
  expect(await review(ours, { inline, state: 'CHANGES_REQUESTED', body: 'Not yet.' })).toMatchObject([
    { task: 'fix', text: `Not yet.\n\n${placed}`, threadId: 'acme/widgets#9' },
  ]);
  expect(await review(theirs, { inline: ['/agent ask what?', '/agent ask how?'] })).toMatchObject([{ task: 'ask' }]);
});

test('a command in a reply starts a run, whatever its thread said before', async () => {
  const { repo, on, open } = await setUp();
  const pull = open();
  const [root] = repo.review(pull.number, { comments: [{ path: 'a.js', line: 1, body: '/agent fix' }] }).comments;
  const { request } = await on(repo.events.reviewComment(repo.reply(root, '/agent fix again')));
  expect(request.text).toBe('On `a.js:1`: again');
  expect((await on(repo.events.review(pull.reviews.at(-1)))).kind).toBe('done');
});

test("only a writer's request for changes on a pull request of ours is a command", async () => {
  const { review, open, writes } = await setUp();
  const [ours, imitation] = [open(OURS), open({ ...OURS, author: 'maintainer', head: 'agent/issue-8' })];
  const state = 'CHANGES_REQUESTED';
  expect(await review(ours, { state, author: 'reader' })).toEqual([]);
  expect(await review(imitation, { state })).toEqual([]);
  expect(await review(ours, { state: 'APPROVED', inline: ['Nice.'] })).toEqual([]);
  expect(await review(ours, { inline: [withMarker({ key: 'finding', body: '\n/agent fix' })] })).toEqual([]);
  expect(writes()).toEqual([]);
  expect(await review(ours, { inline: ['/agent fix'], author: 'reader' })).toEqual([]);
  expect(await review(ours, { state })).toHaveLength(1);
});

test('stop in a review reaches the App, and the Action says where it would be heard', async () => {
  const { repo, on, open } = await setUp();
  const pull = open();
  const event = repo.events.review(repo.review(pull.number, { body: '/agent stop' }));
  expect(await on(event)).toMatchObject({ kind: 'control', action: 'stop' });
  expect((await on(event, { workflowRunId: 1 })).reason).toContain('plain comment');
});

test('review.auto covers the pull requests that it names, but no draft, no fork and none of a reader', async () => {
  for (const [auto, expected] of [
    ['never', []],
    ['agents', ['agent/issue-9', 'copilot/fix']],
    ['all', ['agent/issue-9', 'copilot/fix', 'feature']],
  ]) {
    const { repo, on, open } = await setUp(`review: {auto: ${auto}}`);
    const pulls = [
      open(OURS),
      open({ head: 'copilot/fix', author: 'Copilot' }),
      open(),
      open({ head: 'agent/draft', draft: true }),
      open({ head: 'agent/fork', fork: true }),
      open({ head: 'agent/left-behind', author: 'reader' }),
    ];
    const decisions = await Promise.all(pulls.map((pull) => on(repo.events.pullRequest(pull))));
    const requests = decisions.flatMap(({ request }) => request ?? []);
    expect(requests.map(({ origin }) => origin.subject.headRef)).toEqual(expected);
    for (const request of requests) expect(request).toMatchObject({ task: 'review', automatic: true });
    expect((await on(repo.events.pullRequest(pulls[0], { action: 'edited' }))).kind).toBe('done');
  }
});

test("a workflow's verify runs for anyone, and its other commands and the label only for writers", async () => {
  const { repo, on, open, writes } = await setUp();
  const [fork, own] = [open({ fork: true }), open()];
  const verify = { command: 'verify', hasModelKey: false, workflowRunId: 1 };
  expect((await on(repo.events.pullRequest(fork), verify)).request).toMatchObject({ task: 'verify', automatic: true });
  expect((await on(repo.events.mergeGroup(own), verify)).request.origin.range).toEqual({
    base: own.baseSha,
    head: own.mergeSha,
  });
  expect((await on(repo.events.mergeGroup(own), { command: 'fix it' })).kind).toBe('done');
  expect((await on(repo.events.pullRequest(fork), { command: 'review' })).kind).toBe('done');
  expect((await on(repo.events.pullRequest(own), { command: 'review' })).request.task).toBe('review');
  expect((await on(repo.events.labeled(own))).request.task).toBe('fix');
  expect(writes()).toEqual([]);
  expect((await on(repo.events.labeled(own, 'agent', { sender: 'reader' }))).kind).toBe('done');
});

test('a fork that was pushed to after a comment, or during a review, is refused', async () => {
  const { repo, on, open, review } = await setUp();
  const pull = open({ fork: true, head: 'main' });
  const seen = pull.headSha;
  const comments = ['fix', 'accept fine'].map((words) => repo.comment(pull.number, `/agent ${words}`));
  for (const comment of comments) comment.createdAt = timestamp(Date.now() - 5000);
  repo.fork().push({ files: { 'b.js': '' }, author: 'contributor' });

  for (const comment of comments) {
    expect((await on(repo.events.issueComment(comment))).reason).toContain('pushed to after you asked');
  }
  expect(await review(pull, { body: '/agent fix', commit: seen })).toEqual([]);
  expect(await review(pull, { body: '/agent fix' })).toHaveLength(1);
});
