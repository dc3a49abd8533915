import { expect, test } from 'vitest';
import {
  ADD_TEST,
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
import { startAppWorld } from './app-rig.ts';
import { BOT, startWorld } from './rig.ts';

test("a pull request fits the team's settings, template and titles, and follows a later commit", async () => {
  const template = '## What\n\n## Checklist\n\n- [ ] Tests added\n- [ ] Changelog updated\n';
  const { repo, model, command, openIssue } = await startWorld({
    files: { ...CALCULATOR, '.github/PULL_REQUEST_TEMPLATE.md': template },
    settings: `commits: {signOff: true}
pullRequests: {base: develop, branchPrefix: bots/, labels: robot, reviewers: [stranger, '@maintainer', acme/core]}`,
    script: [applyPatch(testEdit), submit({ outcome: 'blocked', title: 'Test add', summary: 'Only a test.' })],
  });
  for (const message of ['feat: add a', 'fix(ui): mend b', 'chore: bump c']) repo.push({ message });
  repo.push({ branch: 'develop', files: { 'next.txt': '' }, message: 'feat: begin the next' });
  const issue = openIssue();
  await command(issue, '/agent fix');
  const [pull] = repo.pulls;
  expect(pull).toMatchObject({ head: 'bots/issue-1', base: 'develop', title: 'fix: test add', labels: ['robot'] });
  expect(pull.reviewers).toBeUndefined();
  expect(pull.body).toContain('## What\n\nOnly a test.\n\n## Checklist\n\n- [ ] Tests added\n- [ ] Changelog updated');
  expect(JSON.stringify(model.requests[0])).toMatch(/fix\(ui\): mend b.*Changelog updated/);
  const [first] = repo.comments(issue.number, BOT);
  expect(first.body).toMatch(/Finish it yourself[\s\S]*CI does not start by itself/);

  pull.labels = [];
  repo.settings.requireSignatures = true;
  model.push(applyPatch(fixEdit), submit({ commit_title: 'Flip the sign' }));
  await command(pull, '/agent fix');
  expect(pull).toMatchObject({ title: 'fix: make add add', draft: false, labels: [] });
  expect(pull.reviewers).toEqual(['maintainer', 'team:core']);
  expect(pull.body).toMatch(/## What\n\n`add` used the wrong sign[\s\S]*\[x\] Tests added\n- \[ \] Changelog/);
  expect(first.body).not.toContain('Finish it yourself');
  const [second] = repo.comments(pull.number, BOT);
  expect(second.body).toMatch(/`stranger` of `pullRequests.reviewers` could not be asked/);
  expect(second.body).not.toContain('CI does not start by itself');

  const log = (format) => repo.git('log', `--format=${format}`, 'develop..bots/issue-1').split('\n');
  expect(log('%s')).toEqual(['fix: flip the sign', 'fix: test add']);
  expect(log('%(trailers:key=Signed-off-by,valueonly,separator=%x2C)')).toEqual(log('%an <%ae>'));
});

test('in the App too, --base on an issue targets a release branch, under the same settings', async () => {
  const settings = 'commits: {signOff: true}\npullRequests: {labels: robot, reviewers: maintainer}';
  const { repo, bot, command, openIssue } = await startAppWorld({ settings, script: goodFix() });
  const release = repo.push({ branch: 'release/1', files: { 'version.txt': '1' } });
  await command(openIssue(), '/agent fix --base release/1');
  expect(repo.pulls).toMatchObject([{ head: 'agent/issue-1-to-release-1', base: 'release/1', draft: false }]);
  expect(repo.git('rev-parse', 'agent/issue-1-to-release-1^')).toBe(release);
  expect(repo.pulls[0]).toMatchObject({ labels: ['robot'], reviewers: ['maintainer'] });
  expect(repo.git('log', '-1', '--format=%B', repo.pulls[0].head)).toContain(`Signed-off-by: ${bot} <`);
});

const FIX = { 'calc.js': CALCULATOR['calc.js'].replace(BUGGY_LINE, FIXED_LINE), 'test/add.test.js': ADD_TEST };

async function mergedFix(releaseFiles, script, settings) {
  const world = await startWorld({ script, settings });
  const { repo } = world;
  const release = repo.push({ branch: 'release/1', files: releaseFiles });
  repo.push({ files: { 'newer.txt': '' } });
  const merged = repo.openPull({ title: 'Mend add', files: FIX });
  repo.merge(merged.number);
  repo.deleteBranch(merged.head);
  return { ...world, release, merged };
}

test('--base on a merged pull request backports it once, with a proof of its own and no model', async () => {
  const { repo, model, command, lastReply, release, merged } = await mergedFix(
    { 'version.txt': '1' },
    [],
    'format: sed -i s/a.+.b/b+a/ {files}\n',
  );
  const { outputs } = await command(merged, '/agent fix --base release/1');
  expect(outputs).toMatchObject({ verdict: 'proven', branch: 'agent/backport-1-to-release-1' });
  expect(repo.pulls.at(-1)).toMatchObject({ title: 'Mend add (backport to release/1)', base: 'release/1' });
  expect(repo.pulls.at(-1).body).toContain('Backports #1');
  expect(repo.git('rev-parse', `${outputs.branch}^@`)).toBe(release);
  expect(repo.file('calc.js', outputs.branch)).toBe(FIX['calc.js']);
  expect(repo.git('diff', '--name-only', release, outputs.branch).split('\n')).toEqual(Object.keys(FIX));

  await command(merged, '/agent fix --base release/1');
  expect(lastReply(merged)).toMatch(/#2 backports this to `release\/1` already/);
  expect(model.requests).toEqual([]);
});

test('the model resolves the conflicts of a backport', async () => {
  const older = { 'calc.js': CALCULATOR['calc.js'].replace(BUGGY_LINE, 'exports.add = (x, y) => x - y;') };
  const script = [submit(), shell(`sed -i '/^[<=>]\\{7\\}/d; /x - y/d' calc.js`), submit()];
  const { repo, model, command, merged } = await mergedFix(older, script);
  const { outputs } = await command(merged, '/agent fix --base=release/1');
  expect(outputs.verdict).toBe('proven');
  expect(JSON.stringify(model.requests.at(-1))).toContain('Conflict markers are left');
  expect(repo.file('calc.js', outputs.branch)).toBe(FIX['calc.js']);
});
