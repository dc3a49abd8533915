import { expect, test } from 'vitest';
import { lastToolOutput, promptText } from '../fakes/model.ts';
import { ADD_TEST, applyPatch, FIXED_LINE, fixEdit, submit, testEdit, testOf } from '../fixtures/calculator.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { startWorld } from './rig.ts';

const ASSERTION = '  assert.strictEqual(calc.add(2, 1), 3);';
const BRANCH = 'agent/issue-1';
const editTest = (from, to) => applyPatch(editFile('test/add.test.js', from, to));

test('a reproduction must fail on an assertion, and a fix must pass it unchanged, as it must a test of a person', async () => {
  const world = await startWorld({
    script: [
      applyPatch(addFile('test/add.test.js', testOf('adds', 'calc.sum(2, 1);'))),
      submit(),
      editTest('  calc.sum(2, 1);', ASSERTION),
      submit({ title: 'Show that add subtracts', summary: 'Two and one give one.' }),
    ],
  });
  const { repo, model } = world;
  const issue = world.openIssue();
  expect((await world.command(issue, '/agent reproduce')).outputs).toMatchObject({
    status: 'succeeded',
    branch: BRANCH,
  });
  expect(lastToolOutput(model.requests[2])).toMatch(/not on an assertion.*TypeError/s);
  expect(world.lastReply(issue)).toMatch(
    /Reproduced.*add.test.js > adds\nAssertionError.*1 !== 3.*\+ {2}assert.strict/s,
  );
  expect(repo.git('diff', '--name-only', 'main', BRANCH).trim()).toBe('test/add.test.js');
  expect(repo.pulls).toEqual([]);

  // The proof alone would call this proven: the weaker test, too, fails before and passes after.
  const weaker = '  assert.notStrictEqual(calc.add(2, 1), 1);';
  model.push(applyPatch(fixEdit), editTest(ASSERTION, weaker), submit(), submit());
  expect((await world.command(issue, '/agent fix')).outputs.verdict).toBe('unproven');
  expect(promptText(model.requests[4])).toContain('The branch was given `test/add.test.js`');
  expect(lastToolOutput(model.requests[7])).toContain('must leave `test/add.test.js` as the branch was given it');
  expect(repo.pulls).toMatchObject([{ draft: true }]);

  model.push(editTest(weaker, ASSERTION), submit());
  expect((await world.command(issue, '/agent fix')).outputs.verdict).toBe('proven');
  expect(repo.file('test/add.test.js', BRANCH).trim()).toBe(ADD_TEST.trim());

  const [pull] = repo.pulls;
  const strings = "assert.strictEqual(calc.add('2', 1), 3);";
  const head = repo.push({ branch: BRANCH, files: { 'test/text.test.js': testOf('adds text', strings) } });
  const bent = editFile('test/text.test.js', `  ${strings}`, "  assert.strictEqual(calc.add('2', 1), '12');");
  model.push(applyPatch(bent, editFile('calc.js', FIXED_LINE, 'exports.add = (a, b) => b + a;')), submit(), submit());
  expect((await world.command(pull, '/agent fix')).outputs.verdict).toBe('unproven');
  expect(world.lastReply(pull)).toMatch(/Nothing was pushed.*must leave `test\/text.test.js`/s);
  expect(pull.headSha).toBe(head);
});

test('a reproduction that fixes is sent back, and one that passes ends in a question', async () => {
  const undo = editFile('calc.js', FIXED_LINE, 'exports.add = (a, b) => a - b;');
  const passing = editTest(ASSERTION, '  assert.strictEqual(calc.add(2, 0), 2);');
  const world = await startWorld({
    script: [applyPatch(fixEdit, testEdit), submit(), applyPatch(undo), passing, submit(), submit()],
  });
  const issue = world.openIssue();
  expect((await world.command(issue, '/agent reproduce')).outputs.outcome).toBe('cannot_reproduce');
  expect(lastToolOutput(world.model.requests[2])).toContain('this changes `calc.js`');
  expect(world.lastReply(issue)).toMatch(/could not be reproduced.*No new test fails.*please answer/s);
  expect(world.repo.git('branch', '--list', 'agent/*').trim()).toBe('');
});

test('a reproduction is formatted, and a fix says so when the base has come to conflict with it', async () => {
  const world = await startWorld({
    settings: 'format: sed -i s/adds/sums/ {files}\n',
    script: [applyPatch(testEdit), submit(), submit({ outcome: 'no_change_needed' })],
  });
  const issue = world.openIssue();
  await world.command(issue, '/agent reproduce');
  expect(world.repo.file('test/add.test.js', BRANCH)).toContain("test('sums'");
  world.repo.push({ files: { 'test/add.test.js': '// Another.\n' } });
  await world.command(issue, '/agent fix');
  expect(world.lastReply(issue)).toContain('now conflicts with the base in `test/add.test.js`');
});
