import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { getRun, isFailure, listJobs, listRuns, rerunFailedJobs, saveJobLog } from '../../src/github/actions.ts';
import { ensureCheckRun, listAnnotations, listCheckRuns } from '../../src/github/checks.ts';
import { tempFolder } from '../support/folders.ts';
import { connected } from './rig.ts';

describe('workflow runs', () => {
  test('are found by commit and workflow, with their jobs and annotations', async () => {
    const { repo, github } = await connected();
    const pull = repo.openPull({ fork: true, files: { a: 'a' } });
    const onBase = repo.addRun({ jobs: [{ conclusion: 'success' }] });
    repo.addRun({ name: 'Docs' });
    const annotations = [{ path: 'a', start_line: 1, message: 'Wrong' }];
    const run = repo.addRun({ pull, jobs: [{ name: 'lint', conclusion: 'success' }, { annotations }] });
    expect(await listRuns(github, { headSha: pull.headSha })).toMatchObject([
      { id: run.id, headRepository: 'contributor/widgets', actor: 'contributor' },
    ]);
    expect(await listRuns(github, { headSha: repo.head(), workflowId: run.workflowId })).toMatchObject([
      { id: onBase.id },
    ]);
    expect(await listRuns(github, { limit: 2 })).toHaveLength(2);
    const failed = (await listJobs(github, run.id)).filter((job) => isFailure(job.conclusion));
    expect(failed).toMatchObject([{ name: 'test', steps: [{ number: 1, conclusion: 'failure' }] }]);
    expect(await listAnnotations(github, failed[0].id)).toMatchObject([{ path: 'a', line: 1, level: 'failure' }]);
  });

  test('a log is saved, cut, expired or missing', async () => {
    const { repo, github } = await connected();
    const run = repo.addRun({ jobs: [{ log: 'It failed\n' }, { log: '' }, { log: { expired: true } }, {}] });
    const [full, empty, expired, missing] = run.attempts[0].jobs.map(({ id }) => id);
    const file = join(tempFolder(), 'job.log');
    expect(await saveJobLog(github, full, file)).toEqual({ kind: 'saved', bytes: 10, truncated: false });
    expect(readFileSync(file, 'utf8')).toBe('It failed\n');
    expect(await saveJobLog(github, full, file, 2)).toEqual({ kind: 'saved', bytes: 2, truncated: true });
    expect(readFileSync(file, 'utf8')).toBe('It');
    expect(await saveJobLog(github, empty, file)).toMatchObject({ bytes: 0 });
    expect(await saveJobLog(github, expired, file)).toEqual({ kind: 'expired' });
    expect(await saveJobLog(github, missing, file)).toEqual({ kind: 'missing' });
  });

  test('are re-run once, and not while active', async () => {
    const { fake, repo, github } = await connected();
    const { id } = repo.addRun({ rerun: [{ conclusion: 'success' }], rerunPolls: 3 });
    fake.fail('POST /rerun-failed-jobs', { after: true });
    expect(await rerunFailedJobs(github, { id, attempt: 1 })).toEqual({ kind: 'started', attempt: 2 });
    expect(await rerunFailedJobs(github, { id, attempt: 1 })).toEqual({ kind: 'started', attempt: 2 });
    expect((await getRun(github, id)).status).toBe('in_progress');
    expect(await getRun(github, id)).toMatchObject({
      attempt: 2,
      conclusion: 'success',
      triggeringActor: 'github-actions[bot]',
    });
    expect(await getRun(github, id, 1)).toMatchObject({ conclusion: 'failure' });
    expect(await listJobs(github, id, 1)).toMatchObject([{ conclusion: 'failure' }]);
    const active = repo.addRun({ status: 'in_progress' });
    expect(await rerunFailedJobs(github, { id: active.id, attempt: 1 })).toMatchObject({ kind: 'refused' });
  });
});

test('a check run is made once, and gets each of 120 annotations once despite faults', async () => {
  const { fake, repo, github } = await connected();
  const report = { name: 'Pullwright', headSha: repo.head(), externalId: 'run-1', title: 'Working', summary: '' };
  fake.fail('POST /check-runs', { after: true });
  expect((await ensureCheckRun(github, report)).status).toBe('in_progress');

  const annotations = Array.from({ length: 120 }, (_, index) => ({
    path: 'a',
    line: index + 1,
    level: 'warning',
    message: 'Look',
  }));
  const buttons = [{ label: 'Fix this', description: 'Ask for a fix', identifier: 'fix' }];
  const final = { ...report, conclusion: 'failure', summary: '語'.repeat(40_000), annotations, buttons };
  fake.fail('PATCH /check-runs/*');
  fake.fail('PATCH /check-runs/*', { after: true });
  const { id } = await ensureCheckRun(github, final);
  await ensureCheckRun(github, final);
  expect(await listCheckRuns(github, 'main', { all: true })).toMatchObject([{ id, conclusion: 'failure' }]);
  expect(await listAnnotations(github, id)).toMatchObject(annotations);
  expect(repo.checkRuns[0].buttons).toEqual(buttons);
});
