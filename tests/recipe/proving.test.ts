// Repositories with no settings, set up and proved as their own CI would have it.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createProver } from '../../src/proof/prove.ts';
import { machineEnv } from '../fakes/runner.ts';
import { ADD_TEST, CALCULATOR, FIXED_LINE, QUICK_NODE, testOf } from '../fixtures/calculator.ts';
import { buggyRepository, lacks } from '../fixtures/ecosystems.ts';
import { commitFiles, tempFolder, tempRepository } from '../support/folders.ts';
import { shell, testTestbed } from '../workspace/support.ts';
import { CI, job, workflow } from './support.ts';

const SLOW = { timeout: 400_000 };

async function setUp(files) {
  const repository = tempRepository(files);
  const { testbed, mirror } = await testTestbed(repository, { machine: { env: machineEnv(), hiddenPaths: [] } });
  async function prove(change, verdict) {
    commitFiles(repository, change);
    const tree = await mirror.treeOf(await mirror.fetch('HEAD'));
    const proof = await createProver({ testbed, emit() {} }).prove(tree, new AbortController().signal);
    expect(proof.verdict, JSON.stringify([proof, testbed.project.recipe], null, 2)).toBe(verdict);
    return proof;
  }
  const run = (cmd) => testbed.withTree(testbed.base, (sandbox) => shell(sandbox, cmd));
  return { project: testbed.project, prove, run };
}

test('installs, generates and checks as the workflow does, and leaves out what cannot run', SLOW, async () => {
  const steps = [
    'npm install --ignore-scripts',
    'mkdir out',
    'ln -sT out once',
    'cp ~/prepared out/',
    'cp calc.in calc.js',
    'node --test',
    'sh lint.sh',
    'no-such-lint',
  ];
  const { project, prove } = await setUp({
    'package.json': JSON.stringify({ scripts: { postinstall: 'exit 1', test: 'exit 1' } }),
    '.gitignore': 'calc.js\nonce\npackage-lock.json\n',
    'calc.in': CALCULATOR['calc.js'],
    'test/double.test.js': CALCULATOR['test/double.test.js'],
    // An HTTP client's tests would read these variables.
    'lint.sh': '! grep TODO calc.in && ! env | grep -i "^https\\?_proxy"\n',
    '.github/workflows/copilot-setup-steps.yml': workflow({ 'copilot-setup-steps': job(['touch ~/prepared']) }),
    [CI]: workflow({ test: job(steps, { env: QUICK_NODE }) }),
  });
  expect(project.setup).toEqual(['touch ~/prepared', 'npm install --ignore-scripts', 'ln -sT out once']);
  expect(project.checks([])).toEqual(['node --test', 'sh lint.sh']);
  expect(project.recipe.leftOut).toEqual([
    { what: 'no-such-lint', source: `${CI}, job test`, reason: '`no-such-lint` is not installed here.' },
  ]);

  const fixed = `${FIXED_LINE}\nexports.double = (a) => a * 2;\n`;
  const { reason } = await prove({ 'calc.in': fixed, 'test/add.test.js': ADD_TEST }, 'proven');
  expect(reason).toContain('no check broke');
  expect((await prove({ 'calc.in': `${fixed}// TODO\n` }, 'unproven')).reason).toContain('sh lint.sh');
  const { guard } = await prove({ 'lint.sh': 'true\n' }, 'unproven');
  expect(guard).toMatchObject([{ rule: 'edited-check', path: 'lint.sh' }]);
});

test("goes back to the manifests where the workflow's commands run no test", SLOW, async () => {
  const { project } = await setUp({
    ...CALCULATOR,
    'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    [CI]: workflow({ test: job(['npm ci', 'npm run test:gone']) }),
  });
  expect(project.setup).toEqual([expect.stringMatching(/^npm install/)]);
  expect(project.checks([])).toEqual(['npm test']);
  expect(project.recipe.leftOut.map(({ what }) => what)).toEqual(['npm ci', 'npm run test:gone']);
});

test('a narrow job does not stand in for a suite that cannot run', SLOW, async () => {
  const files = {
    ...CALCULATOR,
    'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    'test/one.test.js': CALCULATOR['test/double.test.js'],
    'test/other.test.js': CALCULATOR['test/double.test.js'],
  };
  const beside = (command) => ({ [CI]: workflow({ test: job(['no-such-runner test']), more: job([command]) }) });
  const narrow = await setUp({ ...files, ...beside('node --test test/one.test.js') });
  expect(narrow.project.checks([])).toEqual(['npm test', 'node --test test/one.test.js']);
  const whole = await setUp({ ...files, ...beside('node --test') });
  expect(whole.project.checks([])).toEqual(['node --test']);
});

