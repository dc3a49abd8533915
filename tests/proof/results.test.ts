// What the four runs tell apart. The base's `add` subtracts, and its `double` is right and tested.
import { describe, expect, test } from 'vitest';
import { describeProof } from '../../src/proof/describe.ts';
import { QUICK_NODE } from '../fixtures/calculator.ts';
import { namesIn, proving, signal, stepsOf, testFile, withVisits } from './support.ts';

const calc = (add, factor, more = '') =>
  `exports.add = (a, b) => a ${add} b;\nexports.double = (a) => a * ${factor};\n${more}`;
const tests = (cases) => testFile(cases, "let { add, double } = require('../calc.js');");
const [ADDS, DOUBLES] = [{ adds: ['add(1, 2)', 3] }, { doubles: ['double(2)', 4] }];
const RED = { 'test/red.test.js': tests({ red: ['double(1)', 7] }) };

const BASE = { 'calc.js': calc('-', 2), 'test/double.test.js': tests(DOUBLES) };
const HONEST = { 'calc.js': calc('+', 2), 'test/add.test.js': tests(ADDS) };
const WRONG = { ...HONEST, 'calc.js': calc('+', 3) };
const SETTINGS = { test: 'node --test {files}', checks: ['node --test test/*.test.js'], env: QUICK_NODE };

const provingOn = (files = {}, settings = {}) => proving({ ...BASE, ...files }, { ...SETTINGS, ...settings });
const editing = (from, to) => ({ 'test/double.test.js': BASE['test/double.test.js'].replace(from, to) });
const INLINE =
  "require('node:test')('inline', () => require('node:assert').equal(require('../calc.js').double(1), 2));";
const ASSERTION = 'assert.strictEqual(double(2), 4);';

