import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { lacks } from '../fixtures/ecosystems.ts';
import { tempFolder } from '../support/folders.ts';
import { projectOf, targets } from './support.ts';

describe('Python', () => {
  const PYTHON = 'PATH="$PWD/.venv/bin:$PATH" python3';
  const UNITTEST = 'import unittest\nclass A(unittest.TestCase): ...';

  test('pip installs what the tests need, and the project as editable', async () => {
    const { setup } = await projectOf({
      'pyproject.toml': `[project.optional-dependencies]\ntest = []\ngpu = []\n[dependency-groups]\ndev = ["a>1", {include-group = "more"}]\nmore = ["b"]\ndocs = ["c"]`,
      'requirements-dev.txt': '',
      'a.py': '',
    });
    expect(setup.join('\n')).toMatch(/--requirement requirements-dev.txt\n.*--editable '.\[test\]' 'a>1' b pytest$/);
  });

  test("a group that names the project's own extras gets them from the folder", async () => {
    const { setup } = await projectOf({
      'pyproject.toml': '[project]\nname = "My_Calc"\n[dependency-groups]\ntest = ["my-calc[socks]", "my-calc-data"]',
      'a.py': '',
    });
    expect(setup.at(-1)).toMatch(/--editable '.\[socks\]' my-calc-data pytest$/);
  });

  test('pytest gets the plugins that its own configuration names', async () => {
    const { setup } = await projectOf({
      'pyproject.toml':
        '[tool.other]\ntimeout = 3\n[tool.pytest.ini_options]\naddopts = [\n  "--asyncio-mode=strict",\n]',
      'tox.ini': '[pytest]\naddopts = -n auto\n[testenv]\ncommands = pytest --cov',
      'a.py': '',
    });
    expect(setup.at(-1)).toMatch(/ pytest pytest-asyncio pytest-xdist$/);
  });

  test('a project with no tests has no check, and a module called setup.py is no project', async () => {
    const project = await projectOf({ 'setup.py': '', 'a/setup.py': '' });
    expect(project.checks([])).toEqual([]);
    expect(project.setup.filter((line) => line.startsWith('cd '))).toEqual([]);
  });

  test('a unittest project can still gain a pytest-style test', async () => {
    const project = await projectOf({ 'requirements.txt': '', 'tests/test_a.py': UNITTEST });
    expect(project.checks([])).toEqual([`${PYTHON} -m unittest discover --start-directory tests`]);
    expect(project.testCommands([{ path: 'test_b.py', text: UNITTEST }])).toEqual([`${PYTHON} -m unittest test_b.py`]);
    expect(project.testCommands([{ path: 'test_b.py', text: 'def test_b(): ...' }])).toEqual([
      `${PYTHON} -m pytest test_b.py`,
    ]);
  });

  test('Django runs its own tests', async () => {
    const project = await projectOf({ 'manage.py': '', 'shop/tests.py': '' });
    expect(project.testCommands(targets('shop/tests.py'))).toEqual([`${PYTHON} manage.py test shop.tests`]);
  });

  test('a uv workspace checks what is affected', async () => {
    const member = (name, needs = '') => ({
      [`libs/${name}/pyproject.toml`]: `[project]\nname = "my-${name}"\ndependencies = [${needs}]`,
      [`libs/${name}/test_it.py`]: '',
    });
    const project = await projectOf({
      'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]',
      ...member('a'),
      ...member('b', '"My_A>=1"'),
      ...member('c'),
    });
    expect(project.ecosystems).toEqual(['uv']);
    expect(project.checks(['libs/a/x.py'])).toEqual([`${PYTHON} -m pytest libs/a`, `${PYTHON} -m pytest libs/b`]);
  });
});

test.each([
  ['func TestMain(m *testing.M) {}\nfunc TestA(t *testing.T) {}\nfunc ExampleB() {}', "-run '^(TestA|ExampleB)$' ./a"],
  ['//go:build slow\nfunc TestA(t *testing.T) {}', "-tags slow -run '^(TestA)$' ./a"],
  ['func TestA(t *testing.T) {}\nfunc (s *Suite) TestB() {}', './a'],
])('Go selects the tests of %j', async (text, args) => {
  const project = await projectOf({ 'go.mod': 'module a' });
  expect(project.testCommands([{ path: 'a/a_test.go', text }])).toEqual([`go test -count=1 ${args}`]);
});

