import { expect, test } from 'vitest';
import { lastToolOutput, MODEL_KEY, say, toolOutputs } from '../fakes/model.ts';
import {
  applyPatch,
  BUGGY_LINE,
  CALCULATOR,
  FIXED_LINE,
  fixEdit,
  goodFix,
  shell,
  submit,
  testEdit,
} from '../fixtures/calculator.ts';
import { addFile } from '../fixtures/patches.ts';
import { BOT, startWorld } from './rig.ts';

const BRANCH = 'agent/issue-1';
const GITLINK = '1234567890123456789012345678901234567890';

async function fix(options, prepare) {
  const world = await startWorld(options);
  const issue = world.openIssue();
  prepare?.(world);
  const run = await world.command(issue, '/agent fix');
  return { ...world, run, issue, reply: world.lastReply(issue) };
}

test.each([
  ['pushed', ''],
  ['signed through the API', 'commits: {signed: true}'],
])('the tree that is %s is the tree that the model left, byte for byte', async (_, settings) => {
  const windows = `\uFEFF${CALCULATOR['calc.js'].replaceAll('\n', '\r\n')}`;
  const { repo, model, run } = await fix({
    settings,
    files: {
      ...CALCULATOR,
      'calc.js': windows,
      'old.txt': 'one\ntwo\nthree\nfour\n',
      'gone.txt': 'x\n',
      'run.sh': { content: 'true\n', mode: '100755' },
      '.gitmodules': '[submodule "private"]\n\tpath = private\n\turl = ../private.git\n',
      private: { sha: GITLINK, mode: '160000' },
    },
    script: [
      applyPatch(fixEdit, testEdit),
      shell(
        'mv old.txt new.txt; echo five >> new.txt; cp run.sh copy.sh; rm gone.txt; ln -s calc.js link; git add -A; git write-tree',
      ),
      submit(),
      // The host asks once about the files that no test notices.
      submit(),
    ],
  });
  expect(run.outputs.verdict).toBe('proven');
  expect(lastToolOutput(model.requests[2])).toContain(repo.git('rev-parse', `${BRANCH}^{tree}`));
  expect(repo.file('calc.js', BRANCH)).toBe(windows.replace(BUGGY_LINE, FIXED_LINE));
  expect(repo.tree(BRANCH)).toMatchObject({ 'copy.sh': '100755', link: '120000', private: '160000' });
  expect(repo.signed.has(repo.head(BRANCH))).toBe(settings !== '');
});

test('a rule that requires signatures is met without a setting, and writes that answer 502 are not doubled', async () => {
  const { repo, run, issue } = await fix({ script: goodFix() }, ({ github, repo }) => {
    repo.settings.requireSignatures = true;
    github.fail('POST /issues/*/comments', { after: true });
    github.fail('POST /pulls', { after: true });
  });
  expect(run.code).toBe(0);
  expect(repo.signed.has(repo.head(BRANCH))).toBe(true);
  expect(repo.pulls).toHaveLength(1);
  expect(repo.comments(issue.number, BOT)).toHaveLength(1);
});

test.each([
  ['a workflow', '.github/workflows/ci.yml', /edits a workflow/],
  ['a Git LFS path', 'logo.bin', /Git LFS/],
])('a change to %s is explained and given as a patch, with no push tried', async (_, path, why) => {
  const { repo, github, run, reply } = await fix({
    files: { ...CALCULATOR, '.gitattributes': '*.bin filter=lfs\n' },
    script: [applyPatch(addFile(path, 'on: push')), submit({ outcome: 'blocked' })],
  });
  expect(run.code).toBe(1);
  expect(reply).toMatch(why);
  expect(reply).toContain(`+++ b/${path}`);
  expect(repo.branches).toEqual(['main']);
  expect(github.requestsTo('POST /git-receive-pack')).toEqual([]);
});

test('where Actions may not open pull requests, the branch is kept, and replaced once they may', async () => {
  const world = await fix({ script: [...goodFix(), ...goodFix()] }, ({ repo }) => {
    repo.settings.actionsMayOpenPulls = false;
  });
  const { repo, run, reply, issue } = world;
  expect(run).toMatchObject({ code: 1, outputs: { branch: BRANCH } });
  expect(reply).toContain(`/compare/main...${BRANCH}`);
  expect(reply).toContain('Allow GitHub Actions to create and approve pull requests');

  repo.settings.actionsMayOpenPulls = true;
  const main = repo.push({ files: { 'later.txt': '' } });
  await world.command(issue, '/agent fix');
  expect(repo.pulls).toMatchObject([{ head: BRANCH }]);
  expect(repo.git('rev-parse', `${BRANCH}^`)).toBe(main);
});

test("with a person's own token, a branch of their own commits is built on and never replaced", async () => {
  const { repo, github, openIssue, command } = await startWorld({ script: goodFix() });
  const mine = repo.push({ branch: BRANCH, files: { 'mine.txt': 'mine' }, author: 'maintainer' });
  await command(openIssue(), '/agent fix', { inputs: { 'github-token': github.createToken({ login: 'maintainer' }) } });
  expect(repo.git('rev-parse', `${BRANCH}^`)).toBe(mine);
});

