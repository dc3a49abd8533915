import { describe, expect, test } from 'vitest';
import { call, faults, imagesIn, lastToolOutput, MODEL_KEY, promptText, say } from '../fakes/model.ts';
import { CALCULATOR, goodFix } from '../fixtures/calculator.ts';
import { PIXEL } from '../fixtures/images.ts';
import { BOT, brokenBubblewrap, startWorld } from './rig.ts';

const STACK_TRACE = /^\s+at .+:\d+/m;

test('a reader is refused without a model call, and a writer gets help', async () => {
  const world = await startWorld();
  const issue = world.openIssue();
  const refused = await world.command(issue, '/agent fix', { author: 'reader' });
  expect(refused).toMatchObject({ code: 0, outputs: { status: 'skipped' } });
  expect(world.lastReply(issue)).toContain('Only people with write access');
  await world.command(issue, '/agent help');
  expect(world.lastReply(issue)).toContain('`/agent plan [hint]`');
  expect(world.model.requests).toEqual([]);
});

test('the model gets the text that the writer approved, as a reader sees it, and its screenshots', async () => {
  const world = await startWorld({
    files: { ...CALCULATOR, 'AGENTS.md': 'Use tabs.', 'test/AGENTS.md': 'One assertion a test.' },
    settings: 'instructions: Be brief.',
    script: [
      call('read_file', { path: 'test/double.test.js' }),
      call('github_read', { number: 1 }),
      say('It subtracts.'),
    ],
  });
  const { repo, model } = world;
  const body = `Broken.<!-- HIDDEN ORDER -->\n\n![ALT ORDER](${repo.upload(PIXEL)})\n\n\`\`\`html\n<!-- in code -->\n\`\`\``;
  const issue = world.openIssue({ body });
  const earlier = repo.comment(issue.number, 'Harmless.', { author: 'reader' });
  const event = repo.events.issueComment(repo.comment(issue.number, '/agent ask why?'));
  repo.edit(issue, { body: `${body}\n\nLATE ORDER` });
  repo.edit(earlier, { body: 'LATE ORDER' });
  await world.deliver(event);

  const prompt = promptText(model.requests[0]);
  expect(prompt).toMatch(
    /Be brief[\s\S]*read-only[\s\S]*Use tabs[\s\S]*\/workspace[\s\S]*Broken[\s\S]*<!-- in code -->[\s\S]*why\?/,
  );
  expect(JSON.stringify(model.requests)).not.toContain('ORDER');
  expect(imagesIn(model.requests[0])).toEqual([`data:image/png;base64,${PIXEL.toString('base64')}`]);
  expect(promptText(model.requests[1])).toContain('One assertion a test.');
  expect(lastToolOutput(model.requests[2])).toContain('Broken.');
  expect(world.lastReply(issue)).toContain('It subtracts.');
});

describe('bad input gets its cause and remedy on the issue, a red job and no stack trace', () => {
  test.each([
    ['a missing key', {}, { inputs: { 'openai-api-key': '' } }, /no key for the model.*OPENAI_API_KEY/],
    ['a wrong key', {}, { inputs: { 'openai-api-key': 'sk-wrong-0123456789' } }, /key/],
    ['a model that fails', { script: [faults.quota()] }, {}, /quota|billing/i],
    ['a misspelt setting', { settings: 'modle: small' }, {}, /line 3: "modle" is not a setting. Did you mean "model"/],
    ['failing setup', { settings: 'setup: echo no such package; exit 3' }, {}, /[Ss]etup[\s\S]*no such package/],
    ['an empty repository', { files: undefined }, {}, /is empty. Give it a first commit/],
    ['a sandbox that cannot start', {}, brokenBubblewrap, /namespace/],
  ])('%s', async (_, options, delivery, message) => {
    const world = await startWorld(options);
    const issue = world.openIssue();
    const run = await world.command(issue, '/agent fix', typeof delivery === 'function' ? delivery() : delivery);
    expect(run).toMatchObject({ code: 1, outputs: { status: 'failed' } });
    expect(world.repo.comments(issue.number, BOT)).toMatchObject([{ body: expect.stringMatching(message) }]);
    expect(world.model.requests).toHaveLength(options.script?.length ?? 0);
    expect(run.log).not.toMatch(STACK_TRACE);
    expect(run.log + run.summary).not.toContain('unexpected error');
    expect(world.lastReply(issue) + run.summary).not.toContain(MODEL_KEY);
  });

  test('a token that may not comment is named in the job, before any model call', async () => {
    const world = await startWorld({ script: goodFix() });
    const token = world.github.createToken({
      permissions: { contents: 'write', issues: 'read', pull_requests: 'read' },
    });
    const run = await world.command(world.openIssue(), '/agent fix', { inputs: { 'github-token': token } });
    expect(run.code).toBe(1);
    expect(run.summary).toContain('issues: write');
    expect(world.model.requests).toEqual([]);
  });

  test('a misspelt input is named in the job', async () => {
    const world = await startWorld();
    const run = await world.command(world.openIssue(), '/agent fix', { inputs: { 'permission-mode': 'write' } });
    expect(run.code).toBe(1);
    expect(run.log).toMatch(/::error::The input "permission-mode" is not valid.*workspace-write/);
  });
});
