import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkGitArguments } from '../../src/tools/git-arguments.ts';
import { git, writeFiles } from '../support/folders.ts';
import { testToolbox } from './support.ts';

test('runs git with the words as they are, or from a plain line', async () => {
  const { call, folder } = await testToolbox({ files: { f: 'a\n' }, settings: { allowedTools: ['git'] } });
  writeFiles(folder, { f: 'b\n' });
  expect(await call('git', { args: ['log', '-n1', '--format=%s; $(id)'] })).toEqual({
    ok: true,
    text: 'Exit 0\nStart; $(id)',
  });
  expect((await call('git', { args: 'git diff -U0 -- f' })).text).toContain('-a\n+b');
  expect((await call('git', { args: 'log --grep "a b"' })).text).toContain('expected array');
});

test('configured programs, which a patch could edit, do not run', async () => {
  const { call, sh, folder } = await testToolbox({
    files: { f: 'a\n', 'hooks/pre-commit': '#!/bin/sh\ntouch ran\n' },
    permissionMode: 'full-access',
  });
  await sh('chmod +x hooks/pre-commit; echo b > f');
  const settings = {
    'core.hooksPath': 'hooks',
    'diff.external': 'hooks/pre-commit',
    'core.fsmonitor': 'hooks/pre-commit',
    'user.name': 'Test',
    'user.email': 'test@example.com',
  };
  for (const setting of Object.entries(settings)) git(folder, 'config', ...setting);
  for (const args of [['status'], ['diff'], ['commit', '-am', 'Edit']])
    expect((await call('git', { args })).ok).toBe(true);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  await sh('git commit --allow-empty -m Plain');
  expect(existsSync(join(folder, 'ran'))).toBe(true);
});

test.each([
  '-c alias.x=!id x',
  '--exec-path=. status',
  'config core.pager id',
  'bisect run id',
  'bisect visualize id',
  'rebase --exec id',
  'submodule foreach id',
  'difftool -x id',
  'fetch --upload-pack=id .',
  'grep -Oid x',
  'grep -nOid x',
  'grep --open-files=id x',
  'diff --ext-diff',
  'log --output=.git/config',
  'log -S -- --output=.git/config',
  'merge -s x main',
  'mv -f x .git/config',
  'commit --help',
  'constructor',
])('git %s is refused', (line) => {
  expect(() => checkGitArguments(line.split(' '))).toThrow(/must start with one of|takes:/);
});

test.each([
  'status -sb',
  'log -5 --oneline -- f',
  'log -L1,5:f',
  'blame -L 1,5 f',
  'bisect start HEAD HEAD~3',
  'stash pop',
])('git %s is offered', (line) => {
  expect(() => checkGitArguments(line.split(' '))).not.toThrow();
});

test('no neighbours make a forbidden option acceptable', async () => {
  const words = fc.array(fc.oneof(fc.constantFrom('--', '-S', '-n', '--grep', 'HEAD'), fc.string()));
  await fc.assert(
    fc.property(fc.constantFrom('log', 'diff', 'show', 'stash'), words, words, (name, before, after) => {
      expect(() => checkGitArguments([name, ...before, '--output=x', ...after])).toThrow('does not offer');
    }),
    { seed: 7 },
  );
});
