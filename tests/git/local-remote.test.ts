import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localRemote } from '../../src/git/local.ts';
import { openMirror } from '../../src/git/mirror.ts';
import { git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';

test("a caller's repository or worktree is fetched as it is, whatever a .git inside its .git names", async () => {
  const [own, other] = [tempRepository({ own: '' }), tempRepository({ other: '' })];
  const worktree = join(tempFolder(), 'worktree');
  git(own, 'worktree', 'add', worktree);
  writeFiles(own, { '.git/.git': `gitdir: ${other}/.git` });
  for (const workdir of [own, worktree]) {
    const machine = { env: process.env, hiddenPaths: [] };
    const mirror = await openMirror({ path: join(tempFolder(), 'mirror.git'), machine, remote: localRemote(workdir) });
    expect(await mirror.fetch('HEAD')).toBe(git(own, 'rev-parse', 'HEAD'));
  }
});
