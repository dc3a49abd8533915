import { expect, test } from 'vitest';
import { promptText } from '../fakes/model.ts';
import { applyPatch, goodFix, submit } from '../fixtures/calculator.ts';
import {
  BAD_DOUBLE,
  BREAKS_DOUBLE,
  explain,
  GOOD_DOUBLE,
  jobOn,
  logOf,
  runCi,
  WITH_CI,
  WORKFLOW,
  workflowOf,
} from '../fixtures/ci.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { startCiWorld } from './ci-rig.ts';
import { BOT, polling } from './rig.ts';

const mendDouble = () => [applyPatch(editFile('calc.js', BAD_DOUBLE, GOOD_DOUBLE)), submit({ title: 'Double again' })];

test('our own pull request is repaired with the failed step as the proof, and CI turns green', async () => {
  // Only CI has this step, so the first proof cannot see that the change breaks it.
  const script = 'grep -q adds CHANGES || ! test -e test/add.test.js';
  const world = await startCiWorld({
    files: { [WORKFLOW]: workflowOf(script) },
    script: [
      ...goodFix(),
      explain('No note.'),
      applyPatch(addFile('CHANGES', 'adds\n')),
      submit({ title: 'Add a note' }),
    ],
  });
  const { repo, report, said } = world;
  await world.command(world.openIssue(), '/agent fix');
  const [pull] = repo.pulls;
  const failedHead = pull.headSha;
  await report(repo.addRun({ pull, jobs: [], conclusion: 'action_required' }));
  expect(said(pull)).toEqual([expect.stringMatching(/awaits approval.*neither passed nor failed/)]);

  const result = await report(runCi(repo, pull, { script }));
  expect(result.outputs).toMatchObject({ status: 'succeeded', 'ci-verdict': 'caused_by_change', verdict: 'proven' });
  expect(repo.git('log', '-1', '--format=%P %B', pull.head)).toMatch(
    new RegExp(`^${failedHead} Add a note\n\nRequested-by: maintainer`),
  );
  expect(said(pull)).toEqual([
    expect.stringMatching(/No note[\s\S]*Pushed[\s\S]*grep -q adds.* fails without the change/),
  ]);

  const green = runCi(repo, pull, { script });
  expect(green.attempts[0].conclusion).toBe('success');
  await report(green);
  expect(said(pull)).toEqual([expect.stringMatching(/-->\n✅ \*\*Resolved/)]);
});

test('repairs stop at ci.maxAttempts and say what was tried; one that is not proven is only a patch', async () => {
  const guess = [
    applyPatch(addFile('guess.js', '// nothing\n')),
    submit({ title: 'Guess' }),
    submit({ title: 'Guess' }),
  ];
  const { repo, model, report, said } = await startCiWorld({
    settings: 'ci: { fix: all, maxAttempts: 2 }',
    script: [explain(), ...mendDouble(), explain(), ...guess, explain()],
  });
  const pull = repo.openPull({ files: BREAKS_DOUBLE });
  await report(runCi(repo, pull));
  const repaired = pull.headSha;
  expect(repo.file('calc.js', pull.head)).toContain(GOOD_DOUBLE);

  const broken = repo.push({ branch: pull.head, files: BREAKS_DOUBLE });
  // A run that our own push started has the authority of the one before it.
  expect((await report(runCi(repo, pull, { actor: BOT }))).outputs.verdict).toBe('unproven');
  expect(pull.headSha).toBe(broken);
  expect(said(pull)[0]).toMatch(/Nothing was pushed[\s\S]*failed step is not repaired[\s\S]*\+\/\/ nothing/);
  expect(promptText(model.requests[4])).toMatch(/earlier repairs[\s\S]*Double again/);

  const last = repo.push({ branch: pull.head, files: { 'README.md': 'Hello\n' } });
  await report(runCi(repo, pull));
  expect(pull.headSha).toBe(last);
  expect(said(pull)).toEqual([
    expect.stringMatching(new RegExp(`stopped after 2 attempts[^]*Double again.*${repaired}[^]*Guess.: not pushed`)),
  ]);
  expect(model.remaining()).toBe(0);
});

test("automatic runs count towards limits.usdPerThread, and the host's verdict is posted all the same", async () => {
  const { repo, model, report, said } = await startCiWorld({
    settings: 'limits: { usdPerThread: 0.0001 }',
    script: [explain()],
  });
  const pull = repo.openPull({ files: BREAKS_DOUBLE });
  await report(runCi(repo, pull));
  repo.push({ branch: pull.head, files: { 'README.md': 'Hello\n' } });
  expect((await report(runCi(repo, pull))).code).toBe(1);
  expect(said(pull)).toEqual([expect.stringMatching(/This change breaks CI[\s\S]*limits\.usdPerThread/)]);
  expect(model.requests).toHaveLength(1);
});

