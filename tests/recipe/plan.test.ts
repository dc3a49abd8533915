import { expect, test } from 'vitest';
import { settingsSchema } from '../../src/contract/settings.ts';
import { detectProject, findRoots } from '../../src/ecosystems/detect.ts';
import { ci as javaCommands } from '../../src/ecosystems/java/ci.ts';
import { missingTool } from '../../src/ecosystems/missing-tool.ts';
import { planRecipe } from '../../src/recipe/plan.ts';
import { statementsOf } from '../../src/recipe/statements.ts';
import { treeOf } from '../ecosystems/support.ts';
import { CI, job, workflow } from './support.ts';

const INSTALLED = { node: ['22.1.0', '20.3.0'], python: ['3.11.7'], rust: ['1.90.0'], go: ['1.24.0'] };
const PACKAGE = { 'package.json': { scripts: { test: 'node --test', lint: 'eslint' } }, 'package-lock.json': '{}' };
const PYTHON = { 'pyproject.toml': '[project]\nname = "a"\n', 'a.py': '' };
const expression = (code) => `$\{{ ${code} }}`;

async function planOf(given, chosen = {}) {
  const [files, settings] = [treeOf(given), settingsSchema.parse(chosen)];
  const sources = { files, trusted: files, roots: await findRoots(files), settings, workspace: '/workspace' };
  const { candidate, wanted } = await planRecipe(sources, async (toolchains) =>
    toolchains.map(({ tool }) => ({
      current: INSTALLED[tool][0],
      installed: INSTALLED[tool].map((version) => ({ home: version, version })),
    })),
  );
  const commands = (part) => candidate[part].map(({ command }) => command.replace('. .venv/bin/activate && ', ''));
  return {
    ...{ setup: commands('setup'), build: commands('build'), checks: commands('checks') },
    leftOut: Object.fromEntries(
      candidate.leftOut.map(({ what, source, reason }) => [
        what === 'the job' ? source.split(' ').at(-1) : what,
        reason,
      ]),
    ),
    versions: wanted.map(({ toolchain, version }) => `${toolchain.tool} ${version}`),
    project: await detectProject(files, settings, candidate),
  };
}

test.each([
  ['a\nb; c && d # e', ['a', 'b', 'c', 'd']],
  ['a \\\n  --b 2>&1 |\n  c', ['a --b 2>&1 |\n  c']],
  ['a && b || c', ['a && b || c']],
  ['if a; then\n  echo fi\nfi\nb "c;\nd" $(e; f)', ['if a; then\n  echo fi\nfi', 'b "c;\nd" $(e; f)']],
  ['case $a in\n  b) c ;;\nesac\nserver &\nd', ['case $a in\n  b) c ;;\nesac', 'server &', 'd']],
  ['cat <<EOF\na\nEOF\nb', ['cat <<EOF\na\nEOF\nb']],
])('cuts %j into statements', (script, statements) => expect(statementsOf(script)).toEqual(statements));

test.each([
  ['build-release.yml', ['npm test', 'npm run lint']],
  ['nightly.yml', []],
])('of the jobs in %s, takes %j', async (name, checks) => {
  const jobs = { tests: job(['npm test']), lint: job(['npm run lint']), package: job(['npm run test:packed']) };
  const plan = await planOf({ ...PACKAGE, [`.github/workflows/${name}`]: workflow(jobs) });
  expect(plan.checks).toEqual(checks);
});

test('prefers the main workflow to a variant of it that edits the tests', async () => {
  const plan = await planOf({
    ...PACKAGE,
    '.github/workflows/test-builds.yml': workflow({ test: job(['sed -i s/src/dist/ a.test.js', 'npm test']) }),
    '.github/workflows/test.yml': workflow({ test: job(['npm test']) }),
  });
  expect(plan).toMatchObject({ build: [], checks: ['npm test'] });
});

