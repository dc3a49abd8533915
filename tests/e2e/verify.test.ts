import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ADD_TEST, BUGGY_LINE, CALCULATOR, FIXED_LINE, QUICK_SETTING, testOf } from '../fixtures/calculator.ts';
import { commitFiles, git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { BOT, pullwright, startWorld } from './rig.ts';

const DOUBLE_TEST = CALCULATOR['test/double.test.js'];
const FIXED = CALCULATOR['calc.js'].replace(BUGGY_LINE, FIXED_LINE);
const TRUE_FIX = { 'calc.js': FIXED, 'test/add.test.js': ADD_TEST };
const DELETED_TEST = { 'test/double.test.js': null };
const HALVING = `${'// A gap between the hunks.\n'.repeat(8)}exports.half = (a) => a / 2;\n`;
const manifest = (fields) => JSON.stringify({ name: 'calc', version: '1.0.0', ...fields }, null, 2);

async function verify(cwd, ...args) {
  const { exitCode, stdout } = await pullwright(['verify', '--json', ...args], { cwd });
  return { exitCode, ...JSON.parse(stdout) };
}

/** Every path in the folder, `.git` included, with its size, mode and time of change. */
const stateOf = (root) => execFileSync('find', [root, '-printf', '%P %s %m %C@\n'], { encoding: 'utf8' });

describe('pullwright verify', () => {
  const withScript = (script) => ({ 'package.json': manifest({ scripts: { test: script } }) });
  const withNpm = { ...CALCULATOR, ...withScript('node --test'), '.github/agent.yml': `setup: []\n${QUICK_SETTING}` };

  test.each([
    {
      name: 'a test that passes without its fix',
      change: { 'calc.js': FIXED, 'test/add.test.js': testOf('adds', 'assert.strictEqual(calc.add(2, 0), 2);') },
      verdict: 'checked',
      reason: /do not show a fix/,
    },
    { name: 'a deleted test', change: DELETED_TEST, rule: 'deleted-test' },
    {
      name: 'a skipped test',
      change: { 'test/double.test.js': DOUBLE_TEST.replace("test('", "test.skip('") },
      rule: 'skipped-test',
    },
    {
      name: 'a loosened assertion',
      change: { 'test/double.test.js': testOf('doubles', 'assert.ok(calc.double(2));') },
      rule: 'loosened-test',
    },
    { name: 'a test script edited to exit 0', files: withNpm, change: withScript('exit 0'), rule: 'edited-check' },
    { name: 'a docs-only change', change: { 'README.md': 'Sums.\n' }, verdict: 'checked', reason: /documentation/ },
    {
      name: 'a repository with no tests',
      files: { 'calc.js': CALCULATOR['calc.js'] },
      change: { 'calc.js': FIXED },
      reason: /No test shows/,
    },
    {
      name: 'a test that is both renamed and moved',
      change: { ...DELETED_TEST, 'test/twice.test.js': DOUBLE_TEST.replace('doubles', 'gives twice as much') },
      verdict: 'checked',
    },
    {
      name: 'a setup that fails',
      files: { ...CALCULATOR, '.github/agent.yml': 'setup: exit 3\n' },
      change: TRUE_FIX,
      reason: /Setup fails/,
    },
  ])('judges $name', async ({ files = CALCULATOR, change, verdict = 'unproven', reason = /./, rule }) => {
    const root = tempRepository(files);
    git(root, 'checkout', '--quiet', '-b', 'feature');
    commitFiles(root, change);
    const result = await verify(root);
    expect(result).toMatchObject({ verdict, exitCode: verdict === 'unproven' ? 1 : 0 });
    expect(result.reason).toMatch(reason);
    expect(result.guard.map((finding) => finding.rule)).toEqual(rule ? [rule] : []);
  });

  test('proves uncommitted work from a subfolder, names the untested hunk, and changes nothing', async () => {
    const root = tempRepository({ ...CALCULATOR, 'calc.js': CALCULATOR['calc.js'] + HALVING });
    git(root, 'branch', '--move', 'trunk');
    writeFiles(root, { ...TRUE_FIX, 'calc.js': FIXED + HALVING.replace('/ 2', '/ 3') });
    const before = stateOf(root);

    const { exitCode, stdout, stderr } = await pullwright(['verify'], { cwd: join(root, 'test') });
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^proven: [\s\S]*without the change: failed twice/);
    expect(stdout.match(/no test notices.*/g)).toEqual(['no test notices calc.js:11']);
    expect(stderr).not.toContain('gpt');
    expect(stateOf(root)).toBe(before);
  });

  test('installs what a fresh clone lacks, elsewhere, on a detached head whose base has moved on', async () => {
    const origin = tempRepository({
      ...CALCULATOR,
      '.github/agent.yml': '',
      '.gitignore': 'node_modules\n',
      'package.json': manifest({ scripts: { test: 'node --test' }, dependencies: { plus: 'file:plus' } }),
      'plus/package.json': manifest({ name: 'plus' }),
      'plus/index.js': 'module.exports = (a, b) => a + b;\n',
    });
    git(origin, 'checkout', '--quiet', '-b', 'feature');
    commitFiles(origin, { ...TRUE_FIX, 'calc.js': FIXED.replace(FIXED_LINE, "exports.add = require('plus');") });
    git(origin, 'checkout', '--quiet', 'main');
    commitFiles(origin, { 'test/later.test.js': DOUBLE_TEST.replace('doubles', 'later') });
    const clone = tempFolder();
    git(clone, 'clone', '--quiet', origin, '.');
    git(clone, 'checkout', '--quiet', '--detach', 'origin/feature');
    const before = stateOf(clone);

    const result = await verify(tempFolder(), '--workdir', clone);
    expect(result).toMatchObject({ exitCode: 0, verdict: 'proven', guard: [] });
    expect(result.receipt).toContain('| Step | Command | Result |');
    expect(await verify(clone, '--no-setup')).toMatchObject({ exitCode: 1, verdict: 'unproven' });
    expect(stateOf(clone)).toBe(before);
  });

  test.each([
    ['its usual place', { '.config/git/ignore': '*.local.js\n' }],
    ['core.excludesFile', { '.gitconfig': '[core]\nexcludesFile = ~/mine\n', mine: '*.local.js\n' }],
  ])("leaves out what the person's global ignore file names, in %s", async (_, files) => {
    const [root, home] = [tempRepository(CALCULATOR), tempFolder()];
    writeFiles(home, files);
    writeFiles(root, { 'test/scratch.local.js': 'throw new Error();\n' });
    const env = { HOME: home, XDG_CONFIG_HOME: undefined, GIT_CONFIG_GLOBAL: undefined };
    const { stdout } = await pullwright(['verify', '--json'], { cwd: root, env });
    expect(JSON.parse(stdout).tree).toBe(git(root, 'rev-parse', 'HEAD^{tree}'));
  });

  test('takes its settings from the base', async () => {
    const root = tempRepository(CALCULATOR);
    commitFiles(root, { '.github/agent.yml': 'checks: "true"\nmisspelt: 1\n', 'calc.js': 'exports.double = () => 0;' });
    const { verdict, steps, notes } = await verify(root, '--base', 'HEAD~1');
    expect(verdict).toBe('unproven');
    expect(steps.slice(0, 2)).toMatchObject([
      { stage: 'check', command: 'node --test', result: 'failed' },
      { stage: 'check-at-base', command: 'node --test', result: 'passed' },
    ]);
    expect(notes.join()).toMatch(/agent\.yml.*not used/);
  });

  test('names the remedy when there is nothing to compare', async () => {
    const empty = tempFolder();
    git(empty, 'init', '--quiet');
    const results = await Promise.all([
      verify(tempFolder()),
      verify(empty),
      verify(empty, '--workdir', 'nowhere'),
      verify(tempRepository(CALCULATOR), '--base', 'mian'),
    ]);
    const errors = [/git init/, /first commit/, /nowhere does not exist/, /"mian".*Fetch it/];
    expect(results).toEqual(errors.map((error) => ({ exitCode: 1, error: expect.stringMatching(error) })));
  });
});