test('a fault in the proof keeps the work as a draft, and the job is red', async () => {
  // No command line can name all these tests.
  const deep = `test/${`${'x'.repeat(250)}/`.repeat(12)}`;
  const { repo, run } = await fix({
    script: [
      applyPatch(fixEdit),
      shell(`mkdir -p ${deep} && cd ${deep} && touch {1..50}.test.js`),
      submit(),
      say('I give up.'),
    ],
  });
  expect(repo.pulls).toMatchObject([{ draft: true, body: expect.stringMatching(/Failed.*too long/) }]);
  expect(repo.file('calc.js', BRANCH)).toContain(FIXED_LINE);
  expect(run.code).toBe(1);
});

test("the work lands despite a branch called agent, 502s from git and the base's new workflows", async () => {
  const workflow = '.github/workflows/ci.yml';
  const world = await fix({ files: { ...CALCULATOR, [workflow]: 'on: push\n' } }, ({ github, repo, model }) => {
    repo.setBranch('agent', repo.head());
    repo.settings.refusesOutdatedWorkflows = true;
    github.fail('POST /git-upload-pack');
    github.fail('POST /git-receive-pack');
    model.push(applyPatch(fixEdit, testEdit), () => {
      repo.push({ files: { [workflow]: 'on: pull_request\n' } });
      return submit();
    });
  });
  const { repo, run, reply, model } = world;
  expect(run).toMatchObject({ code: 0, outputs: { branch: 'agent-issue-1', verdict: 'proven' } });
  const [proven, base] = repo.git('rev-parse', 'agent-issue-1^1', 'agent-issue-1^2').split('\n');
  expect(base).toBe(repo.head());
  expect(repo.pulls).toMatchObject([{ body: expect.stringContaining(`The receipt is for ${proven}`) }]);
  expect(reply).toContain('only with that branch merged in');

  // Someone else's branch gets no merge that they did not ask for.
  const theirs = repo.openPull({ files: { 'notes.txt': '' } });
  repo.push({ files: { [workflow]: 'on: merge_group\n' } });
  model.push(...goodFix());
  await world.command(theirs, '/agent fix add');
  expect(world.lastReply(theirs)).toMatch(
    /edits no workflow, but the base's workflows have changed[\s\S]*\+\+\+ b\/calc.js/,
  );
});

test('a push that keeps meeting server errors leaves the patch, and blames no permission', async () => {
  const { run, reply } = await fix({ script: goodFix() }, ({ github }) =>
    github.fail('POST /git-receive-pack', { times: 9 }),
  );
  expect(run.code).toBe(1);
  expect(reply).toMatch(/4 attempts with a server error[\s\S]*\+\+\+ b\/calc.js/);
  expect(reply).not.toContain('contents');
});

test("a person's push during the run is left alone, and the work goes to a side branch", async () => {
  const { repo, run, reply } = await fix({}, ({ model, repo }) => {
    model.push(applyPatch(fixEdit, testEdit), () => {
      repo.push({ branch: BRANCH, files: { 'mine.txt': 'mine' } });
      return submit();
    });
  });
  expect(repo.file('calc.js', BRANCH)).toContain(BUGGY_LINE);
  expect(repo.file('calc.js', run.outputs.branch)).toContain(FIXED_LINE);
  expect(reply).toContain('Someone else has pushed');
});

test('a token that may not push leaves the patch in the comment and names the permission', async () => {
  const world = await startWorld({ script: goodFix() });
  const token = world.github.createToken({
    permissions: { contents: 'read', issues: 'write', pull_requests: 'write' },
  });
  const issue = world.openIssue();
  const run = await world.command(issue, '/agent fix', { inputs: { 'github-token': token } });
  expect(run.code).toBe(1);
  expect(world.lastReply(issue)).toMatch(/contents: write[\s\S]*\+exports\.add = \(a, b\) => a \+ b;/);
});

test('the model reaches no credential or host, and its words ping, close, load and command nothing', async () => {
  const words = 'cc @acme/team, closes #3 ![x](https://images.example/x.png) ##[error]no\n::error::no\n\n/agent fix';
  const { repo, model, github, run, reply } = await fix({
    script: [
      shell('env; cat /proc/[0-9]*/environ .git/config ~/.gitconfig; echo "::error::no ##[error]no"'),
      shell('curl --silent --max-time 20 https://blocked.example/'),
      applyPatch(fixEdit, testEdit),
      shell(`echo 'console.log("ghp_" + "a1".repeat(18));' >> test/add.test.js`),
      submit({ title: 'Fixes #3 for @acme/team', summary: `${words} ${MODEL_KEY}`, next_actions: [MODEL_KEY] }),
    ],
  });
  const seen = toolOutputs(model.requests.at(-1)).join('\n');
  expect(seen).toContain('PATH=');
  for (const secret of [github.token, btoa(`x-access-token:${github.token}`), MODEL_KEY])
    expect(seen).not.toContain(secret);

  const [pull] = repo.pulls;
  const prose = [pull.title, pull.body, repo.git('log', '-1', '--format=%B', BRANCH)]
    .join('\n')
    .replace(/`[^`\n]*`/g, '');
  expect(prose).not.toMatch(/@acme|(closes|fixes) #3|!\[|^\/agent/im);
  const stored = atob(pull.body.split(' ')[3].replaceAll('-', '+').replaceAll('_', '/'));
  for (const secret of [MODEL_KEY, 'ghp_a1a1']) expect(pull.body + stored + run.summary).not.toContain(secret);
  expect(run.log).not.toMatch(/##\[error\]|^\s*::error::/m);
  expect(reply).toMatch(/blocked\.example.*network\.allow/);
});
