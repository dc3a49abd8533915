import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { withMarker } from '../../src/github/markers.ts';
import { decide } from '../../src/triggers/decide.ts';
import { startGitHub } from '../fakes/github.ts';

async function setUp(context = {}) {
  const server = await startGitHub();
  onTestFinished(() => server.close());
  const repo = server.createRepository({ files: { a: '' }, users: { triager: 'triage', 'helper[bot]': 'write' } });
  const github = connect(server.access(), { owner: repo.owner, name: repo.name });
  const issue = repo.openIssue({ title: 'Broken', body: 'Details' });
  const on = (event) => decide(event, { github, runId: 'run', hasModelKey: true, ...context });
  const say = (body, author, event) =>
    on(repo.events.issueComment(repo.comment(issue.number, body, { author }), event));
  return { repo, issue, on, say, replies: () => repo.comments(issue.number, 'github-actions[bot]') };
}

test("a writer's command becomes a request with the issue pinned", async () => {
  const { say } = await setUp();
  expect((await say('/Agent Plan it', 'maintainer')).request).toMatchObject({
    task: 'plan',
    text: 'it',
    actor: 'maintainer',
    threadId: 'acme/widgets#1',
    origin: { subject: { kind: 'issue', number: 1, title: 'Broken', body: 'Details' } },
  });
});

test('readers and unknown accounts are refused, in one comment however often they try', async () => {
  const { say, replies } = await setUp();
  for (const author of ['reader', 'triager', 'stranger']) expect((await say('/agent fix', author)).kind).toBe('done');
  expect((await say('/agent stop', 'reader')).kind).toBe('done');
  expect(replies()).toHaveLength(1);
});

test('bots, our own comments, edits and quotes start nothing and get no reply', async () => {
  const { say, replies } = await setUp();
  const decisions = [
    await say('/agent fix', 'helper[bot]'),
    await say(withMarker({ key: 'run:1', body: '\n/agent fix' }), 'maintainer'),
    await say('/agent fix', 'maintainer', { action: 'edited' }),
    await say('> /agent fix', 'maintainer'),
  ];
  expect(decisions.map(({ kind }) => kind)).toEqual(['done', 'done', 'done', 'done']);
  expect(replies()).toEqual([]);
});

test('listed people and bots may command, and neither list serves for the other', async () => {
  const { say } = await setUp({ allowUsers: ['@Reader', 'other'], allowBots: ['helper', 'stranger'] });
  const kinds = [];
  for (const author of ['reader', 'helper[bot]', 'other[bot]', 'stranger'])
    kinds.push((await say('/agent fix', author)).kind);
  expect(kinds).toEqual(['run', 'run', 'done', 'done']);
});

test('the label counts only from a writer, though a triager can set it', async () => {
  const { repo, issue, on } = await setUp();
  expect((await on(repo.events.labeled(issue, 'agent', { sender: 'triager' }))).kind).toBe('done');
  expect((await on(repo.events.labeled(issue, 'bug'))).kind).toBe('done');
  expect((await on(repo.events.labeled(issue, 'Agent'))).request.task).toBe('fix');
});

test('a pull request command on an issue is explained, and stop names the thread', async () => {
  const { say, replies } = await setUp();
  await say('/agent review', 'maintainer');
  expect(replies()[0].body).toContain('works on a pull request');
  expect(await say('/agent stop', 'maintainer')).toMatchObject({ action: 'stop', threadId: 'acme/widgets#1' });
});
