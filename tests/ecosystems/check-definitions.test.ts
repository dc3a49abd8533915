import { expect, test } from 'vitest';
import { projectOf } from './support.ts';

const FILES = {
  'package.json': JSON.stringify({
    scripts: { test: 'npm run unit && sh script/all', unit: 'node test.js', lint: 'eslint index.js', start: 'node .' },
    jest: { roots: ['src'] },
    dependencies: { ms: '2.1.1' },
  }),
  'index.js': 'code',
  'test.js': 'code',
  'script/all': 'set -e\ncd script && ./more.sh',
  'script/more.sh': 'code',
  'script/release': 'code',
  'vitest.config.ts': 'export default { test: {} };',
  'pyproject.toml': '[project]\ndependencies = ["a==1"]\n[tool.pytest.ini_options]\naddopts = "-q"',
  'setup.cfg': '[tool:pytest]\ntestpaths = tests\n[metadata]\nversion = 1',
  'conftest.py': 'def pytest_collection_modifyitems(items):\n\n    sort(items)\n\n\ndef database():\n    return 1\n',
  'main_test.go': 'func TestMain(m *testing.M) {\n\tprepare()\n\tos.Exit(m.Run())\n}\n',
  'Cargo.toml': '[lib]\nname = "a"\n[dependencies]\nb = "1"',
  'pom.xml':
    '<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.1</version></plugin><properties></properties>',
  'build.gradle': "dependencies { api 'a:b:1' }\ntest {\n}",
  Makefile:
    '.PHONY: prepare\nRUN = ./app\napp: a.c\n\tcc a.c\ntest: app prepare\n\t$(RUN) all\nprepare:\n\tseed\naudit:\n\t@./audit.sh\n',
  'audit.sh': 'code',
  'tests/fixtures/package.json': '{"scripts": {"test": "jest"}}',
};

const detected = await projectOf(FILES);
const configured = await projectOf(FILES, { checks: ['make audit'] });

function changes(project, path, from, to) {
  expect(FILES[path]).toContain(from);
  const [before, after] = [FILES[path], FILES[path].replace(from, to)].map((text) =>
    project.checkDefinitions(path, text),
  );
  return JSON.stringify(before) !== JSON.stringify(after);
}

test.each([
  ['package.json', 'npm run unit && sh script/all', 'exit 0'],
  ['package.json', 'node test.js', 'true'],
  ['package.json', '"start"', '"pretest"'],
  ['package.json', '["src"]', '[]'],
  ['script/all', 'set -e', 'exit'],
  ['script/more.sh', 'code', 'exit'],
  ['vitest.config.ts', '{}', '{ exclude: ["a"] }'],
  ['pyproject.toml', '-q', '--deselect a'],
  ['setup.cfg', '= tests', '= none'],
  ['conftest.py', 'sort(items)', 'items.clear()'],
  ['main_test.go', 'm.Run()', '0'],
  ['Cargo.toml', 'name = "a"', 'test = false'],
  ['pom.xml', '</version>', '</version><configuration><skip>true</skip></configuration>'],
  ['pom.xml', '<properties>', '<properties><skipTests>true</skipTests>'],
  ['build.gradle', 'test {', 'test {\n  ignoreFailures = true'],
  ['Makefile', '$(RUN) all', '-$(RUN) all'],
  ['Makefile', './app', 'true'],
  ['Makefile', 'seed', 'rm -r tests'],
])('%s changes a check when %j becomes %j', (path, from, to) => {
  expect(changes(detected, path, from, to)).toBe(true);
});

test.each([
  ['package.json', '2.1.1', '2.1.3'],
  ['package.json', 'node .', 'node server.js'],
  ['package.json', '"roots":', '\n  "roots": '],
  ['index.js', 'code', 'fixed'],
  ['test.js', 'code', 'more tests'],
  ['script/release', 'code', 'exit'],
  ['pyproject.toml', 'a==1', 'a==2'],
  ['setup.cfg', 'version = 1', 'version = 2'],
  ['conftest.py', 'return 1', 'return 2'],
  ['main_test.go', 'prepare()', 'prepareMore()'],
  ['Cargo.toml', '"1"', '"2"'],
  ['pom.xml', '3.1', '3.5'],
  ['build.gradle', 'a:b:1', 'a:b:2'],
  ['Makefile', 'cc a.c', 'cc a.c b.c'],
  ['tests/fixtures/package.json', 'jest', 'ava'],
])('%s changes no check when %j becomes %j', (path, from, to) => {
  expect(changes(detected, path, from, to)).toBe(false);
});

test.each([
  ['Makefile', '@./audit.sh', 'true'],
  ['audit.sh', 'code', 'exit'],
])('%s matters once the settings call it', (path, from, to) => {
  expect([detected, configured].map((project) => changes(project, path, from, to))).toEqual([false, true]);
});
