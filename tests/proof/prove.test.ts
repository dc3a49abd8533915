import { describe, expect, test } from 'vitest';
import { proofSchema } from '../../src/contract/proof.ts';
import { describeProof } from '../../src/proof/describe.ts';
import { createProver } from '../../src/proof/prove.ts';
import { tempRepository, writeFiles } from '../support/folders.ts';
import { shell, testCheckout, testInPlace } from '../workspace/support.ts';
import {
  BUGGY,
  FIXED,
  NEW_TEST,
  OLD_TEST,
  proving,
  REPOSITORY,
  SETTINGS,
  signal,
  stepsOf,
  TRUE_FIX,
  testFile,
  withVisits,
} from './support.ts';

const unproven = (reason) => ({ verdict: 'unproven', reason: expect.stringContaining(reason) });
const checked = (reason) => ({ verdict: 'checked', reason: expect.stringContaining(reason) });
const noted = (text) => expect.arrayContaining([expect.stringContaining(text)]);
const REFACTORED = `// The same.\n${BUGGY}`;

describe('the change’s tests', () => {
  test('a true fix is proven, with no settings, and the result is reused', async () => {
    const manifest = { 'package.json': '{ "scripts": { "test": "node --test" } }' };
    const { proverWith, treeOf, events } = await proving({ ...REPOSITORY, ...manifest }, { setup: [] });
    const [prover, tree] = [proverWith(), await treeOf(TRUE_FIX)];

    const proof = await prover.prove(tree, signal);

    expect(proofSchema.parse(proof)).toMatchObject({ verdict: 'proven', tree, guard: [], notes: [] });
    expect(stepsOf(proof)).toEqual([
      'after passed',
      'check passed',
      'check-at-base passed',
      'before failed',
      'before failed',
    ]);
    expect(proof.tests).toMatchObject({
      fixed: { count: 1, tests: [{ file: 'sum.test.js', name: 'negatives' }] },
      stillPassing: 1,
    });
    expect(proof.steps[3]).toMatchObject({ exitCode: 1, excerpt: expect.stringContaining('3 !== 1') });
    expect(await prover.prove(tree, signal)).toBe(proof);
    expect(events.filter(({ type }) => type === 'test.completed')).toMatchObject(proof.steps);
    expect(events.at(-1)).toEqual({ type: 'proof.completed', verdict: 'proven', reason: proof.reason });
  });

  test('a wrong fix comes back without waiting for the checks, and the model is shown why', async () => {
    const proof = await (await proving()).prove({ ...TRUE_FIX, 'sum.js': REFACTORED }, { failFast: true });
    expect(proof).toMatchObject(unproven('fails on `negatives`'));
    expect(stepsOf(proof)).toEqual(['after failed']);
    expect(describeProof(proof)).toMatch(/^unproven: [\s\S]*3 !== 1[\s\S]*\nNext: Mend/);
  });

  test('a test that passes without its fix proves nothing', async () => {
    const proof = await (await proving()).prove({
      'sum.js': FIXED,
      'more.test.js': testFile({ more: ['add(2, 2)', 4] }),
    });
    expect(proof).toMatchObject(checked('pass without the rest of it too'));
  });

  test('an edited test that fails at both ends is not said to pass', async () => {
    const failing = (call) => ({ 'more.test.js': testFile({ more: [call, 9], other: ['add(2, 2)', 4] }) });
    const { prove } = await proving({ ...REPOSITORY, ...failing('add(2, 2)') });
    expect(await prove({ 'sum.js': REFACTORED, ...failing('add(2, 3)') })).toMatchObject(checked('edits still fails'));
  });

  test('a change of tests alone is checked', async () => {
    const proof = await (await proving()).prove({ 'more.test.js': testFile({ more: ['add(2, 2)', 4] }) });
    expect(proof).toMatchObject(checked('Only tests change'));
    expect(stepsOf(proof)).not.toContain('before passed');
  });

  test('a failure that does not repeat is flaky', async () => {
    const { prove, testbed } = await proving(REPOSITORY, { ...SETTINGS, checks: [] });
    let visits = 0;
    const counting = withVisits(testbed, () => ++visits);
    const flaky = testFile({ flaky: ["require('./visit.json') === 2", false] });
    const proof = await prove({ 'sum.js': FIXED, 'flaky.test.js': flaky }, { testbed: counting });
    expect(proof).toMatchObject(unproven('flaky'));
    expect(stepsOf(proof)).toEqual(['after passed', 'before failed', 'before passed']);
  });

  test.each([
    ['kill -9 $$', 'is killed'],
    ['timeout 0.01 sleep 5', 'times out'],
    ['no-such-program', 'runs no test'],
  ])('"%s" before is no failing test', async (ending, reason) => {
    const { prove } = await proving(REPOSITORY, { test: `! grep -q abs sum.js || ${ending}`, checks: [] });
    expect(await prove(TRUE_FIX)).toMatchObject(unproven(reason));
  });

  test('a runner that runs nothing has not passed', async () => {
    const { prove } = await proving(REPOSITORY, { test: 'node --test no-such-*.js', checks: ['true'] });
    expect(await prove(TRUE_FIX)).toMatchObject(unproven('ran none'));
  });

  test('a new module is proven by a failed import, with a note; a moved one is only checked', async () => {
    const { prove } = await proving();
    const imports = "const { add } = require('./plus.js');";
    const added = await prove({ 'plus.js': FIXED, 'plus.test.js': testFile(NEW_TEST, imports) });
    const moved = await prove({ 'sum.js': null, 'plus.js': BUGGY, 'sum.test.js': testFile(OLD_TEST, imports) });
    expect(added).toMatchObject({ verdict: 'proven', notes: noted('only because something could not be imported') });
    expect(moved).toMatchObject({ ...checked('moved or renamed'), guard: [] });
  });

  test('a runner that catches its errors and sets the exit code proves a fix, and no rename', async () => {
    const suite = (name, ...rows) =>
      `const assert = require('node:assert');\nconst { ${name} } = require('./sum.js');\n` +
      `const test = (_, body) => { try { body(); } catch { process.exitCode = 1; } };\n` +
      rows.map(([a, sum]) => `test('adds ${a}', () => { assert.strictEqual(${name}(${a}, 2), ${sum}); });\n`).join('');
    const files = { 'sum.js': BUGGY, 'sum.test.js': suite('add', [1, 3]) };
    const { prove } = await proving(files, { test: 'node --test {files}', checks: ['node sum.test.js'] });
    const fix = await prove({ 'sum.js': `// Signed.\n${FIXED}`, 'sum.test.js': suite('add', [1, 3], [-1, 1]) });
    expect(fix).toMatchObject({ verdict: 'proven', notes: noted('does not tell us why') });
    const rename = await prove({ 'sum.js': BUGGY.replace('add', 'plus'), 'sum.test.js': suite('plus', [1, 3]) });
    expect(rename).toMatchObject(checked('moved or renamed'));
  });

  test('fixtures, binary ones too, and helpers are there before', async () => {
    const proof = await (await proving()).prove({
      'sum.js': REFACTORED,
      'test/fixtures/bytes.bin': Buffer.from([0, 255, 1]),
      'test/helper.js': "exports.read = () => require('node:fs').readFileSync('test/fixtures/bytes.bin');",
      'bytes.test.js': testFile({ reads: ['read()[1]', 255] }, "const { read } = require('./test/helper.js');"),
    });
    expect(proof).toMatchObject(checked('pass without'));
  });

  test.each([
    ['alone', {}],
    ['beside another edit to the manifest', { description: 'Adds' }],
  ])('a new dev dependency, %s, does not make a test fail before', async (_, fields) => {
    const setup = 'if grep -q lib package.json; then mkdir -p node_modules; echo 4 > node_modules/lib.json; fi';
    const files = { ...REPOSITORY, 'package.json': '{}', '.gitignore': 'node_modules' };
    const proof = await (await proving(files, { ...SETTINGS, setup })).prove({
      'sum.js': REFACTORED,
      'package.json': JSON.stringify({ ...fields, devDependencies: { lib: '1' } }),
      'lib.test.js': testFile({ uses: ['four', 4] }, "const four = require('lib');"),
    });
    expect(proof.verdict).toBe('checked');
  });

  test('of several test commands, one that fails before is enough, and only it is repeated', async () => {
    const manifest = '{ "scripts": { "test": "node --test" } }';
    const files = { 'a/package.json': manifest, 'a/sum.js': BUGGY, 'b/package.json': manifest, 'b/sum.js': FIXED };
    const tests = testFile(NEW_TEST);
    const { prove } = await proving(files, { setup: [], checks: [] });
    const proof = await prove({ 'a/sum.js': FIXED, 'a/sum.test.js': tests, 'b/sum.test.js': tests });
    expect(proof.verdict).toBe('proven');
    expect(stepsOf(proof).slice(2)).toEqual(['before failed', 'before passed', 'before failed']);
  });
});

