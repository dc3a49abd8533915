import { expect, test } from 'vitest';
import { labelOf } from '../../src/proof/results.ts';
import { onTree, runCommand } from '../../src/proof/run-command.ts';
import { machineEnv } from '../fakes/runner.ts';
import { lacks } from '../fixtures/ecosystems.ts';
import { tempRepository } from '../support/folders.ts';
import { testTestbed } from '../workspace/support.ts';

const signal = new AbortController().signal;

/** Gives each command's run, with its table of tests as sorted lines. */
async function runAll(files, commands, settings = { setup: [] }) {
  const machine = { env: machineEnv(), hiddenPaths: [] };
  const { testbed, commit } = await testTestbed(tempRepository(files), { machine, settings });
  return onTree(testbed, { tree: commit, changedPaths: [], signal }, async (context) => {
    const runs = [];
    for (const command of commands) {
      const run = await runCommand(context, command);
      runs.push({ ...run, table: run.report?.tests.map((each) => `${each.status} ${labelOf(each)}`).sort() });
    }
    return runs;
  });
}

/** Every fixture has a test that fails, then one that passes, and one that is skipped. */
const three = (prefix, names = ['bad', 'good', 'later']) =>
  ['failed', 'passed', 'skipped'].map((status, index) => `${status} ${prefix}${names[index]}`);

function expectTables(runs, tables) {
  const printed = runs.map(({ command, excerpt }) => `$ ${command}\n${excerpt}`).join('\n');
  expect(
    runs.map(({ table }) => table),
    printed,
  ).toEqual(tables);
  expect(
    runs.map(({ report }) => report.complete),
    printed,
  ).not.toContain(false);
}