test('takes `yarn` with only options for the install, and leaves a benchmark out', async () => {
  const steps = ['yarn --frozen-lockfile', 'yarn --silent test', 'yarn test:perf', 'npm run bench', 'yarn lint:bench'];
  const plan = await planOf({ ...PACKAGE, [CI]: workflow({ test: job(steps) }) });
  expect(plan).toMatchObject({
    setup: ['yarn --frozen-lockfile'],
    build: [],
    checks: ['yarn --silent test', 'yarn lint:bench'],
  });
  expect(Object.keys(plan.leftOut)).toEqual(['yarn test:perf', 'npm run bench']);
});

test.each([
  ['pnpm/action-setup@v4', {}, [], []],
  ['pnpm/action-setup@v4', { version: 'latest' }, [], []],
  ['pnpm/action-setup@v4', { version: 9 }, [expect.stringContaining('pnpm@9')], []],
  ['pnpm/setup@v2', { version: 11, runtime: 'node@20' }, [expect.stringContaining('pnpm@11')], ['node 20']],
])('fetches the pnpm that %s names with %j', async (uses, inputs, fetches, versions) => {
  const steps = [{ uses, with: inputs }, 'pnpm ci', 'pnpm test'];
  const plan = await planOf({ ...PACKAGE, [CI]: workflow({ test: job(steps) }) });
  expect(plan).toMatchObject({ setup: [...fetches, expect.stringMatching(/^pnpm ci --store-dir/)], versions });
});

test("leaves out a check that needs the pull request's target, unless it has a default", async () => {
  const steps = ['npm test', 'sh check.sh "origin/$GITHUB_BASE_REF"', `sh lint.sh "$\{GITHUB_BASE_REF:-main}"`];
  const plan = await planOf({ ...PACKAGE, [CI]: workflow({ test: job(steps) }) });
  expect(plan.checks).toEqual([steps[0], steps[2]]);
  expect(plan.leftOut).toEqual({ [steps[1]]: 'It needs GITHUB_BASE_REF, which only GitHub knows.' });
});

test.each([
  ['cd a && ./mvnw -B', 'cd a && ./mvnw -Dspdx.skip -B'],
  ['chmod +x ./mvnw && ./mvnw clean verify', 'chmod +x ./mvnw && ./mvnw -Dspdx.skip clean verify'],
  ['mvn spdx:createSPDX', undefined],
  ['mvn -Dspdx.skip verify', undefined],
])('without the plugin that needs a host, %j is %j', (command, rest) => {
  const output = 'Failed to execute goal org.spdx:spdx-maven-plugin:1.0.3:createSPDX';
  expect(javaCommands.withoutDownload(command, output)?.command).toBe(rest);
});

test('sorts a job into setup, build and checks, and lists what it leaves out', async () => {
  const steps = [
    'npm i -g corepack && corepack enable',
    'sudo apt-get install gettext',
    'node --version\nnpm ci --legacy-peer-deps',
    'echo "MODE=strict" >> $GITHUB_ENV',
    'node generate.js',
    { run: 'npm test', env: { TZ: 'UTC', FORCE_COLOR: 1 } },
    { run: 'sh lint.sh', 'working-directory': 'web' },
    { run: 'npm run test:live', env: { KEY: expression('secrets.KEY') } },
    { run: 'npm run test:new', 'continue-on-error': true },
    'npm publish --dry-run',
    { uses: 'someone/linter@v1' },
  ];
  const plan = await planOf({
    ...PACKAGE,
    [CI]: workflow({ test: job(steps, { services: { a: { image: 'redis:7' }, b: { image: 'kafka' } } }) }),
  });
  expect(plan.project.setup).toEqual(['npm ci --legacy-peer-deps']);
  expect(plan.build).toEqual(['export "MODE=strict" && node generate.js']);
  expect(plan.checks).toEqual(['export "MODE=strict" && npm test', 'cd web && export "MODE=strict" && sh lint.sh']);
  expect(plan.project.env).toMatchObject({ TZ: 'UTC', npm_config_legacy_peer_deps: 'true' });
  expect(plan.project.env).not.toHaveProperty('FORCE_COLOR');
  expect(Object.keys(plan.project.services)).toEqual(['a']);
  expect(plan.project.sourceOf(plan.checks[0])).toBe(`${CI}, job test`);
  expect(plan.leftOut).toEqual({
    'sudo apt-get install gettext': 'It needs root.',
    'Run npm run test:live': 'It needs a secret.',
    'npm run test:new': 'CI lets it fail.',
    'npm publish --dry-run': 'It publishes.',
    'Run someone/linter@v1': 'It is an action.',
    'the service b': expect.stringContaining('No local program is known for kafka'),
  });
});

