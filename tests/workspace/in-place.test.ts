import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { changeOf, shell, testInPlace } from './support.ts';

test("the base holds the caller's uncommitted work, and a step never touches their folder", async () => {
  const workdir = tempRepository({ '.gitignore': 'deps/\n', a: 'committed\n', b: 'b\n' });
  writeFiles(workdir, { a: 'dirty\n', draft: 'draft\n', 'deps/lib': 'lib\n' });
  const canary = join(tempFolder(), 'ran');
  writeFiles(workdir, { '.git/info/attributes': '* filter=planted' });
  for (const key of ['core.fsmonitor', 'filter.planted.clean']) git(workdir, 'config', key, `touch ${canary}`);
  const index = readFileSync(join(workdir, '.git/index'));

  const { workspace } = await testInPlace(workdir);
  expect(await shell(workspace.sandbox, 'echo model > a; rm draft; echo n > new; pwd')).toBe(workdir);
  await expect(shell(workspace.sandbox, 'touch .git/planted')).rejects.toThrow(/Read-only/);
  expect(await workspace.takeFileChanges()).toHaveLength(3);
  expect(await changeOf(workspace)).toEqual(['modified a', 'deleted draft', 'added new']);
  const testbed = await workspace.testbed();
  const atBase = await testbed.withTree(testbed.base, (sandbox) => shell(sandbox, 'echo $(ls; cat a deps/lib); rm b'));
  expect(atBase).toBe('a b deps draft dirty lib');
  expect(await shell(workspace.sandbox, 'echo $(ls; cat a)')).toBe('a b deps new model');
  expect(readFileSync(join(workdir, '.git/index'))).toEqual(index);
  expect(existsSync(canary)).toBe(false);
});

test('compares a linked worktree with the merge base of a ref', async () => {
  const repository = tempRepository({ a: '1' });
  const fork = git(repository, 'rev-parse', 'HEAD');
  const workdir = join(tempFolder(), 'tree');
  git(repository, 'worktree', 'add', '--quiet', '-b', 'topic', workdir);
  commitFiles(repository, { later: '' });
  commitFiles(workdir, { a: '2' });
  writeFiles(workdir, { uncommitted: '' });
  const { workspace } = await testInPlace(workdir, { permissionMode: 'read-only' });
  const { mirror, base } = await workspace.testbedAgainst();
  expect(base).toBe(fork);
  expect((await mirror.changes(base, await workspace.captureTree())).map(({ path }) => path)).toEqual([
    'a',
    'uncommitted',
  ]);
  await expect(workspace.testbedAgainst('nope')).rejects.toThrow(/Could not find "nope"/);
});

test("in a subfolder, paths start at that folder and the repository's ignore rules hold", async () => {
  const root = tempRepository({ '.gitignore': '*.log\n', top: '', 'app/a': 'old' });
  const { workspace } = await testInPlace(join(root, 'app'));
  await shell(workspace.sandbox, 'echo new > a; touch x.log b; git log -1; ! touch ../outside');
  expect((await workspace.takeFileChanges()).map(({ path }) => path)).toEqual(['b', 'a']);
  expect(await changeOf(workspace)).toEqual(['modified a', 'added b']);
  const testbed = await workspace.testbedAgainst('main');
  expect(await testbed.withTree(testbed.base, (sandbox) => shell(sandbox, 'echo $(ls; cat a)'))).toBe('a x.log old');
});

test('works in an empty repository with no commit', async () => {
  const workdir = tempFolder();
  git(workdir, 'init', '--quiet');
  const { workspace } = await testInPlace(workdir);
  await shell(workspace.sandbox, 'touch first');
  expect(await changeOf(workspace)).toEqual(['added first']);
  await expect(workspace.testbedAgainst()).rejects.toThrow(/no commit/);
});

test('a folder with no git has a project and file changes, but no testbed', async () => {
  const workdir = tempFolder({ 'package.json': '{"scripts":{"test":"node --test"}}' });
  const { workspace } = await testInPlace(workdir);
  await workspace.sandbox.writeFiles([{ path: 'a.js', content: Buffer.from('') }]);
  expect(await workspace.takeFileChanges()).toEqual([{ path: 'a.js', change: 'added' }]);
  expect((await workspace.project()).ecosystems).toEqual(['npm']);
  expect(await workspace.testbed()).toBeUndefined();
  expect(existsSync(join(workdir, '.git'))).toBe(false);
});

test.runIf(process.getuid() === 0)(
  "root reads another user's repository, and is told why it cannot write",
  async () => {
    const workdir = tempRepository({ a: '1' });
    writeFiles(workdir, { '.git/info/exclude': '' });
    execFileSync('chown', ['-R', '1234:1234', workdir]);
    execFileSync('chmod', ['755', workdir]);
    await expect(testInPlace(workdir)).rejects.toThrow(/belongs to user 1234/);
    const { workspace } = await testInPlace(workdir, { permissionMode: 'read-only' });
    expect(await changeOf(workspace)).toEqual([]);
  },
);

test('a wrong workdir is explained', async () => {
  const folder = tempFolder({ file: '' });
  await expect(testInPlace(join(folder, 'missing'))).rejects.toThrow(/missing does not exist/);
  await expect(testInPlace(join(folder, 'file'))).rejects.toThrow(/is a file/);
});
