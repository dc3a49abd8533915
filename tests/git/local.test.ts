import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localRemote } from '../../src/git/local.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { mirrorOf } from '../workspace/support.ts';

test("reads and fast-forwards a caller's repository without running its hooks or configuration", async () => {
  const workdir = tempRepository({ a: '0' });
  commitFiles(workdir, { a: '1' });
  git(workdir, 'worktree', 'add', '--quiet', '-b', 'busy', join(tempFolder(), 'tree'));
  const canary = join(tempFolder(), 'ran');
  for (const hook of ['reference-transaction', 'post-update', 'pre-auto-gc']) {
    writeFileSync(join(workdir, '.git/hooks', hook), `#!/bin/sh\ntouch ${canary}`, { mode: 0o755 });
  }
  for (const key of ['core.fsmonitor', 'uploadpack.packObjectsHook', 'core.alternateRefsCommand', 'core.sshCommand']) {
    git(workdir, 'config', key, `touch ${canary};`);
  }

  const mirror = await mirrorOf(workdir);
  const base = await mirror.fetch('HEAD');
  const commitOn = async (parent, content) => {
    const tree = await mirror.buildTree(parent, [{ path: 'a', content }]);
    return mirror.commit({ tree, parents: [parent], message: content, author: { name: 'A', email: 'a@example.com' } });
  };
  const deliver = async (branch, commit) => (await mirror.deliver({ workdir, branch, commit })).kind;
  const first = await commitOn(base, 'first');
  const second = await commitOn(first, 'second');
  expect([await deliver('topic', first), await deliver('topic', second)]).toEqual(['delivered', 'delivered']);
  expect(await deliver('topic', await commitOn(base, 'rival'))).toBe('moved');
  expect([await deliver('main', first), await deliver('busy', first)]).toEqual(['checked-out', 'checked-out']);
  expect(await deliver('a:b', first)).toBe('refused');
  expect([await mirror.lookup('topic'), await mirror.lookup('main')]).toEqual([second, base]);
  expect(git(workdir, 'rev-list', '--count', 'topic')).toBe('4');

  git(workdir, 'config', 'protocol.ssh.allow', 'always');
  git(workdir, 'config', 'url.ssh://nowhere.invalid/.insteadOf', mirror.git.path);
  expect(await deliver('other', await commitOn(base, 'rerouted'))).toBe('refused');
  expect(existsSync(canary)).toBe(false);
});

test('a folder with no git is refused with the remedy', () => {
  expect(() => localRemote(tempFolder())).toThrow(/not in a git repository.*git init/);
});