test('a script whose lines depend on each other stays whole, and a script is known by its name', async () => {
  const choosing = 'if [ -e fast ]; then\n  MODE=fast\nfi\npip install pytest\npytest --$MODE';
  const plan = await planOf({
    ...PYTHON,
    [CI]: workflow({
      test: job(['scripts/install', 'scripts/build', 'source $VENV\nmypy', choosing, 'pipx run nox -s lint']),
    }),
  });
  expect(plan.setup.slice(1)).toEqual([
    'scripts/install',
    expect.stringContaining('pip install nox && nox --install-only -s lint'),
  ]);
  expect(plan.build).toEqual(['scripts/build']);
  expect(plan.checks).toEqual(['mypy', `(set -e\n${choosing}\n)`, 'nox -R -s lint']);
});

test.each([
  [[18, 20, 22, 24], {}, 22],
  [[18, 20, 24], {}, 20],
  [[16, 18], {}, 18],
  [[18, 20, 22], { '.nvmrc': '18\n' }, 18],
])('of the rows %j beside %j, takes %d', async (node, files, chosen) => {
  const [os, version] = ['matrix.os', 'matrix.node'].map(expression);
  const steps = [{ uses: 'actions/setup-node@v4', with: { 'node-version': version } }, `npm test -- ${os} ${version}`];
  const more = { 'runs-on': os, strategy: { matrix: { os: ['windows-latest', 'ubuntu-latest'], node } } };
  const plan = await planOf({ ...PACKAGE, ...files, [CI]: workflow({ test: job(steps, more) }) });
  expect([plan.checks, plan.versions]).toEqual([[`npm test -- ubuntu-latest ${chosen}`], [`node ${chosen}`]]);
});

test('a matrix of tasks gives one row of tests, on the Python at hand, and each other check', async () => {
  const rows = ['3.10 test', '3.11 test', '3.14 test', '3.14 lint', '3.13 lint', '3.14 mypy', '3.14 docs-check'];
  const include = rows.map((row) => row.split(' ')).map(([python, task]) => ({ python, task }));
  const step = `uv run --group dev --python ${expression('matrix.python')} poe ${expression('matrix.task')}`;
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ ci: job([step], { strategy: { matrix: { include } } }) }) });
  expect(plan.checks).toEqual(['test', 'lint', 'mypy'].map((task) => `uv run --group dev poe ${task}`));
  expect(plan.versions).toEqual(['python 3.11']);
});

test("of the Pythons that uv installs, takes the one at hand, for the job's tools too", async () => {
  const python = expression('matrix.python');
  const steps = [
    'uv tool install --python-preference only-managed --python 3.14 tox',
    `uv python install --python-preference only-managed ${python}`,
    { run: `tox run --notest -e ${python}`, env: { UV_PYTHON_PREFERENCE: 'only-managed' } },
    `tox run -e ${python}`,
  ];
  const strategy = { matrix: { python: ['pypy3.11', '3.14t', '3.14', '3.11'] } };
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ test: job(steps, { strategy }) }) });
  expect(plan.versions).toEqual(['python 3.11']);
  expect(plan.setup.slice(1)).toEqual([
    expect.stringMatching(/^{ uv --version/),
    'uv tool install tox',
    'tox run --develop --notest -e 3.11',
  ]);
  expect(plan.checks).toEqual(['tox run --develop --skip-pkg-install -e 3.11']);
});