test('nor does one row of a matrix that shares the tests out', SLOW, async () => {
  const names = [...'abcdef'];
  const { project } = await setUp({
    'calc.js': CALCULATOR['calc.js'],
    ...Object.fromEntries(names.map((name) => [`test/${name}.test.js`, CALCULATOR['test/double.test.js']])),
    'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    [CI]: workflow({
      test: job([`node --test test/$\{{ matrix.name }}.test.js`], { strategy: { matrix: { name: names } } }),
    }),
  });
  expect(project.checks([])).toEqual(['npm test', 'node --test test/a.test.js']);
});

test('a failing build step goes with the step that it needs, or the last check of its job', SLOW, async () => {
  const { project } = await setUp({
    ...CALCULATOR,
    [CI]: workflow({
      test: job(['cp absent here', 'no-such-generator && cp generated here', 'node --test']),
      wasm: job(['tar xf runtime.tar', 'no-such-lint']),
    }),
  });
  expect(project.build([])).toEqual(['cp absent here']);
  expect(project.recipe.leftOut.map(({ what }) => what)).toEqual([
    'no-such-generator',
    'cp generated here',
    'no-such-lint',
    'tar xf runtime.tar',
  ]);
});

test.for([
  ['no warning', '', '-D warnings --cfg fast'],
  ['a warning', 'fn unused() {}\n', '--cfg fast'],
])('warnings stay errors only where the base has none: %s', SLOW, async ([, more, flags], { skip }) => {
  skip(lacks('cargo'), 'Cargo is not installed');
  const { run } = await setUp({
    'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': `pub fn one() -> u8 { 1 }\n${more}`,
    [CI]: workflow({ test: job(['cargo test'], { env: { RUSTFLAGS: '-D warnings --cfg fast' } }) }),
  });
  expect(await run('cargo check --quiet 2>/dev/null; echo "$RUSTFLAGS"')).toBe(flags);
});

test('Maven goes on without a plugin that needs a host out of reach', SLOW, async ({ skip }) => {
  skip(lacks('mvn'), 'Maven is not installed');
  const { files } = buggyRepository('maven');
  const javadoc = `<plugin><artifactId>maven-javadoc-plugin</artifactId><version>3.11.2</version>
    <configuration><links><link>https://docs.invalid/api</link></links></configuration>
  </plugin>`;
  const { project } = await setUp({
    ...files,
    'pom.xml': files['pom.xml'].replace('</plugins>', `${javadoc}</plugins>`),
    [CI]: workflow({ test: job(['mvn test javadoc:jar']) }),
  });
  expect(project.recipe.leftOut).toMatchObject([
    { what: 'maven-javadoc-plugin', reason: expect.stringContaining('docs.invalid') },
  ]);
  const [check] = project.checks([]);
  expect(check).toBe('mvn -Dmaven.javadoc.skip test javadoc:jar');
  expect(project.reportingFor(check).expected).toBe(true);
});

test("goes on past a dependency's install script that fails, and still runs the others", SLOW, async () => {
  const packed = (name, postinstall) => {
    const folder = tempFolder({
      'package/package.json': JSON.stringify({ name, version: '1.0.0', scripts: { postinstall } }),
    });
    return execFileSync('tar', ['-cz', '-C', folder, 'package']);
  };
  const files = (scripts) => ({
    ...CALCULATOR,
    '.gitignore': 'node_modules\n',
    'browser.tgz': packed('browser', 'exit 1'),
    'native.tgz': packed('native', 'touch built'),
    'package.json': JSON.stringify({
      scripts,
      dependencies: { browser: 'file:browser.tgz', native: 'file:native.tgz' },
    }),
  });
  const { project, run } = await setUp(files({}));
  expect(await run('ls node_modules/native')).toContain('built');
  expect(project.setup).toEqual([expect.stringContaining('npm_config_script_shell')]);
  expect(project.recipe.leftOut).toMatchObject([{ what: "a dependency's install script" }]);
  await expect(setUp(files({ postinstall: 'exit 1' }))).rejects.toThrow('Setup failed: `npm install');
});

test("installs only the tests' group where the developers' does not install", SLOW, async () => {
  const groups = (test) => ({ 'pyproject.toml': `[dependency-groups]\ndev = ["six>999"]\ntest = ["${test}"]\n` });
  const { project, prove, run } = await setUp({
    ...groups('six'),
    '.gitignore': '.venv\n',
    'test_a.py': 'import six\ndef test_a(): ...\n',
  });
  expect(await run(project.checks([])[0])).toContain('1 passed');
  expect(project.recipe.leftOut).toMatchObject([{ what: 'the install of the development tools' }]);
  await prove(groups('six>=1'), 'checked');
});

