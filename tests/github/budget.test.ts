import { expect, test } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { ensureComment, listComments, listOwnComments } from '../../src/github/comments.ts';
import { RateLimited } from '../../src/github/errors.ts';
import { getRepository } from '../../src/github/repository.ts';
import { parseCommand } from '../../src/triggers/command.ts';
import { resolveCommands } from '../../src/triggers/team-commands.ts';
import { connected } from './rig.ts';

const HOUR_MS = 3_600_000;
const countOf = ({ requests }) => requests.filter(({ counted }) => counted).length;

test('reading what has not changed is free, and a comment after a full page is still seen', async () => {
  const { fake, repo, github } = await connected();
  const { number } = repo.openIssue();
  for (let index = 0; index < 100; index++) repo.comment(number, `Comment ${index}`);
  const poll = async () => [
    await listComments(github, number),
    await listOwnComments(github, new Date().toISOString()),
  ];
  await poll();
  const first = await poll();
  const paid = countOf(fake);
  expect(await poll()).toEqual(first);
  expect(countOf(fake)).toBe(paid);

  repo.comment(number, '/agent stop');
  expect((await listComments(github, number)).at(-1).body).toBe('/agent stop');
  expect(countOf(fake)).toBe(paid + 1);
});

test("the tokens of a repository's workflows share 1,000 requests an hour", async () => {
  const { fake, repo, connectAs } = await connected();
  const headers = { authorization: `Bearer ${fake.token}` };
  for (let index = 0; index < 999; index++)
    await (await fetch(`${fake.apiUrl}/repos/${repo.fullName}`, { headers })).text();
  await getRepository(connectAs());
  await expect(getRepository(connectAs())).rejects.toThrow(/rate limit. Try again in 6\d min/);
});

test('a patient client waits out a limit that comes back again and again, and writes once', async () => {
  const { fake, repo } = await connected();
  const { number } = repo.openIssue();
  const github = connect(fake.access(), repo, undefined, { stop: new AbortController().signal, onWait() {} });
  fake.fail('POST /comments', { status: 429, headers: { 'retry-after': '0' }, times: 7 });
  await ensureComment(github, number, { key: 'result', body: 'Done.' });
  expect(repo.comments(number)).toHaveLength(1);
});

test('a patient client says until when it waits for a long limit, and a stop ends the wait', async () => {
  const { fake, repo } = await connected();
  const stopper = new AbortController();
  const notices = [];
  function onWait(notice) {
    notices.push(notice);
    setTimeout(() => stopper.abort(), 10);
  }
  const github = connect(fake.access(), repo, undefined, { stop: stopper.signal, onWait });
  fake.exhaustRateLimit(HOUR_MS);
  await expect(getRepository(github)).rejects.toBeInstanceOf(RateLimited);
  await expect(getRepository(github)).rejects.toBeInstanceOf(RateLimited);
  expect(notices).toEqual([expect.stringMatching(/rate limit .* until \d\d:\d\d UTC/)]);

  fake.exhaustRateLimit(0);
  expect((await getRepository(github)).defaultBranch).toBe('main');
});

test('a stop ends a request that hangs', async () => {
  const { fake, repo } = await connected();
  const stopper = new AbortController();
  fake.on('GET /widgets', () => new Promise(() => stopper.abort()));
  const github = connect(fake.access(), repo, undefined, { stop: stopper.signal, onWait() {} });
  await expect(getRepository(github)).rejects.toThrow('before the run was stopped');
});

test("under a rate limit, words that may be a team's read-only command do not become a fix", async () => {
  const { fake, github } = await connected();
  fake.exhaustRateLimit(HOUR_MS);
  const command = parseCommand('/agent explain the parser');
  await expect(resolveCommands(github, command, [])).rejects.toBeInstanceOf(RateLimited);
});