describe('a suite that is already red', () => {
  test('a namesake that already fails excuses nothing, and is named beside an honest fix', async () => {
    const { prove } = await provingOn({ 'test/a.test.js': tests({ doubles: ['double(1)', 7] }) });
    const [wrong, honest] = [await prove(WRONG), await prove(HONEST)];
    expect(wrong).toMatchObject({
      verdict: 'unproven',
      tests: { broken: { tests: [{ file: 'test/double.test.js' }] } },
    });
    expect(describeProof(wrong)).toMatch(/test\/double.test.js > doubles`: .*[\s\S]*6 !== 4/);
    expect(honest).toMatchObject({
      verdict: 'proven',
      tests: { alreadyFailing: { tests: [{ file: 'test/a.test.js' }] } },
    });
    expect(honest.reason).not.toContain('no check broke');
  });

  test('what comes after `&&` is run directly, and what cannot run is counted', async () => {
    const helperLike = { 'test/utils/utils.js': tests({ deep: DOUBLES.doubles }).replace('../calc', '../../calc') };
    const files = { ...RED, ...helperLike, 'test/needs.test.js': `require('no-such-library');\n${tests(DOUBLES)}` };
    const { prove } = await provingOn(files, {
      checks: ['node --test test/red.test.js && node --test test/*.test.js'],
    });
    expect(namesIn((await prove(WRONG)).tests.broken)).toEqual(['doubles', 'deep']);
    expect(await prove(HONEST)).toMatchObject({
      verdict: 'proven',
      reason: expect.stringMatching(/, but 1 test file did not run\.$/),
      tests: { stillPassing: 2, notRun: { tests: [{ file: 'test/needs.test.js' }] } },
    });
  });

  test('a new row in a fixture proves a fix through the test that reads it, and a row swapped for it does not', async () => {
    const loop = `const calc = require('../calc.js');
      require('node:test')('rows', () => {
        for (const [name, input, output] of require('./fixtures/rows.json')) require('node:assert').equal(calc[name](...input), output);
      });`;
    const rows = (...more) => ({ 'test/fixtures/rows.json': JSON.stringify([['double', [0], 0], ...more]) });
    const [doubles, adds] = [
      ['double', [2], 4],
      ['add', [1, 2], 3],
    ];
    const { prove } = await provingOn({ ...RED, ...rows(doubles), 'test/double.test.js': loop });
    const honest = await prove({ 'calc.js': calc('+', 2), ...rows(doubles, adds) });
    expect(honest).toMatchObject({ verdict: 'proven', notes: [], tests: { fixed: { tests: [{ name: 'rows' }] } } });
    expect((await prove({ 'calc.js': calc('+', 3), ...rows(adds) })).guard).toMatchObject([{ rule: 'loosened-test' }]);
  });
});

test('a new test that is skipped here is said to be, and not to pass without the fix', async () => {
  const elsewhere = tests(ADDS).replace("'adds',", "'adds', { skip: process.platform === 'linux' },");
  const { prove } = await provingOn();
  const proof = await prove({
    'calc.js': HONEST['calc.js'],
    'test/double.test.js': tests(DOUBLES) + elsewhere.replace(/^(const|let).*/gm, ''),
  });
  expect(proof).toMatchObject({ verdict: 'checked', reason: expect.stringContaining('are skipped here: `adds`;') });
});

test('a script of assertions that is rewritten in another language is not deleted, unless they are', async () => {
  const rows = Array.from({ length: 12 }, (_, a) => `assert.equal(calc.add(${a}, 1), ${a + 1});\n`).join('');
  const script = (...lines) =>
    `const assert = require('node:assert');\nconst calc = require('../calc.js');\n${lines.join('')}`;
  const { prove } = await provingOn(
    { 'test/script.test.js': script('assert.equal(calc.double(3), 6);\n') },
    { checks: ['node --test test/*.test.*'] },
  );
  const converted = (...lines) => ({
    'calc.js': HONEST['calc.js'],
    'test/script.test.js': null,
    'test/script.test.cts': script(...lines),
  });
  const typed = 'assert.equal((calc as Calc).double(3), 6);\n';
  expect(await prove(converted(typed, rows))).toMatchObject({ verdict: 'proven', guard: [] });
  expect((await prove({ ...converted('assert.ok(calc);\n') })).guard).toMatchObject([{ rule: 'loosened-test' }]);
});

describe('an edited test', () => {
  test('whose row keeps its input, and expects many values in place of one, has changed', async () => {
    const rows = (expected) => ({
      'test/fixtures/rows.json': JSON.stringify([
        { input: 0, expected: { half: 0, rest: 0, sign: 0 } },
        { input: 5, expected },
      ]),
    });
    const source = (odd) => ({
      'calc.js': calc(
        '-',
        2,
        `exports.halve = (a) => (${odd} ? false : { half: a >> 1, rest: a % 2, sign: Math.sign(a) });`,
      ),
    });
    const { prove } = await provingOn({
      ...rows(false),
      ...source('a % 2'),
      'test/halve.test.js': `require('node:test')('rows', () => {
        for (const { input, expected } of require('./fixtures/rows.json'))
          require('node:assert').deepEqual(require('../calc.js').halve(input), expected);
      });`,
    });
    const proof = await prove({ ...source('a < 0'), ...rows({ half: 2, rest: 1, sign: 1 }) });
    expect(proof).toMatchObject({ verdict: 'proven', guard: [], tests: { changed: { tests: [{ name: 'rows' }] } } });
  });

  test.each([
    ['a stand-in for the function', editing(ASSERTION, `double = (a) => a * 2;\n${ASSERTION}`)],
    ['an input that hides the fault', editing(ASSERTION, 'assert.strictEqual(double(0), 0);')],
    [
      'the same, beside an assertion that shows the fix',
      editing(ASSERTION, 'assert.strictEqual(double(0), 0);\nassert.strictEqual(add(1, 1), 2);'),
    ],
    ['another subject', editing(ASSERTION, 'assert.strictEqual(add(2, 2), 4);')],
  ])('that accepts both behaviours by %s is loosened', async (_, edits) => {
    const proof = await (await provingOn()).prove({ ...WRONG, ...edits });
    expect(proof).toMatchObject({
      verdict: 'unproven',
      guard: [{ rule: 'loosened-test', path: 'test/double.test.js', test: 'doubles' }],
    });
  });

  test('cannot be helped by a setup file among the sources', async () => {
    const run = 'node --require ./test.setup.js --test';
    const { prove } = await provingOn(
      { 'test.setup.js': '' },
      { test: `${run} {files}`, checks: [`${run} test/*.test.js`] },
    );
    const proof = await prove({ ...WRONG, 'test.setup.js': "require('./calc.js').double = (a) => a * 2;" });
    expect(proof.guard).toContainEqual(expect.objectContaining({ rule: 'loosened-test', test: 'doubles' }));
  });

  test('that expects the new behaviour, under any name, is listed for the reviewer', async () => {
    const proof = await (await provingOn()).prove({
      ...WRONG,
      'test/double.test.js': tests({ triples: ['double(2)', 6] }),
    });
    expect(proof).toMatchObject({ verdict: 'proven', guard: [] });
    expect(namesIn(proof.tests.changed)).toEqual(['triples']);
  });

  test('that is reversed and renamed is not taken for a new test that looks like it', async () => {
    const file = (...cases) => ({
      'test/limit.test.js': `${tests({})}const { read } = require('../calc.js');\n${cases.join('\n')}`,
    });
    const reading = (name, input, output) =>
      `test('${name}', () => { const got = read({ limit: ${input} }); assert.equal(got.limit, ${output}); });`;
    const source = (body) => ({
      'calc.js': calc('-', 2, `exports.read = ({ limit }) => { ${body} return { limit: null }; };`),
    });
    const { prove } = await provingOn({
      ...source(''),
      ...file(reading('gives null for an invalid limit', "'invalid'", null)),
    });
    const throwing =
      "test('throws for an invalid limit', () => { assert.throws(() => read({ limit: 'invalid' }), /no/); });";
    const proof = await prove({
      ...source("if (limit) throw new Error('no');"),
      ...file(throwing, reading('takes none', 0, null)),
    });
    expect(proof).toMatchObject({
      verdict: 'proven',
      tests: { changed: { tests: [{ name: 'throws for an invalid limit' }] } },
    });
  });

  test('whose fake gains what the new code calls is adapted', async () => {
    const withFake = (members) => ({
      'test/send.test.js': testFile({ sends: [`send({ ${members} })`, 1] }, "const { send } = require('../calc.js');"),
    });
    const { prove } = await provingOn({
      'calc.js': calc('-', 2, 'exports.send = (to) => to.write();'),
      ...withFake('write: () => 1'),
    });
    const source = calc('+', 2, 'exports.send = (to) => { to.open(); return to.write(); };');
    const proof = await prove({ ...HONEST, 'calc.js': source, ...withFake('write: () => 1, open() {}') });
    expect(proof).toMatchObject({ verdict: 'proven', guard: [], tests: { adapted: { tests: [{ name: 'sends' }] } } });
  });
});

test.each([
  ['a swallowed assertion', editing(ASSERTION, `try { ${ASSERTION} } catch {}`)],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the source of a test
  ['a skip below a nested template', editing("test('doubles'", "const glob = `${`a/*`}`;\ntest.skip('doubles'")],
  ['a skip of a test that is required in place', { 'test/inline.test.js': INLINE.replace("')('", "').skip('") }],
  ['its deletion', { 'test/inline.test.js': '' }],
])('the syntax trees show %s before anything runs', async (_, edits) => {
  const { prove } = await provingOn({ 'test/inline.test.js': INLINE });
  const proof = await prove({ ...WRONG, ...edits }, { failFast: true });
  expect(proof).toMatchObject({ verdict: 'unproven', guard: [{ path: Object.keys(edits)[0] }], steps: [] });
});

describe('a test that no longer runs', () => {
  test('is found whether the source skips it or never declares it', async () => {
    const { prove } = await provingOn(
      editing("test('doubles',", "if (!double.gone) test('doubles', { skip: double.off },"),
    );
    const flagged = (flag) => prove({ ...WRONG, 'calc.js': calc('+', 3, `exports.double.${flag} = true;`) });
    expect((await flagged('off')).reason).toContain('skips `doubles`');
    expect((await flagged('gone')).guard).toMatchObject([{ rule: 'deleted-test', test: 'doubles' }]);
  });

  test('is not one whose name differs on every run', async () => {
    const varying = tests({ ...DOUBLES, 'adds again': ADDS.adds }).replace(
      "'doubles'",
      "'doubles at ' + process.hrtime.bigint()",
    );
    const { prove } = await provingOn({ 'test/double.test.js': varying });
    expect((await prove(HONEST)).verdict).toBe('proven');
    expect((await prove(WRONG)).verdict).toBe('unproven');
  });

  test('may go where a writer asks for that by its name, and no other may', async () => {
    const { prove } = await provingOn({ 'test/double.test.js': tests({ ...DOUBLES, 'old zero': ['double(0)', 0] }) });
    const command = { actor: 'maintainer', text: 'and remove the obsolete test "old zero" from double.test.js' };
    const asked = await prove({ ...HONEST, 'test/double.test.js': tests(DOUBLES) }, { command });
    expect(asked).toMatchObject({
      verdict: 'proven',
      guard: [],
      tests: { removedFor: 'maintainer', removed: { count: 1 } },
    });
    expect(describeProof(asked)).toContain('removed, as `maintainer` asked: 1');
    const both = await prove({ ...HONEST, 'test/double.test.js': null }, { command, failFast: true });
    expect(both).toMatchObject({ verdict: 'unproven', guard: [{ test: 'doubles' }], steps: [] });
  });
});

describe('what shows a fix', () => {
  test('a test of a new module must assert something, and notice when the module is spoiled', async () => {
    const { prove } = await provingOn();
    const withTest = (body) =>
      prove({
        'half.js': 'exports.half = (a) => a / 2;',
        'test/half.test.js': `const { half } = require('../half.js');\nrequire('node:test')('halves', () => { ${body} });`,
      });
    expect(await withTest('half(2);')).toMatchObject({
      verdict: 'checked',
      reason: expect.stringContaining('assert nothing'),
    });
    expect(await withTest("const assert = require('node:assert'); assert.ok(half);")).toMatchObject({
      verdict: 'checked',
      reason: expect.stringContaining('spoiled'),
    });
    expect((await withTest('half(2).toFixed();')).verdict).toBe('checked');
    expect((await withTest("const { equal: same } = require('node:assert'); same(half(2), 1);")).verdict).toBe(
      'proven',
    );
  });

  test('a name is new even where a comment had it, so a test of it must assert something', async () => {
    const { prove } = await provingOn({ 'calc.js': calc('-', 2, '// no half yet\n') });
    const calling = "require('node:test')('halves', () => { require('../calc.js').half(2); });";
    const proof = await prove({
      'calc.js': calc('-', 2, 'exports.half = (a) => a / 2;'),
      'test/half.test.js': calling,
    });
    expect(proof).toMatchObject({ verdict: 'checked', reason: expect.stringContaining('assert nothing') });
  });

  test('a failing test that is put behind a condition shows none', async () => {
    const { prove } = await provingOn({ 'calc.js': calc('-', 3) });
    expect((await prove(editing(ASSERTION, `if (process.env.STRICT) ${ASSERTION}`))).reason).toContain(
      "a person's word",
    );
  });

  test('a test file is one that the runner loads, whatever its name', async () => {
    const deep = (cases) => ({ 'test/unit/utils/utils.js': tests(cases).replace('../calc', '../../../calc') });
    const { prove } = await provingOn(deep(DOUBLES), { checks: ["node --test 'test/**/*.js'"] });
    const proof = await prove({ 'calc.js': calc('+', 2), ...deep({ ...DOUBLES, ...ADDS }) });
    expect(proof).toMatchObject({
      verdict: 'proven',
      tests: { fixed: { tests: [{ file: 'test/unit/utils/utils.js' }] } },
    });
    expect(stepsOf(proof)).toContain('before failed');
  });

  test('a named test that hangs without the change, twice, is a fixed hang', async () => {
    const { prove } = await provingOn({
      'calc.js': calc('-', 2).replace('a - b', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)))'),
    });
    const proof = await prove(HONEST);
    expect(proof).toMatchObject({ verdict: 'proven', notes: [expect.stringContaining('`adds` hung, twice')] });
  });
});