test('JavaScript runners report from behind a script, and none stops at its first failure', {
  timeout: 600_000,
}, async () => {
  const undisturbed =
    "if (process.env.NO_COLOR || /pullwright|--bail=0/.test(process.argv.slice(2))) throw new Error('disturbed');";
  const suite = (skip = 'it.skip') =>
    `describe('sum', () => {\nit('bad', () => { throw new Error('two'); });\nit('good', () => { ${undisturbed} });\n${skip}('later', () => {});\n});\n`;
  const flat = (runner, fail, pass) =>
    `import test from '${runner}';\ntest('bad', async (t) => t.${fail});\ntest('good', async (t) => t.${pass});\ntest.skip('later', () => {});\n`;
  const scripts = {
    node: 'NODE_OPTIONS=--no-warnings node --test --test-reporter=dot node.test.js broken.js',
    jest: 'jest --bail jest.test.js',
    vitest: 'vitest run --globals --bail=1 vitest.test.js',
    mocha: 'mocha --bail mocha.test.js',
    jasmine: 'jasmine --fail-fast jasmine.test.js',
    ava: 'ava --fail-fast --serial ava.test.mjs',
    tape: 'tape tape.test.mjs',
    tap: 'tap --disable-coverage tap.test.mjs',
  };
  const devDependencies = { jest: '30', vitest: '5', mocha: '12', jasmine: '7', ava: '8', tape: '5', tap: '21' };
  const files = {
    'package.json': JSON.stringify({ scripts, devDependencies }),
    'node.test.js': `const { describe, it } = require('node:test');\n${suite()}`,
    'broken.js': "require('./missing.js');\n",
    'jest.test.js': suite(),
    'vitest.test.js': suite(),
    'mocha.test.js': suite(),
    'jasmine.test.js': suite('xit'),
    'ava.test.mjs': flat('ava', 'is(1, 2)', 'pass()'),
    'tape.test.mjs': flat('tape', 'equal(1, 2)', 'pass()'),
    'tap.test.mjs': flat('tap', 'equal(1, 2)', 'pass()').replace(/^test\(/gm, 'test.test('),
  };
  const runs = await runAll(
    files,
    Object.keys(scripts).map((name) => `npm run ${name}`),
    {},
  );
  expectTables(runs, [
    [...three('node.test.js > sum > '), 'unloaded broken.js'],
    ...['jest', 'vitest', 'mocha'].map((name) => three(`${name}.test.js > sum > `)),
    three('sum > '),
    three(''),
    three(''),
    three('tap.test.mjs > '),
  ]);
});

test("a program that calls Node's runner reports each test under its own file", async () => {
  const files = {
    'runner.js':
      "require('node:test').run({ files: ['a.test.js'] }).on('test:fail', () => { process.exitCode = 1; }).resume();",
    'a.test.js':
      "const { test } = require('node:test');\ntest('bad', () => { throw 1; });\ntest('good', () => {});\ntest.skip('later');",
  };
  expectTables(await runAll(files, ['node runner.js']), [three('a.test.js > ')]);
});

test('pytest and unittest report from behind make and tox', { timeout: 600_000 }, async ({ skip }) => {
  skip(lacks('python3'), 'python3 is not installed');
  const files = {
    'requirements.txt': 'pytest\ntox\n',
    Makefile: 'test:\n\tPYTHONPATH=. .venv/bin/pytest -x -rs\n',
    'tox.ini': '[testenv]\nskip_install = true\ncommands = python -m unittest -f test_sum\n',
    'test_broken.py': 'import missing\n',
    'test_sum.py': `import unittest
class Sum(unittest.TestCase):
    def test_bad(self):
        with self.subTest(n=1): self.assertEqual(1, 2)
    def test_good(self): print("FAILED test_sum.py::Sum::test_good")
    @unittest.skip("slow")
    def test_later(self): pass
`,
  };
  const commands = ['make test', '.venv/bin/tox', 'python3 -m unittest discover'];
  const table = three('test_sum.py > Sum::test_');
  const both = [...table, 'unloaded test_broken.py'];
  expectTables(await runAll(files, commands, {}), [both, table, both]);
});

test('Go reports from behind make, and its other commands are left alone', async ({ skip }) => {
  skip(lacks('go'), 'go is not installed');
  const head = (name) => `package ${name}\nimport "testing"\n`;
  const files = {
    'go.mod': 'module example.test/sum\n\ngo 1.21\n',
    Makefile: 'test:\n\tgo test -failfast $$(go list ./...)\n',
    'sum_test.go': `${head('sum')}func TestBad(t *testing.T) { t.Error("two") }\nfunc TestGood(t *testing.T) {}\nfunc TestLater(t *testing.T) { t.Skip() }\n`,
    'broken/a_test.go': `${head('broken')}func TestA(t *testing.T) { Missing() }\n`,
  };
  const [tests, vet] = await runAll(files, ['make test', 'go vet ./...']);
  expectTables([tests], [[...three('sum_test.go > Test', ['Bad', 'Good', 'Later']), 'unloaded broken/a_test.go']]);
  expect(vet).toMatchObject({ result: 'failed', report: undefined });
});

test('a crash in Go is not held against the parallel tests beside it', async ({ skip }) => {
  skip(lacks('go'), 'go is not installed');
  const tests = {
    Waits: 't.Parallel()',
    Beside: 't.Parallel(); close(started); select {}',
    Panics: 't.Parallel(); <-started; panic(1)',
    Strays: 'go panic(1); select {}',
  };
  const functions = Object.entries(tests).map(([name, body]) => `func Test${name}(t *testing.T) { ${body} }\n`);
  const files = {
    'go.mod': 'module example.com/sum\n',
    'a_test.go': `package sum\nimport "testing"\nvar started = make(chan int)\n${functions.join('')}`,
  };
  const runs = await runAll(files, ["go test -parallel 2 -run 'Beside|Panics'", "go test -run 'Waits|Strays'"]);
  expect(runs.map(({ report }) => report.tests.map(({ status, name }) => `${status} ${name}`))).toEqual([
    ['failed TestPanics', 'unfinished TestBeside'],
    ['failed TestStrays', 'unfinished TestWaits'],
  ]);
});

test('Cargo reports when it is quiet, and a doctest has no line in its name', async ({ skip }) => {
  skip(lacks('cargo'), 'cargo is not installed');
  const files = {
    'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': 'mod more;\n/// ```\n/// sum::one();\n/// ```\npub fn one() {}\n',
    'src/more.rs':
      '#[test] fn bad() { panic!("two") }\n#[test] fn good() {}\n#[test] #[ignore = "slow"] fn later() {}\n',
  };
  const runs = await runAll(files, ['cargo test -q --no-fail-fast']);
  expectTables(runs, [[...three('src/more.rs > more::'), 'passed src/lib.rs > one (doctest)'].sort()]);
});

test('any JUnit or TAP report counts, and one that is missing, cut or too large never passes', async () => {
  const junit = (body) => `<testsuite name="sum"><testcase name="good"/>${body}`;
  const write = (xml) => `echo '${xml}' > report.xml`;
  const cases = [
    [write(junit('</testsuite>')), 'passed', ['passed sum > good']],
    [
      write(junit('<testcase name="bad"><error/></testcase></testsuite>')),
      'failed',
      ['failed sum > bad', 'passed sum > good'],
    ],
    [write(junit('<testca')), 'failed', []],
    [`${write(junit('</testsuite>'))}; truncate -s 70M report.xml`, 'failed', []],
    ["printf '1..1\\nok 1 - good\\n'", 'passed', ['passed good']],
    ["printf '1..2\\nok 1 - good\\n'", 'failed', ['passed good']],
    ['pytest() { :; }; pytest', 'failed', []],
    ['node exits.test.js', 'failed', ['unfinished exits.test.js > exits']],
    ['echo "FAILED test_sum.py::test_good"', 'passed', undefined],
  ];
  const files = {
    'exits.test.js':
      "require('node:test')('exits', async () => { await new Promise(setImmediate); process.exit(0); });\n",
  };
  const runs = await runAll(
    files,
    cases.map(([command]) => command),
  );
  expect(runs.map(({ command, result, table }) => [command, result, table])).toEqual(cases);
});

test('a run names the tracked files that it left changed, and finds a failure in long output', async () => {
  const noise = 'yes "compiling a module with a long name, please wait a little" | head -n 12000';
  const commands = ['echo b > a.txt; rm b.txt; touch c.txt litter', `${noise}; echo "error: buried"; ${noise}; exit 1`];
  const [writer, noisy] = await runAll({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' }, commands);
  expect(writer.modified).toEqual(['a.txt', 'b.txt']);
  expect(noisy).toMatchObject({ modified: [], excerpt: expect.stringContaining('error: buried') });
  expect(noisy.excerpt.length).toBeLessThan(5000);
});