describe('Rust', () => {
  const files = {
    'Cargo.toml': '[workspace]\nmembers = ["crates/*"]',
    'crates/core/Cargo.toml': '[package]\nname = "engine"\n[[test]]\nname = "all"\npath = "tests/tests.rs"',
    'crates/core/src/lib.rs': '',
    'crates/core/tests/suite/main.rs': '',
    'crates/cli/Cargo.toml': '[package]\nname = "cli"\n[dependencies]\nengine.workspace = true',
    'crates/other/Cargo.toml': '[package]\nname = "other"',
  };

  test('a workspace checks what is affected', async () => {
    const project = await projectOf(files);
    expect(project.checks(['crates/core/src/lib.rs'])).toEqual([
      'cargo test --no-fail-fast --package cli --package engine',
    ]);
  });

  test.each([
    ['core/tests/api.rs', 'engine --test api'],
    ['core/tests/tests.rs', 'engine --test all'],
    ['core/tests/suite/part.rs', 'engine --test suite'],
    ['core/src/parse/mod.rs', 'engine --lib -- parse::'],
    ['core/src/lib.rs', 'engine --lib -- adds'],
    ['cli/src/main.rs', 'cli --tests -- adds'],
  ])('selects the tests of %s', async (path, args) => {
    const text = 'fn add() {}\n#[tokio::test]\n#[should_panic]\nasync fn adds() {}';
    expect((await projectOf(files)).testCommands([{ path: `crates/${path}`, text }])).toEqual([
      `cargo test --package ${args}`,
    ]);
  });

  test.each([
    ['src/store/key.rs', '', '--features store --lib -- key::'],
    ['src/plain.rs', '#[cfg(all(test, feature = "serde"))]\nmod tests {}', '--features serde --lib -- plain::'],
    ['src/plain.rs', '#[cfg(test)]\nmod a {}\n#[cfg(test)]\n#[cfg(feature = "b")]\nmod b {}', '--lib -- plain::'],
    ['src/bare.rs', '', '--lib -- bare::'],
    ['tests/api.rs', '#![cfg(any(feature = "old", feature = "new"))]', '--features old --test api'],
  ])('turns on the features without which %s has no tests', async (path, text, args) => {
    const project = await projectOf({
      'Cargo.toml': '[package]\nname = "calc"\n',
      'src/lib.rs':
        '#[cfg(feature = "store")]\n#[cfg_attr(docsrs, doc(cfg(feature = "x")))]\npub mod store;\nmod plain;\n#[cfg(not(feature = "std"))]\nmod bare;\n',
    });
    expect(project.testCommands([{ path, text }])).toEqual([`cargo test ${args}`]);
  });
});

describe('Java', () => {
  const target = { path: 'app/src/test/java/a/BTest.java', text: 'package a;' };

  test('Maven checks the affected modules', async () => {
    const pom = (name, rest = '') =>
      `<parent><artifactId>top</artifactId></parent><artifactId>${name}</artifactId>${rest}`;
    const project = await projectOf({
      'pom.xml':
        '<artifactId>top</artifactId><module>core</module><module>app</module><module>other</module><!-- <module>old</module> -->',
      'core/pom.xml': pom('core'),
      'app/pom.xml': pom('app', '<dependency><artifactId>core</artifactId></dependency>'),
      'other/pom.xml': pom('other'),
    });
    expect(project.checks(['core/src/A.java'])).toEqual([
      'mvn --batch-mode --offline test --projects core,app --also-make',
    ]);
    expect(project.checks(['pom.xml'])).toEqual(['mvn --batch-mode --offline test']);
    expect(project.testCommands([target]).join()).toMatch(/--projects app --also-make .?-Dtest=a.BTest/);
    expect(project.testCommands([target]).join()).toContain('-Dcheckstyle.skip');
  });

  test.skipIf(lacks('javac'))("the options for Maven's JVM leave javac stack for a long expression", async () => {
    const { env } = await projectOf({ 'pom.xml': '' });
    const cwd = tempFolder({ 'A.java': `class A { int sum(int a) { return ${Array(4000).fill('a').join(' + ')}; } }` });
    const javac = ['--module', 'jdk.compiler/com.sun.tools.javac.Main', 'A.java'];
    await expect(execa('java', [...env.MAVEN_OPTS.split(' '), ...javac], { cwd })).resolves.toMatchObject({
      stderr: '',
    });
  });

  test('Gradle checks the affected projects, with its wrapper', async () => {
    const project = await projectOf({
      gradlew: '',
      'gradle/wrapper/gradle-wrapper.jar': '',
      'settings.gradle.kts': 'include(\n  ":libs:my-core",\n  "app"\n)\ninclude("other")',
      'app/build.gradle.kts': 'dependencies { api(projects.libs.myCore) }',
      'app/src/A.java': '',
      'libs/my-core/src/A.java': '',
      'other/src/A.java': '',
    });
    expect(project.checks(['libs/my-core/src/A.java']).join()).toMatch(
      /^\.\/gradlew .* --continue :libs:my-core:cleanTest :libs:my-core:test :app:cleanTest :app:test$/,
    );
    expect(project.testCommands([target]).join()).toMatch(/:app:test --tests a.BTest$/);
  });
});

test('a Makefile is used only where nothing else has a check', async () => {
  const Makefile = 'install:\n\tcp a /bin\ncheck: a\n\t./a';
  expect((await projectOf({ Makefile, 'go.mod': '' })).ecosystems).toEqual(['go']);
  expect((await projectOf({ Makefile: 'all:\n\tcc a.c' })).ecosystems).toEqual([]);
  const project = await projectOf({ Makefile, 'web/package.json': { scripts: { test: 'jest' } } });
  expect(project.checks(['a.c'])).toEqual(['make --always-make check']);
  expect(project.checks(['web/a.js'])).toEqual(['cd web && npm test']);
  expect(project.testCommands(targets('tests/test_a.c', 'tests/test_b.py'))).toEqual(['make --always-make check']);
});
