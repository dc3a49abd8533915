import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { pinnedToolchains } from '../../src/ecosystems/toolchains.ts';
import { projectOf, targets, treeOf } from './support.ts';

const PACKAGE = { scripts: { test: 'node --test', build: 'tsc' } };
const GO_CHECKS = ['go test -count=1 ./...', 'go vet ./...'];

test('an empty tree gives an empty project', async () => {
  const project = await projectOf();
  expect(project).toMatchObject({ ecosystems: [], setup: [] });
  expect([project.env, project.offlineEnv]).toEqual([{}, {}]);
  expect([project.build(['a.js']), project.checks(['a.js']), project.testCommands([])]).toEqual([[], [], []]);
  expect(project.installCommand(['ms'], '.')).toBeUndefined();
});

describe('settings', () => {
  test('win over what is detected', async () => {
    const settings = { setup: [], test: 'runner {files}', checks: ['all'], env: { CI: 'no' } };
    const project = await projectOf({ 'package.json': PACKAGE }, settings);
    expect(project).toMatchObject({ setup: [], env: { CI: 'no' } });
    expect([project.build(['a.js']), project.checks(['a.js'])]).toEqual([[], ['all']]);
    expect(project.testCommands(targets('a.test.js', 'b.test.js'))).toEqual(['runner a.test.js b.test.js']);
  });

  test.each(['{files}', '"{files}"', "'{files}'"])('%s hands any path to the runner as it is', async (place) => {
    const project = await projectOf({}, { test: `printf '%s\\n' ${place}` });
    const paths = ["it's $(here).js", '$&.js', '*', 'a b.js'];
    const [command] = project.testCommands(targets(...paths, '--help'));
    expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' })).toBe(`${paths.join('\n')}\n./--help\n`);
  });
});

describe('several projects in one repository', () => {
  const files = {
    'web app/package.json': PACKAGE,
    'lib/go.mod': 'module example.com/lib',
    'api/go.mod': 'module example.com/api\nrequire example.com/lib v0.0.0',
    'examples/demo/package.json': PACKAGE,
    'api/testdata/go.mod': 'module broken',
  };
  const goIn = (folder) => GO_CHECKS.map((check) => `cd ${folder} && ${check}`);

  test('only what a change affects is checked, with its dependents', async () => {
    const project = await projectOf(files);
    expect(project.ecosystems).toEqual(['npm', 'go']);
    expect(project.checks(['web app/a.js', 'README.md'])).toEqual(["cd 'web app' && npm test"]);
    expect(project.checks(['api/a.go'])).toEqual(goIn('api'));
    expect(project.checks(['lib/a.go'])).toEqual([...goIn('api'), ...goIn('lib')]);
    expect(project.build(['api/a.go'])).toEqual([]);
  });

  test('a file outside them all may affect any, and samples are no projects', async () => {
    const project = await projectOf(files);
    expect(project.checks(['schema.sql'])).toEqual(["cd 'web app' && npm test", ...goIn('api'), ...goIn('lib')]);
  });

  test('each test goes to its own runner', async () => {
    const project = await projectOf(files);
    expect(
      project.testCommands(targets('web app/a.test.js', 'api/v1/a_test.go', 'tools/a.test.js', 'a_test.rb')),
    ).toEqual([
      "cd 'web app' && node --test a.test.js",
      'cd api && go test -count=1 ./v1',
      'node --test tools/a.test.js',
    ]);
  });

  test('a dependency goes to the package of the folder', async () => {
    const project = await projectOf(files);
    expect(project.installCommand(['a/b@v1'], './api/v1/')).toBe('cd api && go get a/b@v1');
    expect(project.installCommand(['ms'], '.')).toBeUndefined();
    expect(() => project.installCommand(['--global'], 'api')).toThrow(UserError);
  });
});

const MANIFESTS = {
  'package.json': JSON.stringify(PACKAGE, null, 2),
  'pnpm-workspace.yaml': 'packages:\n  - a\n',
  'pyproject.toml': '[tool.poetry]\nname = "a"\n',
  'go.mod': 'module a\n\ngo 1.22\n',
  'Cargo.toml': '[package]\nname = "a"\n',
  'pom.xml': '<project>\n<artifactId>a</artifactId>\n</project>\n',
  'settings.gradle': "include 'a'\n",
  Makefile: 'test: \\\n  lint\n\t./run\nlint:\n',
};

async function everythingAbout(path, text) {
  const project = await projectOf({ [path]: text, 'a/package.json': PACKAGE, 'test_a.py': '' });
  const pins = await pinnedToolchains(treeOf({ [path]: text }));
  return [project.setup, project.checks([]), project.checkDefinitions(path, text), pins];
}

test.each(Object.entries(MANIFESTS))('%s reads the same with a byte order mark and CRLF', async (path, text) => {
  const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  expect(await everythingAbout(path, saved)).toEqual(await everythingAbout(path, text));
});

test('a malformed manifest still leads to its package manager, which can say what is wrong', async () => {
  const project = await projectOf({ 'package.json': '{"scripts": ', 'api/Cargo.toml': '[package' });
  expect(project.ecosystems).toEqual(['npm', 'cargo']);
});

test('a Rust program with an entry point of its own is compiled, since Cargo cannot test it', async () => {
  const crate = (name) => ({ [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\n` });
  const files = { ...crate('core'), 'core/src/lib.rs': '#![no_std]\n', ...crate('board') };
  files['board/src/main.rs'] = '#![no_std]\n#![no_main]\n';
  expect((await projectOf(files)).checks([])).toEqual([
    'cd board && cargo check',
    'cd core && cargo test --no-fail-fast',
  ]);
  const workspace = await projectOf({ ...files, 'Cargo.toml': '[workspace]\nmembers = ["*"]\n' });
  expect(workspace.checks([])).toEqual(['cargo test --no-fail-fast --package core', 'cargo check --package board']);
});

test('no damage to a manifest makes detection throw', async () => {
  const damaged = fc
    .tuple(fc.constantFrom(...Object.entries(MANIFESTS)), fc.nat(60), fc.nat(20), fc.oneof(fc.string(), fc.json()))
    .map(([[path, text], at, cut, noise]) => [
      path,
      at > 50 ? noise : text.slice(0, at) + noise + text.slice(at + cut),
    ]);
  const property = fc.asyncProperty(damaged, async ([path, text]) => {
    const [setup] = await everythingAbout(path, text);
    expect(setup.join()).toMatch(/npm install/);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('pinned toolchains come with the command that shows what is installed', async () => {
  const pins = await pinnedToolchains(
    treeOf({
      '.nvmrc': '# LTS\nv20.1.0\n',
      'package.json': { engines: { node: '>=18' } },
      '.tool-versions': 'golang 1.22.1\nruby 3.3\n',
      '.python-version': '3.12\n',
      'go.mod': 'module a\n\ngo 1.21\n',
      'rust-toolchain': '[toolchain]\nchannel = "1.80"\n',
    }),
  );
  const rows = pins.map(({ toolchain, version, source }) => [
    toolchain.tool,
    version,
    source,
    toolchain.versionCommand,
  ]);
  expect(rows).toEqual([
    ['node', 'v20.1.0', '.nvmrc', 'node --version'],
    ['node', '>=18', 'package.json', 'node --version'],
    ['python', '3.12', '.python-version', 'python3 --version'],
    ['go', '>=1.21', 'go.mod', 'GOTOOLCHAIN=local go version'],
    ['go', '1.22.1', '.tool-versions', 'GOTOOLCHAIN=local go version'],
    ['rust', '1.80', 'rust-toolchain', 'rustc --version'],
  ]);
});