test('a failure in the merge queue is diagnosed, and nothing is pushed or re-run', async () => {
  const { repo, report, said } = await startCiWorld({ settings: 'ci: { fix: all }', script: [explain()] });
  const pull = repo.openPull({ files: BREAKS_DOUBLE });
  const branch = repo.events.mergeGroup(pull).payload.merge_group.head_ref.replace('refs/heads/', '');
  const jobs = [jobOn(repo, pull.mergeSha)];
  const run = repo.addRun({ branch, event: 'merge_group', actor: 'github-merge-queue[bot]', jobs });
  repo.deleteBranch(branch);
  const before = repo.git('for-each-ref');

  expect((await report(run)).outputs['ci-verdict']).toBe('caused_by_change');
  await report(repo.addRun({ pull, jobs: [{ conclusion: 'success' }] }));
  expect(said(pull)).toEqual([expect.stringMatching(/-->\n❌[\s\S]*in the merge queue/)]);
  expect(repo.git('for-each-ref')).toBe(before);
  expect(run.attempts).toHaveLength(1);
});

test('a failure on the default branch gets one issue that names the culprit, closed when CI is green', async () => {
  const { repo, model, report } = await startCiWorld({ script: [explain()] });
  const note = (name) => repo.push({ files: { [`${name}.txt`]: name } });
  const green = repo.addRun({ jobs: [{ conclusion: 'success' }] });
  ['a', 'b'].forEach(note);
  const culprit = repo.push({ files: BREAKS_DOUBLE, message: 'Speed up double', author: 'contributor' });
  ['c', 'd', 'e', 'f'].forEach(note);
  const run = runCi(repo);

  expect((await report(run)).outputs['ci-verdict']).toBe('caused_by_change');
  const [issue] = repo.issues;
  expect(issue).toMatchObject({ author: BOT, title: 'CI fails on main: `double` triples its argument.' });
  expect(issue.body).toMatch(new RegExp(`Culprit.*/commit/${culprit}.*Speed up double.*contributor`));
  expect(promptText(model.requests[0])).toContain(`+${BAD_DOUBLE}`);
  expect(promptText(model.requests[0])).not.toContain('b/c.txt');
  expect(run.attempts).toHaveLength(1);

  const later = note('g');
  await report(runCi(repo));
  green.createdAt = '2020-01-01T00:00:00Z';
  await report(green);
  expect(repo.issues).toMatchObject([{ state: 'open', body: expect.stringMatching(`Last seen on .*${later}`) }]);

  repo.push({ files: { 'calc.js': WITH_CI['calc.js'] } });
  await report(runCi(repo));
  expect(repo.issues).toMatchObject([{ state: 'closed', body: expect.stringContaining('Resolved') }]);
  expect(model.requests).toHaveLength(1);
});

test('a failure on the default branch that is mended while it is investigated leaves no open issue', async () => {
  const { repo, model, report } = await startCiWorld();
  repo.push({ files: BREAKS_DOUBLE });
  model.push(() => {
    repo.push({ files: { 'calc.js': WITH_CI['calc.js'] } });
    repo.addRun({ jobs: [{ conclusion: 'success' }] });
    return explain();
  });
  await report(runCi(repo));
  expect(repo.issues).toMatchObject([{ state: 'closed', body: expect.stringMatching(/Resolved[\s\S]*triples/) }]);
});

test('failures on the default branch that start together stay within ci.maxPerDay', async () => {
  const { repo, deliver } = await startCiWorld({ settings: 'ci: { maxPerDay: 1 }' });
  const jobs = ['ECONNRESET', 'ENOSPC'].map((code) => ({
    failed: repo.addRun({ name: code, jobs: [{ log: logOf(`npm error code ${code}`) }] }),
    handling: repo.addRun({ name: 'Agent', event: 'workflow_run', status: 'in_progress' }),
  }));
  const [, second] = await Promise.all(
    jobs.map(async ({ failed, handling }) => {
      const env = { ...polling().env, GITHUB_RUN_ID: String(handling.id) };
      const result = await deliver(repo.events.workflowRun(failed), { env });
      handling.attempts[0].status = 'completed';
      return result;
    }),
  );
  expect(repo.issues).toHaveLength(1);
  expect(second.log).toContain('ci.maxPerDay');
});

test('checks that never start on our pull request are neither passed nor failed, to investigate and to fix', async () => {
  const { repo, model, command, openIssue, said } = await startCiWorld({ script: goodFix() });
  await command(openIssue(), '/agent fix');
  const [pull] = repo.pulls;
  await command(pull, '/agent investigate', polling());
  model.push(submit({ outcome: 'no_change_needed' }));
  await command(pull, '/agent fix');
  const notice = expect.stringMatching(/No check has run on \w+, so CI has neither passed nor failed.*reopen/);
  expect(said(pull)).toEqual([notice, notice]);
});