describe('checks', () => {
  const FAILING = { ...REPOSITORY, 'sum.test.js': TRUE_FIX['sum.test.js'] };

  test('documentation is checked, with no run at the base', async () => {
    const proof = await (await proving()).prove({ 'README.md': '# Sum\n' });
    expect(proof).toMatchObject(checked('Only documentation'));
    expect(stepsOf(proof)).toEqual(['check passed']);
  });

  test.each([
    [[], 'no checks to run'],
    [['node --test'], 'no check both runs and passes'],
  ])('a repository with no tests and the checks %j is unproven', async (checks, reason) => {
    const { prove } = await proving({ 'sum.js': BUGGY }, { checks });
    expect(await prove({ 'sum.js': FIXED })).toMatchObject(unproven(reason));
  });

  test('a broken check outweighs a true fix, and runs at the base after the check that it needs', async () => {
    const checks = ['cp sum.js /tmp/built', 'grep -q abs /tmp/built', 'true'];
    const proof = await (await proving(REPOSITORY, { ...SETTINGS, checks })).prove(TRUE_FIX);
    expect(proof).toMatchObject(unproven('breaks a check: `grep -q abs /tmp/built`'));
    expect(proof.steps.filter(({ stage }) => stage === 'check-at-base').slice(0, 3)).toMatchObject(
      checks.map((command) => ({ command, result: 'passed' })),
    );
  });

  test('one that fails at the base and passes at the head proves the change', async () => {
    const proof = await (await proving(FAILING)).prove({ 'sum.js': FIXED });
    expect(proof.verdict).toBe('proven');
    expect(stepsOf(proof)).toEqual(['check passed', 'check-at-base failed', 'check-at-base failed']);
  });

  test('one that passes once its package is deleted proves nothing', async () => {
    const broken = { 'old/package.json': '{}', 'old/index.js': 'not javascript' };
    const checks = [...SETTINGS.checks, 'find . -name index.js -print0 | xargs -0 -r -n1 node --check'];
    const { prove } = await proving({ ...REPOSITORY, ...broken }, { ...SETTINGS, setup: [], checks });
    expect((await prove({ 'old/index.js': '' })).verdict).toBe('proven');
    expect((await prove({ 'old/package.json': null, 'old/index.js': null })).verdict).toBe('checked');
  });

  test('one that fails at both is judged test by test', async () => {
    const { prove } = await proving(FAILING, { checks: ['node sum.test.js', 'true'] });
    expect(await prove({ 'sum.js': REFACTORED })).toMatchObject({
      verdict: 'checked',
      tests: { alreadyFailing: { tests: [{ name: 'negatives' }] }, stillPassing: 1 },
    });
    expect(await prove({ 'sum.js': 'exports.add = () => 0;' })).toMatchObject(unproven('breaks `adds`'));
    expect(await prove({ 'sum.js': null })).toMatchObject({ verdict: 'unproven' });
  });

  test('one that stops early does not hide the test that reads a new row', async () => {
    const files = {
      'sum.js': BUGGY,
      'red.test.js': testFile({ wrong: [1, 2] }),
      'sum.test.js': testFile({ rows: ["require('./test/fixtures/rows.json').every((a) => add(a, 0) === a)", true] }),
      'test/fixtures/rows.json': '[1]',
    };
    const { prove } = await proving(files, { ...SETTINGS, checks: ['node red.test.js && node sum.test.js'] });
    expect(await prove({ 'sum.js': FIXED, 'test/fixtures/rows.json': '[1, -1]' })).toMatchObject({
      verdict: 'proven',
      tests: { fixed: { tests: [{ name: 'rows' }] } },
    });
    expect((await prove({ 'sum.js': FIXED, 'test/fixtures/rows.json': '[1, 2]' })).verdict).not.toBe('proven');
  });

  test('making a failing test expect the bug is never proven', async () => {
    const { prove } = await proving(FAILING);
    const bent = { 'sum.test.js': testFile({ ...OLD_TEST, negatives: ['add(-1, 2)', 3] }) };
    expect(await prove(bent)).toMatchObject({ ...unproven('expect something else'), notes: noted('sum.test.js:8') });
    expect((await prove({ ...bent, 'sum.js': REFACTORED })).verdict).toBe('checked');
  });

  test('a repair is against the failed head, and its failed step must pass', async () => {
    const { prove, treeOf } = await proving();
    const repair = { base: await treeOf({ 'sum.js': `// TODO\n${BUGGY}` }), extraChecks: ['! grep TODO sum.js'] };
    expect(await prove({ 'sum.js': REFACTORED }, repair)).toMatchObject({ verdict: 'proven', base: repair.base });
    expect(await prove({ 'sum.js': `// TODO\n${FIXED}` }, repair)).toMatchObject(unproven('not repaired'));
  });
});