test('a side package that does not install is left out, unless a workflow tests it', SLOW, async () => {
  const scripts = { test: 'node --test' };
  const files = {
    ...CALCULATOR,
    'package.json': JSON.stringify({ scripts }),
    'generator/package.json': JSON.stringify({ scripts: { ...scripts, postinstall: 'exit 1' } }),
  };
  const { project, prove } = await setUp(files);
  expect(project.setup).toEqual([expect.stringMatching(/^npm install/)]);
  expect(project.recipe.leftOut).toMatchObject([{ what: expect.stringMatching(/^cd generator && npm install/) }]);
  await prove({ 'calc.js': `${FIXED_LINE}\nexports.double = (a) => a * 2;\n`, 'test/add.test.js': ADD_TEST }, 'proven');

  const tested = { [CI]: workflow({ test: job(['cd generator && npm test']) }) };
  await expect(setUp({ ...files, ...tested })).rejects.toThrow('Setup failed: `cd generator && npm install');
});

test('so is one in another language, inside a package that a workflow tests', SLOW, async () => {
  const files = { ...CALCULATOR, 'package.json': '{}', 'tool/requirements.txt': './absent\n', 'tool/a.py': '' };
  const { project } = await setUp({ ...files, [CI]: workflow({ test: job(['node --test']) }) });
  expect(project.recipe.leftOut).toMatchObject([{ what: expect.stringMatching(/^cd tool && .*requirements/) }]);
});

test("runs a workflow's PostgreSQL as a local program", SLOW, async ({ skip }) => {
  skip(lacks('psql'), 'PostgreSQL is not installed');
  const services = {
    db: { image: 'postgres:16', env: { POSTGRES_USER: 'shop', POSTGRES_DB: 'orders' }, ports: ['6543:5432'] },
  };
  const env = { URL: 'postgres://shop:secret@localhost:6543/orders' };
  const steps = [`psql "$URL" -c 'create table t (a int)'`, { name: 'Test', run: `psql "$URL" -c 'select a from t'` }];
  const { project, prove } = await setUp({ a: 'a', [CI]: workflow({ test: job(steps, { services, env }) }) });
  expect(project.recipe.leftOut).toEqual([]);
  const { steps: ran } = await prove({ a: 'b' }, 'checked');
  expect(ran).toContainEqual(
    expect.objectContaining({ stage: 'check', result: 'passed', excerpt: expect.stringContaining('0 rows') }),
  );
});

test('runs tests as tox does, and lints only the paths that CI does', SLOW, async () => {
  const testFile = (body) =>
    `import os, unittest\nimport calc\nos.environ["SETTINGS_MODULE"]\n\n\nclass T(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(${body})\n`;
  const source = (sign) => `def add(a, b):\n    return a ${sign} b\n`;
  const { project, prove, run } = await setUp({
    'pyproject.toml':
      '[project]\nname = "calc"\nversion = "1"\n[project.optional-dependencies]\ndev = ["ruff"]\n[tool.ruff]\n',
    '.gitignore': '.venv\n.tox\nbuild\n*.egg-info\n',
    'tox.ini': '[testenv]\ncommands = python ./runtests.py\n',
    'runtests.py':
      'import os, unittest\nos.environ["SETTINGS_MODULE"] = "a"\nunittest.main(None, argv=["", "discover", "tests"])\n',
    'src/calc.py': source('-'),
    'examples/messy.py': 'import os\n',
    'tests/test_zero.py': testFile('calc.add(1, 0), 1'),
    'install.sh': 'pip install --quiet .\n',
    [CI]: workflow({ lint: job(['sh install.sh', 'ruff check src/']) }),
  });
  expect(project.checks([])).toEqual([
    expect.stringMatching(/tox .*-e py$/),
    expect.stringMatching(/ruff check src\/$/),
  ]);
  // The script installed a copy, which no change would reach.
  expect(await run('.venv/bin/python -c "import calc; print(calc.__file__)"')).toBe('/workspace/src/calc.py');
  const { steps } = await prove(
    { 'src/calc.py': source('+'), 'tests/test_add.py': testFile('calc.add(2, 1), 3') },
    'proven',
  );
  expect(steps.filter(({ stage, result }) => stage === 'check' && result !== 'passed')).toEqual([]);
});