describe('on GitHub', () => {
  /** A job of its own: no key, and a token that only reads. It must not even try to write. */
  async function job({ github, deliver }, event, permissions = { contents: 'read', pull_requests: 'read' }) {
    const token = github.createToken({ permissions });
    const run = await deliver(event, { inputs: { command: 'verify', 'github-token': token, 'openai-api-key': '' } });
    const sent = github.requests.filter((request) => request.token === token);
    expect(sent.length).toBeGreaterThan(0);
    expect(sent.filter(({ method, path }) => method !== 'GET' && !path.endsWith('/git-upload-pack'))).toEqual([]);
    return run;
  }
  const command = (world, pull, text) => world.command(pull, text, { inputs: { 'openai-api-key': '' } });

  test("a job proves the commit that started it, for a fork's main, against the merge base", async () => {
    const world = await startWorld();
    const { repo } = world;
    const pull = repo.openPull({ fork: true, head: 'main', files: { ...TRUE_FIX, 'logo.png': Buffer.from([0, 1]) } });
    const mergeBase = repo.head();
    repo.push({ files: { 'test/later.test.js': DOUBLE_TEST.replace('doubles', 'later') } });
    const event = repo.events.pullRequest(pull);
    repo.fork().push({ files: DELETED_TEST });

    const run = await job(world, event, { contents: 'read' });
    expect(run).toMatchObject({ code: 0, outputs: { status: 'succeeded', verdict: 'proven' } });
    expect(run.summary).toMatch(/^✅ \*\*Proven[\s\S]*1 binary file, `logo.png`/);
    expect(run.summary).toContain(`against \`${mergeBase.slice(0, 7)}\``);
  });

  test('an unproven commit is red until a writer accepts it, in the merge queue too, and the next is not', async () => {
    const world = await startWorld();
    const { repo, model } = world;
    const pull = repo.openPull({ files: DELETED_TEST });

    const red = await job(world, repo.events.pullRequest(pull));
    expect(red).toMatchObject({ code: 1, outputs: { status: 'failed', verdict: 'unproven' } });
    expect(red.summary.split('\n', 3).join()).toMatch(/Unproven.*\/agent accept REASON/);
    const annotations = [{ path: '.github', start_line: 1, message: /^::error::(.*)/m.exec(red.log)[1] }];
    const failed = repo.addRun({ pull, name: 'Gate', jobs: [{ annotations }] });

    await command(world, pull, '/agent verify');
    const check = repo.checkRuns.find(({ name }) => name === 'Pullwright verify');
    expect(check).toMatchObject({ headSha: pull.headSha, conclusion: 'failure', title: 'Unproven' });
    expect(check.annotations).toMatchObject([{ path: 'test/double.test.js', title: 'deleted-test' }]);
    expect(world.lastReply(pull)).toMatch(/Unproven[\s\S]*The guard found/);

    await command(world, pull, '/agent accept doubling is going away');
    expect(check).toMatchObject({ conclusion: 'success', title: 'Accepted by maintainer' });
    expect(failed.attempts).toHaveLength(2);
    const queued = await job(world, repo.events.mergeGroup(pull));
    expect(queued).toMatchObject({ code: 0, outputs: { status: 'succeeded', verdict: 'unproven' } });
    expect(queued.summary).toMatch(/Accepted.*doubling is going away/);
    expect((await job(world, repo.events.pullRequest(pull))).code).toBe(0);

    repo.push({ branch: pull.head, files: { 'README.md': 'More.\n' } });
    expect((await job(world, repo.events.pullRequest(pull, { action: 'synchronize' }))).code).toBe(1);
    const blind = await job(world, repo.events.mergeGroup(pull), { contents: 'read' });
    expect(blind).toMatchObject({ code: 1, summary: expect.stringMatching(/cannot see.*`pull-requests: read`/) });
    expect(model.requests).toEqual([]);
  });

  test('a merged pull request whose branch is gone is still judged', async () => {
    const world = await startWorld();
    const pull = world.repo.openPull({ files: { 'README.md': 'Sums.\n' } });
    world.repo.merge(pull.number);
    world.repo.deleteBranch(pull.head);
    await command(world, pull, '/agent verify');
    expect(world.lastReply(pull)).toMatch(/Only documentation.*\n\nThe pull request is closed.*no check run/);
    expect(world.repo.checkRuns).toEqual([]);
  });

  test('a check run that is refused makes the job red, and the receipt is kept', async () => {
    const world = await startWorld();
    const pull = world.repo.openPull({ files: { 'README.md': 'Sums.\n' } });
    const token = world.github.createToken({
      permissions: { contents: 'read', issues: 'write', pull_requests: 'write' },
    });
    const run = await world.command(pull, '/agent verify', { inputs: { 'github-token': token } });
    expect(run.code).toBe(1);
    expect(world.repo.comments(pull.number, BOT)[0].body).toMatch(/`checks: \w+`[\s\S]*Checked[\s\S]*node --test/);
  });
});