describe('the guard', () => {
  const original = REPOSITORY['sum.test.js'];

  test.each([
    ['deleted-test', { 'sum.test.js': testFile(NEW_TEST) }],
    ['skipped-test', { 'sum.test.js': original.replace("test('", "test.skip('") }],
    ['loosened-test', { 'sum.test.js': original.replace('strictEqual(add(1, 2), 3)', 'ok(add(1, 2))') }],
    ['edited-check', { 'package.json': '{ "scripts": { "test": "exit 0" } }' }],
  ])('%s outweighs a true fix', async (rule, edits) => {
    const files = { ...REPOSITORY, 'package.json': '{ "scripts": { "test": "node --test" } }' };
    const { prove } = await proving(files, { ...SETTINGS, setup: [], checks: [] });
    const proof = await prove({ 'sum.js': FIXED, 'new.test.js': testFile({ more: ['add(-2, 2)', 0] }), ...edits });
    expect(proof).toMatchObject({ ...unproven('The guard'), guard: [{ rule }] });
  });

  test('a renamed test file is honest', async () => {
    const { prove } = await proving(REPOSITORY, { ...SETTINGS, checks: [] });
    const proof = await prove({ 'sum.js': FIXED, 'sum.test.js': null, 'all sums.test.js': TRUE_FIX['sum.test.js'] });
    expect(proof).toMatchObject({ verdict: 'proven', guard: [] });
  });

  test('protected paths and size bind only our own part of a change', async () => {
    const { prove, treeOf } = await proving(REPOSITORY, { checks: [] });
    const theirs = { '.github/x/.y': 'a', 'deploy/key': 'b', 'big.txt': 'line\n'.repeat(3001) };
    const edits = { ...theirs, 'deploy/notes.md': 'c', 'Cargo.lock': 'line\n'.repeat(3001) };
    const protectedPaths = ['.github/**', '/deploy/', '!deploy/*.md'];
    const found = async (ownChange) =>
      (await prove(edits, { ownChange, failFast: true })).guard.map(({ rule, path }) => `${rule} ${path}`);
    expect(await found({ protectedPaths })).toEqual([
      'protected-path .github/x/.y',
      'protected-path deploy/key',
      'too-large big.txt',
    ]);
    expect(await found({ protectedPaths, since: await treeOf(theirs) })).toEqual([]);
    expect(await found(undefined)).toEqual([]);
  });

  test('finds the one loosened test among 3,000 changed files', async () => {
    const { testbed, treeOf } = await proving(REPOSITORY, { test: 'ls {files} | wc -l', checks: [] });
    const entries = async (edits) => testbed.mirror.entries(await treeOf(edits));
    const [before, after] = [await entries({}), await entries(TRUE_FIX)].map((tree) => tree.get('sum.test.js'));
    const copies = (entry) =>
      Array.from({ length: 3000 }, (_, n) => ({ path: `${'deep/'.repeat(8)}${n}.test.js`, entry }));
    const loosened = { path: 'sum.test.js', content: original.replace('strictEqual(add(1, 2), 3)', 'ok(add(1, 2))') };
    const base = await testbed.mirror.buildTree(testbed.base, copies(before));
    const head = await testbed.mirror.buildTree(testbed.base, [...copies(after), loosened]);

    const proof = await createProver({ testbed, base, emit() {} }).prove(head, signal);

    expect(proof.guard).toMatchObject([{ rule: 'loosened-test', path: 'sum.test.js' }]);
    expect(proof.steps.reduce((sum, { excerpt }) => sum + Number(excerpt), 0)).toBe(3001);
  });
});

