import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gatherEvidence } from '../../../src/ci/evidence.ts';
import { clueIn } from '../../../src/ci/reading.ts';
import { settingsSchema } from '../../../src/contract/settings.ts';
import { openMirror } from '../../../src/git/mirror.ts';
import { getRun } from '../../../src/github/actions.ts';
import { rerunOnce } from '../../../src/tasks/investigate/rerun.ts';
import { machineEnv } from '../../fakes/runner.ts';
import { logOf, WITH_CI, WORKFLOW } from '../../fixtures/ci.ts';
import { connected } from '../../github/rig.ts';
import { tempFolder } from '../../support/folders.ts';

/** As much of a run on a pull request as reading CI needs. */
async function onPull({ files, token } = {}) {
  const { repo, github, connectAs } = await connected({ files: { ...WITH_CI, ...files } });
  const pull = repo.openPull({ files: { 'README.md': 'Hello\n' } });
  const scratch = tempFolder();
  const remote = { url: github.links.clone, token: github.access.token };
  const mirror = await openMirror({
    path: join(scratch, 'mirror'),
    machine: { env: machineEnv(), hiddenPaths: [] },
    remote,
  });
  const code = { ref: `refs/pull/${pull.number}/head`, commit: await mirror.fetch(pull.headSha) };
  const run = {
    hosted: { github: token ? connectAs(token) : github, mirror },
    request: {},
    host: { pollMs: 10 },
    settings: settingsSchema.parse({}),
    scratch,
    signal: new AbortController().signal,
    emit() {},
    redact: (text) => text,
    addSecret() {},
  };
  const rerun = async ({ id }, deadline = run.signal) =>
    rerunOnce(run, await getRun(github, id), {
      scope: { kind: 'pull', code },
      comparison: { tested: code.commit },
      deadline,
    });
  return { repo, pull, run, rerun, gather: () => gatherEvidence({ ...run, ...run.hosted }, code.commit) };
}

test('an empty, expired, missing, binary or one-line 100 MB log is named for what it is', async () => {
  const { repo, pull, gather } = await onPull();
  const file = join(tempFolder(), 'long.log');
  writeFileSync(file, `${'x'.repeat(100e6)} Error: the end`);
  const binary = gzipSync(Array.from({ length: 5000 }, (_, index) => index ** 3).join());
  const logs = { empty: '', expired: { expired: true }, missing: undefined, binary, long: { file } };
  const jobs = Object.entries(logs).map(([name, log]) => ({ name, log, steps: [{ name, conclusion: 'failure' }] }));
  repo.addRun({ pull, jobs });

  const { failures, blocks } = await gather();
  expect(failures.map(({ lead }) => lead.log)).toEqual(['empty', 'expired', 'missing', 'binary', 'read']);
  expect(blocks[3]).toContain('The log is not text.');
  expect(blocks[4]).toContain('Error: the end');
  expect(blocks.join().length).toBeLessThan(10_000);
});

test('jobs are grouped by what fails, and our own are left out', async () => {
  const verify = 'jobs: { proof: { steps: [{ uses: acme/pullwright@v1 }] } }';
  const { repo, pull, gather } = await onPull({ files: { '.github/workflows/proof.yml': verify } });
  const ours = { name: 'proof', steps: [{ name: 'Run acme/pullwright@v1', conclusion: 'failure' }] };
  repo.addRun({ pull, name: 'Proof', jobs: [ours] });
  repo.addRun({ pull, name: 'Pullwright review' });
  expect(await gather()).toMatchObject({ state: 'none', failures: [] });

  const lost = [{ path: '.github', start_line: 1, message: 'The hosted runner lost communication with the server.' }];
  repo.addRun({
    pull,
    jobs: [
      { name: 'lost', annotations: lost },
      { name: 'test (windows)', labels: ['windows-latest'], log: logOf('✖ doubles (12.5ms)') },
      { name: 'test (linux)', log: logOf('✖ doubles (0.9ms)') },
      { name: 'test (mac)', conclusion: 'cancelled' },
    ],
  });
  const { failures } = await gather();
  expect(failures.map(({ lead, readings }) => [lead.name, readings.length, clueIn(lead)])).toEqual([
    ['test (linux)', 2, undefined],
    ['lost', 1, 'runner_lost'],
  ]);
});

test('a workflow that cannot start is a failure with no job', async () => {
  const { repo, pull, gather } = await onPull({ files: { [WORKFLOW]: 'jobs: [' } });
  repo.addRun({ pull, jobs: [], conclusion: 'startup_failure' });
  expect((await gather()).failures).toMatchObject([{ step: { whyNot: expect.stringContaining('file is invalid') } }]);
});

test('only the first attempt of a current pull_request run is re-run, and the wait for it is bounded', async () => {
  const { repo, pull, run, rerun } = await onPull();
  const slow = repo.addRun({ pull, rerunPolls: Infinity });
  expect(await rerun(slow, AbortSignal.timeout(50))).toContain('did not end within the time limit');
  expect(await rerun(slow)).toContain('once already');
  for (const event of ['push', 'pull_request_target']) {
    expect(await rerun(repo.addRun({ pull, event }))).toContain("only a pull request's runs");
  }
  expect(await rerun(repo.addRun({ pull, name: 'Elsewhere' }))).toContain('may deploy');
  const stale = repo.addRun({ pull });
  repo.push({ branch: pull.head, files: { a: '' } });
  expect(await rerun(stale)).toContain('moved on');
  run.settings.ci.rerun = false;
  expect(await rerun(stale)).toContain('`ci.rerun` is off');
  expect(repo.runs.map(({ attempts }) => attempts.length)).toEqual([2, 1, 1, 1, 1]);
});

test('a token that may not re-run is named as the reason', async () => {
  const { repo, pull, rerun } = await onPull({ token: { permissions: { actions: 'read' } } });
  expect(await rerun(repo.addRun({ pull }))).toContain('lacks `actions: write`');
});