test.each([
  ['alone', {}],
  ['in a job that repeats the tests', { first: job(['pytest']) }],
])('a check that only one row runs is taken, with only what that row installs for it: %s', async (_, others) => {
  const [python, pins] = ['matrix.python', 'matrix.pins'].map(expression);
  const steps = [
    { uses: 'actions/setup-python@v6', with: { 'python-version': python } },
    `pip install -r ${pins}.txt`,
    'pytest',
    { run: 'make requirements lint', if: "matrix.python == '3.13'" },
  ];
  const include = [
    { python: '3.11', pins: 'oldest' },
    { python: '3.13', pins: 'latest' },
  ];
  const plan = await planOf({
    ...PYTHON,
    [CI]: workflow({ ...others, ci: job(steps, { strategy: { matrix: { include } } }) }),
  });
  expect(plan.setup.slice(1)).toEqual(['pip install -r oldest.txt', 'make requirements']);
  expect([plan.checks, plan.leftOut]).toEqual([['pytest', 'make lint'], {}]);
});

test("a workflow's NO_COLOR is kept, and what forces colours is not", async () => {
  const env = { NO_COLOR: 1, FORCE_COLOR: 1, CARGO_TERM_COLOR: 'always' };
  const { project } = await planOf({ ...PACKAGE, [CI]: workflow({ test: job(['npm test'], { env }) }) });
  expect(Object.keys(project.recipe.env)).toEqual(['CI', 'NO_COLOR']);
});

test('other jobs add their checks, and repeat no tests', async () => {
  const rust = (version) => ({ uses: `dtolnay/rust-toolchain@${version}` });
  const jobs = {
    future: job([rust('nightly'), 'cargo test']),
    test: job([rust('stable'), 'cargo test --all-features']),
    again: job([rust('stable'), 'cargo test --release']),
    clippy: job([rust('stable'), 'cargo clippy'], { env: { RUSTFLAGS: '-D warnings' } }),
    trimmed: job(['rm -r tests/big', 'cargo check']),
    ship: job(['cargo test'], { environment: 'production' }),
  };
  const onMain = workflow({ slow: job(['make test']) }, { on: { push: { branches: ['main'] } } });
  const plan = await planOf({
    'Cargo.toml': '[package]\nname = "a"',
    [CI]: workflow(jobs),
    '.github/workflows/main.yml': onMain,
  });
  expect(plan.checks).toEqual([
    'cargo test --no-fail-fast --all-features',
    "export RUSTFLAGS='-D warnings' && cargo clippy",
  ]);
  expect(plan.project.testCommands([{ path: 'tests/a.rs', text: '' }])).toEqual(['cargo test --all-features --test a']);
  expect(plan.leftOut).toEqual({
    future: 'It needs rust nightly.',
    again: 'Another job runs the same tests.',
    trimmed: 'It changes files that other jobs use.',
    ship: 'It deploys.',
  });
});

test("Python's environments are made in setup, and install the project from its own tree", async () => {
  const steps = [
    'pip install --user ".[test]" tox nox',
    'tox -e py,mypy -- -x',
    'nox -s unit',
    { uses: 'pre-commit/action@v3.0.1' },
  ];
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ test: job(steps) }) });
  expect(plan.setup.slice(1)).toEqual([
    'pip install --editable ".[test]" tox nox',
    'tox --develop --notest -e py -- -x',
    'tox --develop --notest -e mypy -- -x',
    expect.stringMatching(/nox --install-only -s unit && .*--editable \./),
    'pip install pre-commit',
    'pre-commit install-hooks',
  ]);
  expect(plan.checks).toEqual([
    'tox --develop --skip-pkg-install -e py -- -x',
    'tox --develop --skip-pkg-install -e mypy -- -x',
    'nox -R -s unit',
    'pre-commit run --all-files',
  ]);
});

test("a wrapper's options do not hide the program that it runs", async () => {
  const run = (program) => `uv run --group dev -p python3 --frozen ${program}`;
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ test: job([run('pytest'), run('coverage xml')]) }) });
  expect(plan.checks).toEqual([run('pytest')]);
  expect(plan.leftOut).toEqual({ [run('coverage xml')]: 'It only makes a report or a package.' });
});

test('a command that only tells the runner something is no build step', async () => {
  const steps = ['dirname "$(nvm which 22)" >> "$GITHUB_PATH"', 'node gen.js', 'npm test >> $GITHUB_STEP_SUMMARY'];
  const listing = job(['echo >>$GITHUB_OUTPUT names=$(\n  nox --list-sessions\n)']);
  const plan = await planOf({ ...PACKAGE, [CI]: workflow({ listing, test: job(steps) }) });
  expect(plan).toMatchObject({ build: ['node gen.js'], checks: ['npm test'] });
});

