import { expect, test } from 'vitest';
import { withMarker } from '../../src/github/markers.ts';
import { decide } from '../../src/triggers/decide.ts';
import { connected } from '../github/rig.ts';

const BOT = 'github-actions[bot]';

async function asked() {
  const { repo, github } = await connected();
  const post = (topic, key, more) => {
    const data = { runId: 'then', task: 'fix', state: 'done', aliveAt: new Date().toISOString(), costUsd: 0, ...more };
    repo.comment(topic.number, withMarker({ key, data, body: 'Which?' }), { author: BOT });
  };
  const ask = (topic, question) => post(topic, 'question:then', { question: { text: 'hint', ...question } });
  const say = (topic, body, author) =>
    decide(repo.events.issueComment(repo.comment(topic.number, body, { author })), { github, runId: 'now' });
  return { repo, post, ask, say };
}

test("only a writer's first answer resumes, and nobody is refused for a plain comment", async () => {
  const { repo, post, ask, say } = await asked();
  const issue = repo.openIssue();
  ask(issue);
  post(issue, 'status:investigate', { task: 'investigate' });
  const others = [
    await say(issue, 'Linux.', 'reader'),
    await say(issue, 'Stale.', 'stale[bot]'),
    await say(issue, '> Which?\n\n@reader, do you know?'),
    await say(issue, '> Which?\n<!-- nothing -->'),
  ];
  expect(others.map(({ kind }) => kind)).toEqual(Array(4).fill('done'));
  expect(await say(issue, '> Which?\r\n\r\nThe second.')).toMatchObject({
    request: { task: 'fix', actor: 'maintainer', text: expect.stringMatching(/^hint\n[\s\S]*The second\.$/) },
  });
  expect((await say(issue, 'Thanks.')).reason).toContain('earlier comment');
  expect(repo.comments(issue.number, BOT)).toHaveLength(2);
});

test('a later run, closing the issue, or a forged question leaves nothing to answer', async () => {
  const { repo, post, ask, say } = await asked();
  const [overtaken, closed, forged] = [repo.openIssue(), repo.openIssue({ state: 'closed' }), repo.openIssue()];
  for (const issue of [overtaken, closed, forged]) ask(issue);
  post(overtaken, 'run:later');
  forged.comments[0].author = 'reader';
  for (const issue of [overtaken, closed, forged]) expect((await say(issue, 'Yes.')).kind).toBe('done');
});

test("a backport's question is answered on its merged pull request", async () => {
  const { repo, ask, say } = await asked();
  const pull = repo.openPull({ files: { a: '' }, labels: ['agent:question'] });
  repo.merge(pull.number);
  ask(pull);
  expect((await say(pull, 'Yes.')).kind).toBe('run');
});

test("an answer does not vouch for a fork's newer commits", async () => {
  const { repo, ask, say } = await asked();
  const pull = repo.openPull({ fork: true, files: { a: '' } });
  ask(pull, { forkHead: pull.headSha });
  expect((await say(pull, 'Yes.')).kind).toBe('run');
  ask(pull, { forkHead: pull.headSha });
  pull.headRepository.push({ branch: pull.head, files: { b: '' } });
  expect((await say(pull, 'Yes.')).reason).toContain('pushed to since the question');
});