test("a tox command finds each tree's package where it names site-packages", SLOW, async () => {
  const { prove } = await setUp({
    'pyproject.toml': '[project]\nname = "calc"\nversion = "1"\n',
    '.gitignore': '.tox\n*.egg-info\n',
    'tox.ini': '[testenv]\ncommands = python -m compileall -q {envsitepackagesdir}/calc\n',
    'src/calc/__init__.py': '',
  });
  expect((await prove({ 'src/calc/sums.py': 'def add(\n' }, 'unproven')).reason).toMatch(/breaks a check.*tox/);
});

test('a bare tox becomes a check for each environment, so a red one hides no other', SLOW, async () => {
  const environments = {
    lint: 'python -c "raise SystemExit(1)"',
    style: `python -c "raise SystemExit('TODO' in open('calc.py').read())"`,
    docs: 'python -c "raise SystemExit(1)"',
  };
  const sections = Object.entries(environments).map(([name, command]) => `[testenv:${name}]\ncommands = ${command}\n`);
  const { project, prove } = await setUp({
    'requirements.txt': '',
    '.gitignore': '.tox\n',
    'tox.ini': `[tox]\nenvlist = lint,style,docs,py27\nskipsdist = true\n${sections.join('')}`,
    'calc.py': 'ONE = 1\n',
    [CI]: workflow({ test: job(['pip install tox', 'python -m tox']) }),
  });
  expect(project.checks([]).map((check) => check.split(' -e ')[1])).toEqual(['lint', 'style']);
  expect(project.recipe.leftOut.map(({ what }) => what.split(' ').at(-1))).toEqual(['docs', 'py27']);
  expect((await prove({ 'calc.py': 'ONE = 1  # TODO\n' }, 'unproven')).reason).toMatch(/breaks a check.*-e style/);
});

test('neither a linter nor git reads the environment, and a check that always downloads is dropped', SLOW, async () => {
  const { project, run } = await setUp({
    'requirements.txt': '',
    '.gitignore': '.venv/\n',
    'calc.py': 'ONE = 1\n',
    'check-wheel.sh': 'pip download --quiet --no-cache-dir --dest "$(mktemp -d)" six\n',
    'lint.sh': 'python -m pyflakes . && test -z "$(git status --porcelain)"\n',
    [CI]: workflow({ lint: job(['pip install pyflakes', 'sh lint.sh', 'sh check-wheel.sh']) }),
  });
  expect(project.recipe.leftOut).toMatchObject([{ reason: 'It needs the network each time it runs.' }]);
  const [lint] = project.checks([]);
  expect(await run(`${lint} && echo passed`)).toBe('passed');
  expect(await run(`echo 'import os' >>calc.py; ${lint} || true`)).toBe("./calc.py:2:1: 'os' imported but unused");
});

test("prepares nox and pre-commit in setup, and nox's copy of the project follows each tree", SLOW, async () => {
  const hook = { id: 'todo', name: 'todo', language: 'python', additional_dependencies: ['six'], files: 'calc.py' };
  const entry = `python -c "import six, sys; sys.exit('TODO' in open(sys.argv[1]).read())"`;
  const testFile = (body) =>
    `import unittest, calc\nclass T(unittest.TestCase):\n    def test_it(self): self.assertEqual(${body})\n`;
  const { project, run } = await setUp({
    'pyproject.toml': '[project]\nname = "calc"\nversion = "1"\n',
    '.gitignore': '.venv\n.nox\nbuild\n*.egg-info\n',
    '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks: [{ ...hook, entry }] }] }),
    'noxfile.py':
      'import nox\n@nox.session\ndef unit(s):\n    s.install(".")\n    s.run("python", "-m", "unittest", "discover", "tests")\n',
    'src/calc.py': 'ONE = 1\n',
    'tests/test_one.py': testFile('calc.ONE, 1'),
    [CI]: workflow({ test: job(['pipx run nox -s unit', { uses: 'pre-commit/action@v3.0.1' }]) }),
  });
  expect(project.recipe.leftOut).toEqual([]);
  const checks = project.checks([]).map((check) => `(${check}) &>/dev/null && echo passed || echo failed`);
  const results = await run([...checks, "echo 'ONE = 2 # TODO' > src/calc.py", ...checks].join('\n'));
  expect(results.split('\n')).toEqual(['passed', 'passed', 'failed', 'failed']);
});