test('the settings come first, then the setup declared for agents, part by part', async () => {
  const files = {
    ...PACKAGE,
    [CI]: workflow({ test: job(['npm install', 'npm run verify']) }),
    '.github/workflows/copilot-setup-steps.yml': workflow(
      { 'copilot-setup-steps': job(['npm ci --force', './seed']) },
      { on: 'workflow_dispatch' },
    ),
  };
  expect((await planOf(files)).project.setup).toEqual(['npm ci --force', './seed']);
  expect((await planOf(files, { setup: 'mine' })).project.setup).toEqual(['mine']);
  expect((await planOf(files, { setup: 'mine' })).project.checks([])).toContain('npm run verify');
  expect((await planOf(files, { checks: 'mine' })).project.checks([])).toEqual(['mine']);
});

test("what a workflow's checks call decides what they do, and its `paths` say when they run", async () => {
  const manifest = { scripts: { validate: 'tsc', start: 'node .' } };
  const on = { pull_request: { paths: ['src/**', '!**.css'] } };
  const { project } = await planOf({
    'package.json': manifest,
    'lint.sh': 'a',
    [CI]: workflow({ lint: job(['npm run validate', 'sh lint.sh']) }, { on }),
  });
  expect(project.checkDefinitions('package.json', JSON.stringify(manifest))).toEqual({ 'scripts.validate': 'tsc' });
  expect(project.checkDefinitions('lint.sh', 'a')).toEqual({ contents: 'a' });
  expect(['src/a.ts', 'src/b/a.css', 'a.ts'].map((path) => project.checks([path]).length)).toEqual([2, 0, 0]);
});

test.each([
  ['bash: line 1: shellcheck: command not found', 'shellcheck'],
  ['sh: 1: wasm-pack: not found', 'wasm-pack'],
  ['make: protoc: No such file or directory', 'protoc'],
  ['[WARNING] Detected Maven Version: 3.8.7 is not in the allowed range [3.9,).', 'Maven Version: 3.8.7'],
  ["error: toolchain '1.70-x86_64-unknown-linux-gnu' is not installed", '1.70'],
  ['AssertionError: user not found', undefined],
])('finds the missing tool in %j', (output, tool) => {
  expect(missingTool(output)).toEqual(tool && expect.stringContaining(tool));
});

test('tests run without the secrets that they only report with, and nothing else does', async () => {
  const env = { GITHUB_TOKEN: expression('secrets.GITHUB_TOKEN'), CODECOV_TOKEN: expression('secrets.CODECOV') };
  const steps = ['npm ci', 'npm test', 'npm run test:api -- "$GITHUB_TOKEN"', 'npm run check-labels'];
  const plan = await planOf({ ...PACKAGE, [CI]: workflow({ test: job(steps.map((run) => ({ run, env }))) }) });
  expect(plan).toMatchObject({ setup: ['npm ci'], checks: ['npm test'] });
  expect(Object.values(plan.leftOut)).toEqual(['It needs a secret.', 'It needs a secret.']);
});

test('no job takes away the packages that the tests need', async () => {
  const tests = job(['uv venv', 'uv sync --group test', 'make test', 'uv pip uninstall yaml', 'make test-bare']);
  const lint = job(['uv sync --group lint', 'poetry install --with lint --sync', 'ruff check']);
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ tests, lint }) });
  expect(plan.setup.filter((line) => !line.startsWith('{'))).toEqual([
    'uv venv --allow-existing',
    'uv sync --inexact --group test',
    'uv sync --inexact --group lint',
    'poetry install --with lint',
  ]);
  expect(plan.checks).toEqual(['make test', 'ruff check']);
  expect(Object.keys(plan.leftOut)).toEqual(['uv pip uninstall yaml', 'make test-bare']);
});

