import { expect, onTestFinished, test } from 'vitest';
import { UNPROVEN_ERROR } from '../../../src/ci/results.ts';
import { connect } from '../../../src/github/client.ts';
import { acceptCommit, findAcceptance } from '../../../src/tasks/verify/accept.ts';
import { startGitHub } from '../../fakes/github.ts';

const VERIFY_JOB = {
  name: 'gate',
  annotations: [{ path: '.github', start_line: 1, message: `${UNPROVEN_ERROR} No.` }],
};

async function accepting(permissions) {
  const fake = await startGitHub();
  onTestFinished(() => fake.close());
  const repo = fake.createRepository({ files: { 'a.js': '' } });
  const pull = repo.openPull({ files: { 'a.js': 'x' } });
  const github = connect(fake.access(fake.createToken({ permissions })), { owner: repo.owner, name: repo.name });
  const accept = (order) =>
    acceptCommit(github, {
      subject: pull,
      actor: 'maintainer',
      reason: 'The feature is gone, @team',
      requestedAt: new Date().toISOString(),
      ...order,
    });
  return { repo, pull, accept, find: () => findAcceptance(github, pull.number, pull.headSha) };
}

test('only a run whose every failure is verify is run again, and a repeat leaves one record', async () => {
  const { repo, pull, accept, find } = await accepting();
  const runs = [
    repo.addRun({ pull, name: 'Alone', jobs: [VERIFY_JOB], rerun: [{ conclusion: 'success' }] }),
    repo.addRun({ pull, name: 'Mixed', jobs: [VERIFY_JOB, { name: 'deploy' }] }),
    repo.addRun({ pull, name: 'Other', jobs: [{ name: 'verify' }] }),
  ];
  expect(await accept()).toMatch(/`The feature is gone, @team`[\s\S]*Re-run \[.*yourself[\s\S]*Re-running/);
  await accept();
  expect(runs.map(({ attempts }) => attempts.length)).toEqual([2, 1, 1]);
  expect(repo.comments(pull.number)).toHaveLength(1);
  expect(await find()).toEqual({ commit: pull.headSha, by: 'maintainer', reason: 'The feature is gone, @team' });
});

test('it stands when the token can do no more than comment, and a copy by someone else counts for nothing', async () => {
  const { repo, pull, accept, find } = await accepting({ pull_requests: 'write', issues: 'write' });
  expect(await accept()).toMatch(/Accepted[\s\S]*`checks: read`[\s\S]*re-run it.*`actions: read`/);
  expect(await find()).toBeDefined();
  repo.comments(pull.number)[0].author = 'contributor';
  expect(await find()).toBeUndefined();
});

test('it needs a reason, and a commit that was there to be read', async () => {
  const { repo, pull, accept, find } = await accepting();
  expect(await accept({ reason: ' <!-- x --> ' })).toMatch(/Not accepted.*REASON/);
  repo.addRun({ pull });
  const requestedAt = new Date(Date.now() - 5000).toISOString();
  expect(await accept({ requestedAt })).toMatch(/Not accepted.*pushed after your comment/);
  expect(await find()).toBeUndefined();
});

test('a verify job that is red while the rest of its run goes on is named for a re-run', async () => {
  const { repo, pull, accept } = await accepting();
  repo.addRun({ pull, jobs: [{ ...VERIFY_JOB, status: 'completed' }], status: 'in_progress' });
  expect(await accept()).toMatch(/Re-run \[.*yourself/);
});