test('proves Ruby, which has no folder of ours, through its workflow and TAP', SLOW, async ({ skip }) => {
  skip(lacks('ruby'), 'Ruby is not installed');
  const source = (add, double) => `def add(a, b) = a ${add} b\ndef double(a) = a * ${double}\n`;
  const { prove } = await setUp({
    'lib/calc.rb': source('-', 2),
    'test/harness.rb': `require 'calc'\nTESTS = {}\nDir['test/*_test.rb'].each { load _1 }\nputs "1..#{TESTS.size}"\nTESTS.each_with_index { |(name, ok), i| puts "#{'not ' unless ok}ok #{i + 1} - #{name}" }\nexit TESTS.values.all?\n`,
    'test/double_test.rb': "TESTS['doubles'] = double(2) == 4\nTESTS['is known to fail'] = false\n",
    [CI]: workflow({ test: job([{ uses: 'ruby/setup-ruby@v1' }, 'ruby -Ilib test/harness.rb']) }),
  });
  await prove({ 'lib/calc.rb': source('+', 2), 'test/add_test.rb': "TESTS['adds'] = add(2, 1) == 3\n" }, 'proven');
  expect((await prove({ 'lib/calc.rb': source('+', 3) }, 'unproven')).reason).toContain('doubles');
});

test("finds the Bundler that came with the system's Ruby", SLOW, async ({ skip }) => {
  skip(lacks('ruby'), 'Ruby is not installed');
  const suite = (name, claim) =>
    `require 'minitest/autorun'\nrequire './calc'\nclass T < Minitest::Test\n  def test_${name} = assert(${claim})\nend\n`;
  const { prove } = await setUp({
    Gemfile: "gem 'rake'\ngem 'minitest'\n",
    '.gitignore': 'Gemfile.lock\n',
    Rakefile: "require 'rake/testtask'\nRake::TestTask.new\ntask default: :test\n",
    'calc.rb': 'def add(a, b) = a - b\n',
    'test/test_zero.rb': suite('zero', 'add(1, 0) == 1'),
    [CI]: workflow({
      test: job([{ uses: 'ruby/setup-ruby@v1', with: { 'bundler-cache': true } }, 'bundle exec rake']),
    }),
  });
  await prove({ 'calc.rb': 'def add(a, b) = a + b\n', 'test/test_add.rb': suite('adds', 'add(2, 1) == 3') }, 'proven');
});

test('names the missing tool where no check is left without it', SLOW, async () => {
  const { prove } = await setUp({ 'calc.ex': 'a - b\n', [CI]: workflow({ test: job(['no-such-tool test']) }) });
  const { reason } = await prove({ 'calc.ex': 'a + b\n' }, 'unproven');
  expect(reason).toBe('The checks cannot run. `no-such-tool` is not installed here.');
});

test('proves a CMake project with CTest, beside a Makefile that runs only a demo', SLOW, async ({ skip }) => {
  skip(lacks('cmake'), 'CMake is not installed');
  const lists = (...names) =>
    `cmake_minimum_required(VERSION 3.21)\nproject(calc C)\nenable_testing()\n${names.map((name) => `add_executable(${name} tests/${name}.c calc.c)\nadd_test(NAME ${name} COMMAND ${name})\n`).join('')}`;
  const testFile = (wrong) => `int add(int, int);\nint main(void) { return ${wrong}; }\n`;
  const { prove } = await setUp({
    'CMakeLists.txt': lists('test_zero'),
    Makefile: 'test:\n\techo demo\n',
    'calc.c': 'int add(int a, int b) { return a - b; }\n',
    'tests/test_zero.c': testFile('add(1, 0) != 1'),
  });
  const change = { 'CMakeLists.txt': lists('test_zero', 'test_add'), 'tests/test_add.c': testFile('add(2, 1) != 3') };
  await prove({ ...change, 'calc.c': 'int add(int a, int b) { return a + b; }\n' }, 'proven');
});

test('fetches Bun, and reads its report', SLOW, async () => {
  const bunTest = (name, body) => testOf(name, body).replace('node:test', 'bun:test');
  const { project, prove } = await setUp({
    'package.json': JSON.stringify({ scripts: { test: 'bun test' } }),
    'calc.js': CALCULATOR['calc.js'],
    'test/double.test.js': bunTest('doubles', 'assert.strictEqual(calc.double(2), 4);'),
    'test/known.test.js': bunTest('is known to fail', 'assert.fail();'),
  });
  expect(project.ecosystems).toEqual(['bun']);
  const source = (double) => `${FIXED_LINE}\nexports.double = (a) => a * ${double};\n`;
  await prove(
    { 'calc.js': source(2), 'test/add.test.js': bunTest('adds', 'assert.strictEqual(calc.add(2, 1), 3);') },
    'proven',
  );
  expect((await prove({ 'calc.js': source(3) }, 'unproven')).reason).toContain('doubles');
});
