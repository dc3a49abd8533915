import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lastToolOutput, promptText, say } from '../fakes/model.ts';
import { applyPatch, FIXED_LINE, fixEdit, goodFix, shell, testEdit } from '../fixtures/calculator.ts';
import { BOT, polling, startWorld, until } from './rig.ts';

const never = () => new Promise(() => {});

/** Starts a fix whose model edits the code and then hangs. */
async function hangingFix(options) {
  const world = await startWorld({ script: [applyPatch(fixEdit, testEdit), never] });
  const issue = world.openIssue();
  const running = world.command(issue, '/agent fix', options);
  await until(() => world.model.requests.length === 2);
  return { ...world, issue, running };
}

test("a writer's /agent stop ends the run and keeps its work; a reader's does nothing", async () => {
  const { repo, github, issue, running, lastReply } = await hangingFix(polling());
  await until(() => lastReply(issue).includes('Applying a patch'));
  repo.comment(issue.number, '/agent stop', { author: 'reader' });
  await until(() => github.requestsTo('GET /reader/permission').length > 0);
  repo.comment(issue.number, '/agent stop');

  expect(await running).toMatchObject({ code: 1, outputs: { status: 'cancelled' } });
  expect(lastReply(issue)).toContain('maintainer stopped the run');
  expect(repo.pulls).toMatchObject([{ draft: true }]);
  expect(repo.file('calc.js', 'agent/issue-1')).toContain(FIXED_LINE);
});

test('a cancelled job says so before it saves the work', async () => {
  const { repo, github, issue, running, lastReply } = await hangingFix();
  let commentAtPush = '';
  github.on('POST /git-receive-pack', () => {
    commentAtPush = lastReply(issue);
  });
  running.kill('SIGINT');
  expect((await running).outputs.status).toBe('cancelled');
  expect(commentAtPush).toContain('Cancelled');
  expect(repo.pulls).toMatchObject([{ draft: true }]);
});

test('the next run corrects the comment of one whose runner died', async () => {
  const { repo, model, issue, running, command } = await hangingFix();
  running.kill('SIGKILL');
  await running;
  model.push(say('Because of the sign.'));
  await command(issue, '/agent ask why?', polling(0.1));
  expect(repo.comments(issue.number, BOT)).toMatchObject([
    { body: expect.stringContaining('ended without a result') },
    { body: expect.stringContaining('Because of the sign.') },
  ]);
});

test('a command that arrives during a run waits for it, and then hears its result', async () => {
  const release = Promise.withResolvers();
  const world = await startWorld({ script: [() => release.promise, say('Second answer.')] });
  const issue = world.openIssue();
  const first = world.command(issue, '/agent ask one?', polling(1));
  await until(() => world.model.requests.length === 1);
  const second = world.command(issue, '/agent ask two?', polling(1));
  await until(() => world.lastReply(issue).includes('Waiting'));
  expect(world.model.requests).toHaveLength(1);

  release.resolve(say('First answer.'));
  expect((await Promise.all([first, second])).map(({ code }) => code)).toEqual([0, 0]);
  expect(promptText(world.model.requests[1])).toMatch(/First answer[\s\S]*two\?/);
});

test('each approval needs its own answer from a writer, and silence ends the run blocked with its work kept', async () => {
  const world = await startWorld({
    settings: 'approvalPolicy: always',
    script: [applyPatch(fixEdit, testEdit), shell('echo second'), shell('echo third')],
  });
  const { repo, model } = world;
  const issue = world.openIssue();
  const running = world.command(issue, '/agent fix', polling(0.2));
  const asked = (text) =>
    until(() => new RegExp(`Waiting for approval[^]*\`\`\`\\n${text}`).test(world.lastReply(issue)));

  await asked('\\*\\*\\* Begin Patch');
  repo.comment(issue.number, '/agent approve');
  await asked('echo second');
  repo.comment(issue.number, '/agent approve', { author: 'reader' });
  repo.comment(issue.number, '/agent deny');

  expect((await running).outputs.outcome).toBe('blocked');
  expect(lastToolOutput(model.requests[2])).toContain('denied');
  expect(world.lastReply(issue)).toContain('nobody answered in time');
  expect(repo.pulls).toMatchObject([{ draft: true }]);
});

test('/agent stop ends a run whose fetch hangs', async () => {
  const { github, repo, openIssue, command } = await startWorld();
  const issue = openIssue();
  github.on('POST /git-upload-pack', () => new Promise(() => repo.comment(issue.number, '/agent stop')));
  expect((await command(issue, '/agent fix', polling())).outputs.status).toBe('cancelled');
});

test('a command waits for a long rate limit, until its job is cancelled', async () => {
  const world = await startWorld();
  world.github.exhaustRateLimit(1_800_000);
  const running = world.command(world.openIssue(), '/agent fix', {
    onLine: (line) => line.includes('rate limit holds the run up') && running.kill('SIGINT'),
  });
  expect((await running).log).toMatch(/holds the run up until \d\d:\d\d UTC[\s\S]*Try again in 3\d min/);
});

test('a result waits for a long rate limit, and a job that is cancelled meanwhile keeps it', async () => {
  const world = await startWorld({ script: goodFix() });
  world.github.on('POST /git-receive-pack', () => world.github.exhaustRateLimit(1_800_000), { after: true });
  const running = world.command(world.openIssue(), '/agent fix', {
    onLine: (line) => line.includes('rate limit holds the run up') && running.kill('SIGINT'),
  });
  const { outputs, summary } = await running;
  expect(outputs).toMatchObject({ status: 'failed', branch: 'agent/issue-1', verdict: 'proven' });
  expect(summary).toMatch(
    /kept in this run's output[\s\S]*Try again in 3\d min[\s\S]*The change is on `agent\/issue-1`/,
  );
});

test('a working run and those that wait for it each keep to 150 counted requests an hour', async () => {
  const [pollMs, polls, pollsAnHour] = [400, 48, 240];
  const release = Promise.withResolvers();
  let isBusy = true;
  const step = async () => (isBusy ? sleep(pollMs, shell('true')) : say('Done.'));
  const world = await startWorld({ settings: 'limits: { turns: 1000 }', script: () => release.promise.then(step) });
  const issue = world.openIssue();
  const tokens = [1, 2, 3].map(() => world.github.createToken());
  const runs = [];
  for (const token of tokens) {
    runs.push(
      world.command(issue, '/agent ask why?', { ...polling(pollMs / 1000), inputs: { 'github-token': token } }),
    );
    await until(() =>
      runs.length === 1
        ? world.model.requests.length
        : world.repo.comments(1, BOT)[runs.length - 1]?.body.includes('Waiting'),
    );
  }
  release.resolve();
  await sleep(6 * pollMs);
  const from = world.github.requests.length;
  await sleep(polls * pollMs);
  const paid = world.github.requests.slice(from).filter(({ counted }) => counted);
  isBusy = false;

  for (const token of tokens) {
    const count = paid.filter((request) => request.token === token).length;
    expect(count).toBeGreaterThan(0);
    expect((count * pollsAnHour) / polls).toBeLessThanOrEqual(150);
  }
  expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 0, 0]);
});