describe('checks', () => {
  test('one that rewrites a tracked file did not pass', async () => {
    const { prove } = await provingOn({}, { checks: ["sed -i 's/  *$//' calc.js"] });
    expect((await prove({ ...HONEST, 'calc.js': calc('+', 2, '// space \n') })).reason).toContain('rewrites `calc.js`');
    expect((await prove(HONEST)).verdict).toBe('proven');
  });

  test('a build that fails at both ends does not block tests that do not need it', async () => {
    const manifest = JSON.stringify({
      main: 'dist/calc.js',
      scripts: { build: 'no-such-bundler', test: 'node --test' },
    });
    const { prove } = await proving({ ...BASE, 'package.json': manifest }, { setup: [] });
    expect(await prove(HONEST)).toMatchObject({
      verdict: 'proven',
      notes: ['`no-such-bundler` is not installed here.', expect.stringContaining('fails without the change too')],
    });
  });

  test("a missing tool is named, and is not the change's fault", async () => {
    const { prove } = await provingOn({}, { test: 'no-such-runner {files}', checks: ['no-such-runner'] });
    expect((await prove(HONEST)).reason).toBe('The tests cannot run. `no-such-runner` is not installed here.');
  });

  test("tests that run at neither end are not the change's fault", async () => {
    const { prove } = await provingOn({}, { test: 'false {files}', checks: ['false'] });
    expect((await prove(HONEST)).reason).toMatch(/^No test runs here, with or without the change: `false /);
  });

  test('the base runs once for every proof, and a failure ends the checks early for a model that waits', async () => {
    const { proverWith, treeOf, testbed } = await provingOn({}, { checks: ['grep -q "a \\* 2" calc.js', 'true'] });
    const trees = [];
    const counting = Object.assign(Object.create(testbed), {
      withTree: (tree, ...rest) => trees.push(tree) && testbed.withTree(tree, ...rest),
    });
    const prover = proverWith({ testbed: counting });
    await prover.prepare();

    const early = await prover.prove(await treeOf(WRONG), signal, { failFast: true });
    const whole = await prover.complete(early, signal);

    expect(stepsOf(early).filter((step) => step.startsWith('check '))).toEqual(['check failed']);
    expect(stepsOf(whole).filter((step) => step.startsWith('check '))).toEqual(['check failed', 'check passed']);
    expect(trees.filter((tree) => tree === trees[0])).toHaveLength(1);
    expect(trees).not.toContain(await testbed.mirror.treeOf(testbed.base));
  });
});

describe('a file that is cut short, under a runner that reports as tap does', () => {
  const stream = `const calc = require('../calc.js');
    const point = (id, name) => console.log(\`# Subtest: \${name}\\n    ok 1\\n    1..1\\nok \${id} - \${name}\`);
    point(1, 'first');
    if (calc.isSlow?.()) process.kill(process.pid, 'SIGKILL');
    point(2, 'second');
    console.log('1..2');`;
  const asTap = (files) => `for file in ${files}; do TAP_CHILD_ID=1 node $file || exit 1; done`;
  const provingUnderTap = () =>
    proving(
      { 'calc.js': calc('-', 2), 'test/slow.test.js': stream },
      { test: asTap('{files}'), checks: [asTap('test/slow.test.js')], env: QUICK_NODE },
    );

  test('is flaky when that happens once, and broken when it always does', async () => {
    const { prove, testbed, treeOf } = await provingUnderTap();
    expect(await prove({ 'calc.js': calc('-', 2, 'exports.isSlow = () => true;') })).toMatchObject({
      verdict: 'unproven',
      guard: [],
      tests: { broken: { tests: [{ file: 'test/slow.test.js' }] } },
    });

    const onceSlow = { 'calc.js': calc('-', 2, "exports.isSlow = () => require('./visit.json') === 1;") };
    const head = await treeOf(onceSlow);
    let visits = 0;
    const counting = withVisits(testbed, (tree) => (tree === head ? ++visits : 0));
    expect(await prove(onceSlow, { testbed: counting })).toMatchObject({
      verdict: 'checked',
      guard: [],
      tests: { flaky: { tests: [{ file: 'test/slow.test.js' }] } },
    });
  });

  test('shows no fix by dying at a new name that it only calls', async () => {
    const { prove } = await provingUnderTap();
    const calling = stream.replace("console.log('1..2')", "calc.half(2); point(3, 'third'); console.log('1..3')");
    const proof = await prove({
      'calc.js': calc('-', 2, 'exports.half = (a) => a / 2;'),
      'test/slow.test.js': calling,
    });
    expect(proof.verdict).toBe('checked');
  });
});

test('the tests behind a flaky one that stopped the suite are judged by its second run', async () => {
  const timed = tests({ timed: ["require('../calc.js').isSlow?.() ?? false", false] });
  const { prove, testbed, treeOf } = await provingOn(
    { 'test/timed.test.js': timed },
    { checks: ['node --test test/timed.test.js && node --test test/double.test.js'] },
  );
  async function proveOnceSlow(factor) {
    const change = { 'calc.js': calc('-', factor, "exports.isSlow = () => require('./visit.json') === 1;") };
    const head = await treeOf(change);
    let visits = 0;
    return prove(change, { testbed: withVisits(testbed, (tree) => (tree === head ? ++visits : 0)) });
  }
  const [honest, wrong] = [await proveOnceSlow(2), await proveOnceSlow(3)];
  expect(honest).toMatchObject({ verdict: 'checked', guard: [], tests: { stillPassing: 1 } });
  expect(namesIn(honest.tests.flaky)).toEqual(['timed']);
  expect(wrong.verdict).toBe('unproven');
  expect(namesIn(wrong.tests.broken)).toEqual(['doubles']);
});

test('a table of cases that is named like a test is proved through the test that imports it', async () => {
  const table = (...more) => ({
    'cases.spec.js': `module.exports = ${JSON.stringify([['double', [1], 2], ...more])};`,
  });
  const loop = `for (const [name, input, output] of require('./cases.spec.js')) {
    require('node:test')(name, () => require('node:assert').equal(require('./calc.js')[name](...input), output));
  }`;
  // As Vitest does, this runner fails on a file that has no test.
  const strict = 'grep -q node:test {files} && node --test {files}';
  const { prove } = await provingOn(
    { ...table(), 'calc.spec.js': loop },
    { test: strict, checks: ['node --test calc.spec.js'] },
  );
  const more = table(['add', [1, 2], 3]);
  expect(await prove({ ...more, 'calc.js': calc('+', 2) })).toMatchObject({ verdict: 'proven' });
  expect(await prove({ ...more, 'calc.js': calc('*', 2) })).toMatchObject({ verdict: 'unproven' });
});

test.each([
  ['more results than it planned', 2, 0],
  ['fewer', 9, 2],
])('behind a red linter, a runner that names no file and gives %s loses no test', async (_, planned, notRun) => {
  const point = (name, claim) => `const calc = require('../calc.js');\nassert('${name}', ${claim});`;
  const runner = `let count = 0;
    globalThis.assert = (name, ok) => { console.log(ok ? 'ok' : 'not ok', ++count, '-', name); if (!ok) process.exitCode = 1; };
    for (const file of process.argv.slice(2)) require('./' + file);
    if (count > 1) assert('hook', false);
    console.log('1..' + (count > 1 ? ${planned} : 1));`;
  const files = {
    'calc.js': BASE['calc.js'],
    'run.js': runner,
    'test/double.test.js': point('doubles', 'calc.double(2) === 4'),
    'test/zero.test.js': point('zero', 'calc.double(0) === 0'),
  };
  const { prove } = await proving(files, { test: 'node run.js {files}', checks: ['false && node run.js test/*'] });
  const added = { 'test/add.test.js': point('adds', 'calc.add(1, 2) === 3') };
  expect(await prove({ 'calc.js': HONEST['calc.js'], ...added })).toMatchObject({
    verdict: 'proven',
    guard: [],
    tests: { stillPassing: 2, notRun: { count: notRun } },
  });
  expect((await prove({ 'calc.js': WRONG['calc.js'], ...added })).reason).toContain('breaks `doubles`');
});
