import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { storedChangeSchema } from '../../src/contract/stored-change.ts';
import { openMirror } from '../../src/git/mirror.ts';
import { MissingRevision } from '../../src/git/remote.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { addCommits, serveRepository } from './support.ts';

const author = { name: 'Agent', email: 'agent@example.com' };

function mirrorFor(origin, { path = tempFolder(), token = async () => origin.token, env = {} } = {}) {
  const machine = { env: { PATH: process.env.PATH, ...env }, hiddenPaths: [] };
  return openMirror({ path, machine, remote: { url: origin.url, token } });
}

const commitCount = (mirror) => Number(git(mirror.git.path, 'rev-list', '--count', '--all'));

async function change(mirror, parent, content) {
  const tree = await mirror.buildTree(parent, [{ path: 'a', content }]);
  return mirror.commit({ tree, parents: [parent], message: content, author });
}

test('fetches one commit, then only what is new, and stores no token', async () => {
  const repository = tempRepository({ big: randomBytes(200_000) });
  const first = commitFiles(repository, { a: '1' });
  git(repository, 'tag', '--annotate', '--message=One', 'v1');
  const origin = await serveRepository(repository, 'secret-token');
  const home = tempFolder({ '.gitconfig': `[url "http://127.0.0.1:1/"]\ninsteadOf = ${origin.url}\n` });
  const mirror = await mirrorFor(origin, { env: { HOME: home, GIT_CONFIG_GLOBAL: join(home, '.gitconfig') } });
  expect(await mirror.fetch('main')).toBe(first);
  expect(commitCount(mirror)).toBe(1);
  expect(await mirror.lookup('v1')).toBe(first);
  expect(await mirror.lookup('refs/heads/none')).toBeUndefined();
  expect(readFileSync(join(mirror.git.path, 'config'), 'utf8')).not.toMatch(/http|secret/);

  const second = commitFiles(repository, { a: '2' });
  git(repository, 'push', origin.path, 'main:refs/pull/1/head');
  origin.bytesSent = 0;
  expect(await (await mirrorFor(origin, { path: mirror.git.path })).fetch('refs/pull/1/head')).toBe(second);
  expect(origin.bytesSent).toBeLessThan(10_000);
  origin.requests = 0;
  await mirror.fetch(first);
  expect(origin.requests).toBe(0);
});

test('deepens for a merge base or a range, and concurrent runs never cut what another has fetched', async () => {
  const repository = tempRepository({ a: '1' });
  const fork = addCommits(repository, 'main', 300);
  git(repository, 'switch', '-qc', 'topic');
  const head = commitFiles(repository, { b: '1' }, 'Add b\n\nBecause.');
  const main = addCommits(repository, 'main', 50);
  const origin = await serveRepository(repository);
  const path = tempFolder();
  const [mirror, other] = await Promise.all([mirrorFor(origin, { path }), mirrorFor(origin, { path })]);
  await Promise.all([mirror.fetch('topic'), other.fetch('main')]);
  expect(await Promise.all([mirror.mergeBase(head, main), other.mergeBase(main, head)])).toEqual([fork, fork]);
  expect(commitCount(mirror)).toBeLessThan(300);
  expect([await mirror.isAncestor(fork, main), await mirror.isAncestor(head, main)]).toEqual([true, false]);
  expect(await mirror.commits({ head, since: main, limit: 10 })).toMatchObject([
    { id: head, parents: [fork], author: { name: 'Test', email: 'test@example.com' }, message: 'Add b\n\nBecause.' },
  ]);
  expect(await mirror.commits({ head: main, limit: 280 })).toHaveLength(280);

  git(origin.path, 'branch', 'later', main);
  await other.fetch(addCommits(origin.path, 'later', 1), { depth: 5 });
  expect(Number(git(path, 'rev-list', '--count', main))).toBeGreaterThanOrEqual(280);
  git(path, 'fsck', '--connectivity-only');
});

test('renews a refused token once, and explains what it cannot fetch', async () => {
  const origin = await serveRepository(tempRepository({ a: '1' }), 'fresh');
  const calls = [];
  const token = async (options) => {
    calls.push(options);
    return options?.refresh ? 'fresh' : 'expired';
  };
  const mirror = await mirrorFor(origin, { token });
  expect(await mirror.lookup('HEAD')).toBe(git(origin.path, 'rev-parse', 'HEAD'));
  expect(calls).toEqual([undefined, { refresh: true }]);
  await expect(mirror.fetch('gone')).rejects.toThrow(MissingRevision);
  await expect(mirror.fetch('1'.repeat(40))).rejects.toThrow(MissingRevision);
  origin.token = 'revoked';
  await expect(mirror.fetch('main')).rejects.toThrow(/token was refused.*"contents" permission/);

  const empty = tempFolder();
  git(empty, 'init', '--quiet');
  const refusal = await (await mirrorFor(await serveRepository(empty))).fetch('HEAD').catch((error) => error);
  expect(refusal).toBeInstanceOf(UserError);
  expect(refusal.message).toMatch(/is empty/);
});

test("pushes without overwriting anyone's commit, and names each kind of refusal", async () => {
  const repository = tempRepository({ a: '0' });
  commitFiles(repository, { a: '1' });
  const origin = await serveRepository(repository, 'token');
  const mirror = await mirrorFor(origin);
  const base = await mirror.fetch('main');
  const [one, two] = [await change(mirror, base, 'one'), await change(mirror, base, 'two')];
  const push = async (commit, options) => (await mirror.push({ commit, branch: 'agent/x', ...options })).kind;
  expect([await push(one, { lease: null }), await push(one)]).toEqual(['pushed', 'pushed']);
  expect([await push(two), await push(two, { lease: base }), await push(two, { lease: null })]).toEqual(
    Array(3).fill('moved'),
  );
  expect(await push(two, { lease: one })).toBe('pushed');
  expect(git(origin.path, 'rev-parse', 'agent/x')).toBe(two);

  for (const [kind, reason] of Object.entries({
    'workflow-permission':
      'refusing to allow a GitHub App to create or update workflow `ci.yml` without `workflows` permission',
    'signature-required': 'GH013: Repository rule violations found\n- Commits must have verified signatures.',
    refused: 'GH006: Protected branch update failed',
  })) {
    writeFileSync(join(origin.path, 'hooks/pre-receive'), `#!/bin/sh\necho '${reason}'; exit 1`, { mode: 0o755 });
    expect(await mirror.push({ commit: one, branch: 'main' })).toEqual({
      kind,
      message: expect.stringContaining(reason.slice(0, 30)),
    });
  }
});

test('a stored change is published later from a fresh mirror', async () => {
  const origin = await serveRepository(tempRepository({ a: '1', big: randomBytes(50_000) }));
  const first = await mirrorFor(origin);
  const base = await first.fetch('main');
  const tree = await first.buildTree(base, [{ path: 'bin/tool', content: randomBytes(100), mode: '100755' }]);
  const stored = JSON.stringify(await first.exportChange(base, tree));
  expect(stored.length).toBeLessThan(1000);

  const later = await mirrorFor(origin);
  const restored = await later.restoreChange(storedChangeSchema.parse(JSON.parse(stored)));
  const commit = await later.commit({ tree: restored, parents: [base], message: 'Add a tool', author });
  await later.push({ commit, branch: 'main' });
  expect(git(origin.path, 'rev-parse', 'main^{tree}')).toBe(tree);
});
