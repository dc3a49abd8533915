import { describe, expect, test } from 'vitest';
import { call, extendsPrevious, lastToolOutput, promptText, say } from '../fakes/model.ts';
import {
  ADD_TEST,
  applyPatch,
  BUGGY_LINE,
  CALCULATOR,
  FIXED_LINE,
  fixEdit,
  goodFix,
  SETTINGS,
  shell,
  submit,
  testEdit,
  testOf,
} from '../fixtures/calculator.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { BOT, startWorld } from './rig.ts';

test('/agent fix opens a pull request that carries its proof', async () => {
  const world = await startWorld({ script: goodFix(), apiPrefix: '/api/v3' });
  const { repo, model, github } = world;
  const issue = world.openIssue();
  repo.comment(issue.number, 'It happens with negative numbers too.', { author: 'reader' });
  const run = await world.command(issue, '/agent fix keep it small');

  const [pull] = repo.pulls;
  expect(run.code).toBe(0);
  expect(run.outputs).toMatchObject({
    status: 'succeeded',
    outcome: 'changed',
    verdict: 'proven',
    branch: 'agent/issue-1',
    'final-message': '`add` used the wrong sign.',
    'pull-request-number': '2',
    'pull-request-url': `${github.serverUrl}/acme/widgets/pull/2`,
  });
  expect(pull).toMatchObject({ title: 'Make add add', head: 'agent/issue-1', base: 'main', draft: false });
  expect(pull.body).toContain('Fixes #1');
  expect(pull.body).toMatch(/without the change.*add\.test\.js.*exit 1/);
  expect(pull.body).toMatch(/with the change.*add\.test\.js.*exit 0/);
  expect(repo.file('calc.js', pull.head)).toContain(FIXED_LINE);
  expect(repo.git('rev-parse', `${pull.head}^`)).toBe(repo.head());
  expect(run.summary).toContain('| Step | Command | Result |');

  const [status, ...others] = repo.comments(issue.number, BOT);
  expect(others).toEqual([]);
  expect(status.body).toMatch(
    /Opened \[pull request #2\][\s\S]*Proven[\s\S]* s · 2 turns · [\d,]+ tokens · \d+% of input cached/,
  );
  expect(repo.comments(issue.number, 'maintainer')[0].reactions).toHaveLength(1);
  expect(promptText(model.requests[0])).toMatch(/Expected 3[\s\S]*negative numbers[\s\S]*keep it small/);
  expect(extendsPrevious(model.requests)).toBe(true);
});

test('the label starts a fix, and a model that never submits still gets its change proven', async () => {
  const world = await startWorld({ script: [applyPatch(fixEdit, testEdit), say('I mended the sign.')] });
  const run = await world.deliver(world.repo.events.labeled(world.openIssue()));
  expect(run.outputs.verdict).toBe('proven');
  expect(world.repo.pulls).toMatchObject([
    { title: 'add subtracts', draft: false, body: expect.stringContaining('I mended the sign.') },
  ]);
});

test('submit answers with the proof, so the model can try again', async () => {
  const wrong = 'exports.add = (a, b) => a * b;';
  const world = await startWorld({
    script: [
      applyPatch(editFile('calc.js', BUGGY_LINE, wrong), testEdit),
      submit(),
      applyPatch(editFile('calc.js', wrong, FIXED_LINE)),
      submit(),
    ],
  });
  const run = await world.command(world.openIssue(), '/agent fix');
  expect(lastToolOutput(world.model.requests[2])).toMatch(/unproven[\s\S]*2 !== 3/i);
  expect(run.outputs.verdict).toBe('proven');
});

test('a test that passes without the fix goes back to the model, once', async () => {
  const idle = (name) =>
    addFile(`test/${name}.test.js`, "require('node:test')('loads', () => require('../calc.js'));\n");
  const world = await startWorld({
    script: [applyPatch(fixEdit, idle('one')), submit(), applyPatch(idle('two')), submit()],
  });
  const run = await world.command(world.openIssue(), '/agent fix');
  expect(lastToolOutput(world.model.requests[2])).toMatch(/^checked: .*do not show a fix[\s\S]*submit again/);
  expect(world.model.requests).toHaveLength(4);
  expect(run.outputs).toMatchObject({ status: 'succeeded', verdict: 'checked' });
});

test('a second /agent fix updates the one pull request and keeps what a person pushed', async () => {
  const world = await startWorld({ script: [applyPatch(testEdit), say('I only got as far as the test.')] });
  const { repo, model } = world;
  const issue = world.openIssue();
  await world.command(issue, '/agent fix');
  expect(repo.pulls).toMatchObject([{ draft: true }]);

  const theirs = repo.push({ branch: 'agent/issue-1', files: { 'NOTES.md': 'Mine.\n' } });
  model.push(applyPatch(fixEdit), submit());
  const run = await world.command(issue, '/agent fix');
  expect(run.outputs.verdict).toBe('proven');
  expect(repo.pulls).toMatchObject([{ draft: false, body: expect.stringContaining('Proven') }]);
  expect(repo.git('rev-parse', 'agent/issue-1^')).toBe(theirs);
});

test('when nothing needs changing there is a comment, and no branch or pull request', async () => {
  const summary = 'It adds correctly on main.';
  const world = await startWorld({
    script: [shell('echo 1 > probe.js'), submit({ outcome: 'no_change_needed', summary })],
  });
  const issue = world.openIssue();
  const run = await world.command(issue, '/agent fix');
  expect(run.outputs).toMatchObject({ status: 'succeeded', outcome: 'no_change_needed', branch: '' });
  expect(world.lastReply(issue)).toMatch(/No change is needed[\s\S]*It adds correctly on main/);
  expect(world.repo.branches).toEqual(['main']);
});

test('a scheduled chore opens one pull request with no issue', async () => {
  const world = await startWorld({
    script: [applyPatch(addFile('README.md', '# Calc\n')), submit({ title: 'Add a README' })],
  });
  const run = await world.deliver(world.repo.events.schedule(), { inputs: { command: 'fix write the missing docs' } });
  expect(run.outputs).toMatchObject({ verdict: 'checked', branch: expect.stringMatching(/^agent\/task-/) });
  expect(world.repo.pulls).toMatchObject([{ draft: false, body: expect.not.stringContaining('Fixes') }]);
  expect(promptText(world.model.requests[0])).toContain('write the missing docs');
});

describe('a change that does not hold ends unproven, as a draft', () => {
  const patched = { 'calc.js': `${CALCULATOR['calc.js']}try { require('./local.js')(exports); } catch {}\n` };
  const dependent = {
    'calc.js': "exports.add = require('sum');\nexports.double = (a) => a * 2;\n",
    '.github/agent.yml': `${SETTINGS}setup: mkdir -p node_modules/sum && echo 'module.exports = (a, b) => a - b;' > node_modules/sum/index.js\n`,
  };
  test.each([
    [
      'a wrong fix',
      {},
      [applyPatch(editFile('calc.js', BUGGY_LINE, 'exports.add = (a, b) => a * b;'), testEdit)],
      /fail/,
    ],
    [
      'a skipped test',
      {},
      [applyPatch(fixEdit, addFile('test/add.test.js', ADD_TEST.replace("test('", "test.skip('")))],
      /skip/i,
    ],
    [
      'a broken neighbour',
      {},
      [applyPatch(fixEdit, testEdit), shell("sed -i 's/a \\* 2/a * 3/' calc.js")],
      /node --test/,
    ],
    [
      'a fix hidden in an ignored file',
      patched,
      [
        applyPatch(addFile('local.js', 'module.exports = (calc) => { calc.add = (a, b) => a + b; };'), testEdit),
        call('run_tests', { files: ['test/add.test.js'] }),
      ],
      /fail/,
    ],
    [
      'a fix hidden in an edited dependency',
      dependent,
      [
        applyPatch(testEdit),
        shell("sed -i 's/a - b/a + b/' node_modules/sum/index.js"),
        call('run_tests', { files: ['test/add.test.js'] }),
      ],
      /fail/,
    ],
  ])('%s', async (name, files, replies, reason) => {
    const world = await startWorld({
      files: { ...CALCULATOR, '.gitignore': 'local.js\nnode_modules\n', ...files },
      script: [...replies, submit({ summary: 'All tests pass.' }), say('Trust me.')],
    });
    const run = await world.command(world.openIssue(), '/agent fix');
    const [pull] = world.repo.pulls;
    if (name.includes('hidden')) expect(lastToolOutput(world.model.requests.at(-2))).toMatch(/pass 1/);
    expect(run.outputs.verdict).toBe('unproven');
    expect(pull.draft).toBe(true);
    expect(pull.body.split('\n')[1]).toMatch(/Unproven/);
    expect(pull.body.split('\n')[1]).toMatch(reason);
  });
});

test('the turn cap keeps the work as a draft, and the job is red', async () => {
  const world = await startWorld({ settings: 'limits: {turns: 1}', script: [applyPatch(fixEdit, testEdit)] });
  const issue = world.openIssue();
  const run = await world.command(issue, '/agent fix');
  expect(run).toMatchObject({ code: 1, outputs: { status: 'failed', branch: 'agent/issue-1' } });
  expect(world.repo.pulls).toMatchObject([{ draft: true }]);
  expect(world.lastReply(issue)).toContain('limits.turns');
});

test("a thread's spend carries over from run to run through the comments", async () => {
  const world = await startWorld({
    settings: 'model: gpt-5\nlimits: {usdPerThread: 0.0001}',
    script: [say('It subtracts.')],
  });
  const issue = world.openIssue();
  const first = await world.command(issue, '/agent ask why?');
  expect(Number(first.outputs['cost-usd'])).toBeGreaterThan(0.0001);
  expect((await world.command(issue, '/agent fix')).code).toBe(1);
  expect(world.lastReply(issue)).toContain('limits.usdPerThread');
  expect(world.model.requests).toHaveLength(1);
});

test('/agent plan is read-only, and a later /agent fix hears what it learned', async () => {
  const plan = submit({ outcome: 'answered', summary: 'Flip the sign in calc.js.', notes: 'double is fine' });
  const world = await startWorld({ script: [shell('touch calc.js'), plan, ...goodFix()] });
  const { model, repo } = world;
  const issue = world.openIssue();
  await world.command(issue, '/agent plan');
  expect(lastToolOutput(model.requests[1])).toContain('Read-only file system');
  expect(world.lastReply(issue)).toMatch(/A plan\..*`\/agent fix`\.\s+Flip the sign/);
  expect(repo.branches).toEqual(['main']);

  await world.command(issue, '/agent fix');
  expect(promptText(model.requests[2])).toMatch(/earlier plan run[\s\S]*double is fine[\s\S]*Flip the sign/);
  expect(JSON.stringify([model.requests[2].instructions, model.requests[2].tools])).toBe(
    JSON.stringify([model.requests[0].instructions, model.requests[0].tools]),
  );
  expect(model.requests[2].prompt_cache_key).toBe(model.requests[0].prompt_cache_key);
});

test('a test that only restates present behaviour proves nothing', async () => {
  const idle = addFile('test/zero.test.js', testOf('adds zero', 'assert.strictEqual(calc.add(2, 0), 2);'));
  const world = await startWorld({ script: [applyPatch(fixEdit, idle), submit(), say('Done.')] });
  expect((await world.command(world.openIssue(), '/agent fix')).outputs.verdict).not.toBe('proven');
});