test.each([
  [[{ uses: 'acme/setup-tools@v1' }, 'uvx pytest'], 'uv'],
  [[{ uses: 'astral-sh/setup-uv@v7' }, 'uv sync', 'uv run pytest'], 'uv'],
  [['CI=1 hatch test'], 'hatch'],
])('the tool behind %j is provided once', async (steps, tool) => {
  const { setup } = await planOf({ ...PYTHON, [CI]: workflow({ test: job(steps) }) });
  expect(setup.filter((line) => line.includes(`{ ${tool} --version`))).toHaveLength(1);
});

test('takes the row whose UV_PYTHON is at hand', async () => {
  const rows = { strategy: { matrix: { python: ['3.14', '3.11'] } }, env: { UV_PYTHON: expression('matrix.python') } };
  const tests = job([{ uses: 'astral-sh/setup-uv@v7' }, 'uv run pytest'], rows);
  const { project } = await planOf({ ...PYTHON, [CI]: workflow({ tests }) });
  expect(project.env.UV_PYTHON).toBe('3.11');
});

test("a folder's name makes no test of an install, and work that cannot run here is not set up", async () => {
  const plan = await planOf({
    'go.mod': 'module a\n',
    [CI]: workflow({
      test: job(['(cd internal/test && go mod download)', 'make cover', 'make vulncheck']),
      arm: job(['cargo install cross', 'cross test --target arm']),
      'perf-check': job(['sh check-size.sh']),
    }),
  });
  expect(plan).toMatchObject({ setup: ['(cd internal/test && go mod download)'], checks: ['make cover'] });
});

test.each([['`find dist/*.tar.gz`'], ['$(ls dist/*.whl)'], ['"dist/a b.whl"']])(
  'tox tests the tree, and not the package in %s',
  async (path) => {
    const steps = ['python -mpip install tox', `tox -e py --installpkg ${path} -- -x`];
    const plan = await planOf({ ...PYTHON, [CI]: workflow({ test: job(steps) }) });
    expect(plan.setup[1]).toBe('python -mpip install tox');
    expect(plan.checks).toEqual(['tox --develop --skip-pkg-install -e py -- -x']);
  },
);

test('jobs that differ only in TOXENV are told apart', async () => {
  const running = (TOXENV) => job(['uv pip install tox', 'tox --version', 'tox'], { env: { TOXENV } });
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ manifest: running('checkmanifest'), unit: running('py') }) });
  expect(plan.setup[2]).toBe('uv pip install tox');
  expect(plan.checks).toEqual([expect.stringMatching(/^tox .* -e py$/), expect.stringMatching(/-e checkmanifest$/)]);
});

test('pip is brought up to date for a dependency group', async () => {
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ test: job(['pip install --group test', 'pytest']) }) });
  expect(plan.setup.slice(1)).toEqual(["pip install 'pip>=25.1'", 'pip install --group test']);
});

test('the tests keep the usual versions of packages, and run for this processor', async () => {
  const rows = { strategy: { matrix: { arch: ['aarch64', 'x64'] } } };
  const again = ['npm install --no-save react@16', 'npm test -- --old'];
  const plan = await planOf({
    ...PACKAGE,
    [CI]: workflow({
      test: job(['npm ci', `npm test -- --arch ${expression('matrix.arch')}`, ...again, 'npm run lint'], rows),
    }),
  });
  expect(plan).toMatchObject({ setup: ['npm ci'], checks: ['npm test -- --arch x64', 'npm run lint'] });
});

test('a pinned package for other tests is installed', async () => {
  const steps = ['npm test', 'npm install --no-save driver@1.2', 'npm run test:e2e'];
  const plan = await planOf({ ...PACKAGE, [CI]: workflow({ test: job(steps) }) });
  expect(plan).toMatchObject({ setup: [steps[1]], checks: [steps[0], steps[2]] });
});

test('a bare tox prepares only the environments that it would on GitHub', async () => {
  const plan = await planOf({ ...PYTHON, [CI]: workflow({ test: job(['tox --notest', 'pytest']) }) });
  expect(plan.setup.slice(1)).toEqual(['GITHUB_ACTIONS=true tox --develop --skip-missing-interpreters true --notest']);
});