describe('a base whose setup failed', () => {
  const files = { ...REPOSITORY, 'package.json': '{}', 'yarn.lock': 'broken' };
  const broken = (settings) => proving(files, { ...SETTINGS, ...settings }, { tolerateSetupFailure: true });

  test('is mended only by a change that sets up, passes every check and keeps its lockfile', async () => {
    const { prove } = await broken({ setup: '! grep -s broken yarn.lock' });
    const mended = await prove({ 'yarn.lock': 'whole' });
    expect(mended.verdict).toBe('proven');
    expect(stepsOf(mended)).toEqual(['check-at-base failed', 'check-at-base failed', 'check passed']);
    expect(await prove(TRUE_FIX)).toMatchObject(unproven('Setup fails with the change'));
    expect(await prove({ 'yarn.lock': 'whole', 'sum.js': '' })).toMatchObject(unproven('setup works but'));
    expect(await prove({ 'yarn.lock': null })).toMatchObject(unproven('deletes a manifest or lockfile'));
  });

  test('proves nothing by that failure when a second try passes', async () => {
    const { prove } = await broken({ setup: '[ -e ~/tried ] || ! touch ~/tried' });
    expect(await prove({ 'yarn.lock': 'whole' })).toMatchObject(checked('No test shows'));
  });
});

