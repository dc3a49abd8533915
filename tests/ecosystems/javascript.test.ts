import { describe, expect, test } from 'vitest';
import { projectOf, targets } from './support.ts';

test.each([
  [{}, {}, 'npm install --no-package-lock'],
  [{}, { 'package-lock.json': '' }, 'npm ci'],
  [{}, { 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, /pnpm@8.*pnpm install --frozen-lockfile/],
  [{ packageManager: 'pnpm@9.1.0+sha512.abc' }, {}, /pnpm@9\.1\.0;.*pnpm install --no-lockfile/],
  [{}, { 'yarn.lock': '# yarn lockfile v1' }, /yarn@1.*yarn install --frozen-lockfile/],
  [{}, { 'yarn.lock': '__metadata:\n' }, /cli-dist@4.*yarn install --immutable/],
  [{ packageManager: 'npm@10.0.0' }, { 'yarn.lock': '' }, 'npm install'],
])('setup for %j with %j', async (manifest, files, expected) => {
  expect((await projectOf({ 'package.json': manifest, ...files })).setup.join(' ')).toMatch(expected);
});

test.each([
  [{ test: 'echo "Error: no test specified" && exit 1' }, []],
  [{ test: 'exit 0', lint: 'eslint .' }, ['npm run lint']],
  [{ test: 'echo Testing && mocha', typecheck: 'tsc' }, ['npm test', 'npm run typecheck']],
  [{ test: 'jest --watch', 'test:ci': 'jest' }, ['npm run test:ci']],
  [{ test: 'npm run loop', loop: 'vitest watch', typecheck: 'tsc -w' }, []],
  [{ test: 'jest --watchAll=false' }, ['npm test']],
  [{ test: 7 }, []],
])('the checks of %j', async (scripts, expected) => {
  expect((await projectOf({ 'package.json': { scripts } })).checks([])).toEqual(expected);
});

test.each([
  [{ build: 'tsc', prepare: 'npm run build' }, ['npm run build']],
  [{ prepare: 'husky && npm run emit', emit: 'tsc' }, ['npm run prepare']],
  [{ prepare: 'husky install build/.husky' }, []],
])('the build of %j', async (scripts, expected) => {
  expect((await projectOf({ 'package.json': { scripts } })).build([])).toEqual(expected);
});

test.each([
  [{ test: 'vitest --coverage --config=a.ts' }, 'npx --no-install vitest --config=a.ts run'],
  [{ test: 'cross-env TZ=UTC jest src -i' }, 'TZ=UTC npx --no-install jest -i --runTestsByPath'],
  [
    { test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js' },
    'NODE_OPTIONS=--experimental-vm-modules npx --no-install jest --runTestsByPath',
  ],
  [{ test: 'xo && npm run unit', unit: 'nyc mocha -r "./a b.js" test/' }, 'npx --no-install mocha -r "./a b.js"'],
  [{ test: 'xo && ava' }, 'npx --no-install ava'],
  [{ test: 'mocha --reporter tap' }, 'npx --no-install mocha'],
  [{ test: 'tap test/*.js' }, 'TAP_DISABLE_COVERAGE=1 TAP_ALLOW_EMPTY_COVERAGE=1 npx --no-install tap'],
  [{ test: 'node --import tsx --test --test-reporter tap "test/**"' }, 'node --import tsx --test'],
  [{ test: 'node test.js' }, 'node --test'],
])('one file under %j', async (scripts, runner) => {
  const project = await projectOf({ 'package.json': { scripts } });
  expect(project.testCommands(targets('-a.test.js'))).toEqual([`${runner} ./-a.test.js`]);
});

describe('a workspace', () => {
  const scripts = { build: 'tsc', test: 'vitest' };
  const files = (top = { test: 'pnpm -r test', lint: 'eslint .' }) => ({
    'package.json': { scripts: top, devDependencies: { vitest: '3' } },
    'pnpm-workspace.yaml': 'packages: ["./packages/*/", "!packages/old"]',
    'packages/app/package.json': { name: 'app', scripts, dependencies: { ui: 'workspace:*' } },
    'packages/core/package.json': { name: 'core', scripts },
    'packages/core/esm/package.json': { type: 'module' },
    'packages/old/package.json': { name: 'old', scripts },
    'packages/ui/package.json': { name: 'ui', scripts: { build: 'tsc' }, dependencies: { core: 'workspace:*' } },
  });
  const inEach = (names, command) => names.map((name) => `cd packages/${name} && ${command}`);

  test('builds what is affected, dependencies first', async () => {
    const project = await projectOf(files());
    expect(project.ecosystems).toEqual(['pnpm']);
    expect(project.build(['packages/core/esm/a.ts'])).toEqual(inEach(['core', 'ui', 'app'], 'pnpm run build'));
    expect(project.build(['packages/ui/a.ts'])).toEqual(inEach(['ui', 'app'], 'pnpm run build'));
  });

  test('builds its libraries at setup, since an unaffected one is not built later', async () => {
    const { setup } = await projectOf(files());
    expect(setup.slice(2)).toEqual(inEach(['core', 'ui'], 'pnpm run build').map((line) => `{ ${line} || true; }`));
  });

  test('checks what is affected, and everything when a shared file changes', async () => {
    const project = await projectOf(files());
    expect(project.checks(['packages/ui/a.ts'])).toEqual([...inEach(['app'], 'pnpm test'), 'pnpm run lint']);
    expect(project.checks(['tsconfig.json'])).toEqual([...inEach(['core', 'app'], 'pnpm test'), 'pnpm run lint']);
  });

  test('tests a member with no script of its own from the top', async () => {
    const project = await projectOf(files({ test: 'vitest' }));
    expect(project.checks(['packages/ui/a.ts'])).toEqual([...inEach(['app'], 'pnpm test'), 'pnpm test']);
    expect(project.testCommands(targets('packages/ui/a.test.ts', 'packages/app/b.test.ts'))).toEqual([
      'pnpm exec vitest run packages/ui/a.test.ts',
      'cd packages/app && pnpm exec vitest run b.test.ts',
    ]);
  });

  test('may have a cycle', async () => {
    const project = await projectOf({
      'package.json': { workspaces: { packages: ['*'] } },
      'a/package.json': { name: 'a', scripts, dependencies: { b: '*' } },
      'b/package.json': { name: 'b', scripts, dependencies: { a: '*' } },
    });
    expect(project.checks(['a/x.js']).sort()).toEqual(['cd a && npm test', 'cd b && npm test']);
  });
});
