import { expect, test } from 'vitest';
import { lastToolOutput, promptText, say } from '../fakes/model.ts';
import { applyPatch, FIXED_LINE, fixEdit, shell, testEdit } from '../fixtures/calculator.ts';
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