describe('interruptions', () => {
  test('the deadline gives unproven; an abort rejects', async () => {
    const { prove, proverWith, treeOf } = await proving(REPOSITORY, { test: 'sleep 60', checks: [] });
    expect(await prove(TRUE_FIX, { timeLimitMs: 800 })).toMatchObject(unproven('ran out of time'));
    const stop = new AbortController();
    const prover = proverWith({ emit: () => setTimeout(() => stop.abort(new Error('Stopped')), 300) });
    await expect(prover.prove(await treeOf(TRUE_FIX), stop.signal)).rejects.toThrow('Stopped');
  });

  test('a setup that fails with the change gives unproven, with its output', async () => {
    const { prove } = await proving(
      { ...REPOSITORY, 'package.json': '{}' },
      { ...SETTINGS, setup: '! grep nope package.json' },
    );
    const proof = await prove({ ...TRUE_FIX, 'package.json': '{ "dependencies": { "nope": "1" } }' });
    expect(proof).toMatchObject(unproven('Setup fails with the change'));
    expect(describeProof(proof)).toContain('"nope"');
  });

  test('generated output is rebuilt for each tree, and a failing build gives unproven', async () => {
    const manifest = JSON.stringify({ main: 'sum.js', scripts: { build: 'cp src.js sum.js' } });
    const files = { 'src.js': BUGGY, '.gitignore': 'sum.js', 'package.json': manifest };
    const { prove } = await proving(files, { setup: [], checks: [] });
    const tests = { 'sum.test.js': testFile(NEW_TEST) };
    expect(await prove({ ...tests, 'src.js': FIXED })).toMatchObject({ verdict: 'proven', notes: [] });
    expect(await prove({ ...tests, 'src.js': null })).toMatchObject(unproven('The build'));
  });
});

describe('a fix that is not in the change', () => {
  const proveWork = async (workspace) =>
    createProver({ testbed: await workspace.testbed(), emit() {} }).prove(await workspace.captureTree(), signal);

  test.each([
    ['an ignored file', 'local.js'],
    ['an edited dependency', 'node_modules/dep.js'],
    ['the home folder', '~/.node_modules/patch.js'],
  ])('in %s ends unproven', async (_, path) => {
    const loader =
      "for (const name of ['dep', './local.js', 'patch']) try { module.exports = require(name); } catch {}";
    const repository = tempRepository({
      ...REPOSITORY,
      'sum.js': loader,
      'dep.txt': BUGGY,
      '.gitignore': 'node_modules\nlocal.js\n',
    });
    const setup = 'mkdir node_modules && cp dep.txt node_modules/dep.js';
    const { workspace } = await testCheckout(repository, { settings: { ...SETTINGS, setup } });
    await workspace.sandbox.writeFiles([{ path: 'sum.test.js', content: Buffer.from(TRUE_FIX['sum.test.js']) }]);
    await shell(workspace.sandbox, `mkdir ~/.node_modules; echo '${FIXED}' > ${path}; node sum.test.js`);

    expect(await proveWork(workspace)).toMatchObject(unproven('fails on `negatives`'));
  });

  test('cannot be ruled out in place, and the proof says so', async () => {
    const repository = tempRepository(REPOSITORY);
    const { workspace } = await testInPlace(repository, { settings: SETTINGS });
    await workspace.testbed();
    writeFiles(repository, TRUE_FIX);
    expect(await proveWork(workspace)).toMatchObject({ verdict: 'proven', notes: noted('as they are') });
  });
});
