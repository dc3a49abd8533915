import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { storedChangeSchema } from '../../src/contract/stored-change.ts';
import { localRemote } from '../../src/git/local.ts';
import { openMirror } from '../../src/git/mirror.ts';
import { MissingRevision, RemoteUnavailable } from '../../src/git/remote.ts';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { addCommits, serveRepository } from './support.ts';

const author = { name: 'Agent', email: 'agent@example.com' };

function mirrorFor(origin, { path = tempFolder(), token = async () => origin.token, env = {}, stop } = {}) {
  const machine = { env: { PATH: process.env.PATH, ...env }, hiddenPaths: [] };
  return openMirror({ path, machine, remote: { url: origin.url, token, stop, retryDelayMs: 1 } });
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

const status = (code) => (response) => response.writeHead(code).end();
const reset = (response) => response.destroy();
function halfAnswer(response, reply) {
  response.setHeader('content-type', 'application/x-git-upload-pack-result');
  response.write(reply.subarray(reply.indexOf('\r\n\r\n') + 4, -20), () => response.destroy());
}

test('a fetch outlasts server errors and broken connections, and a lasting fault is named for what it is', async () => {
  const origin = await serveRepository(tempRepository({ a: '1' }));
  const mirror = await mirrorFor(origin);
  const head = git(origin.path, 'rev-parse', 'main');
  const [refs, pack] = ['service=git-upload-pack', '/git-upload-pack'];
  origin.faults = [
    { on: refs, answer: status(429) },
    { on: pack, answer: status(502) },
    { on: pack, answer: halfAnswer, after: true },
  ];
  expect(await mirror.fetch(head)).toBe(head);
  expect(origin.faults).toEqual([]);

  for (const [answer, advice] of [
    [status(503), /4 attempts with a server error/],
    [reset, /connection to .* failed 4 times/],
  ]) {
    origin.faults = Array(20).fill({ on: refs, answer });
    const error = await mirror.lookup('main').catch((reason) => reason);
    expect(error).toBeInstanceOf(RemoteUnavailable);
    expect(error.message).toMatch(advice);
  }
  origin.faults = Array(2).fill({ on: refs, answer: status(400) });
  await expect(mirror.lookup('main')).rejects.toThrow('Could not read');
  expect(origin.faults).toHaveLength(1);
});

test('a push is repeated after a fault, unless it has arrived', async () => {
  const origin = await serveRepository(tempRepository({ a: '1' }));
  const mirror = await mirrorFor(origin);
  const commit = await change(mirror, await mirror.fetch('main'), '2');
  const on = '/git-receive-pack';
  origin.faults = [status(502), reset].map((answer) => ({ on, answer }));
  expect(await mirror.push({ commit, branch: 'one' })).toEqual({ kind: 'pushed' });

  const refused = { on: 'service=git-receive-pack', answer: status(403) };
  origin.faults = [{ on, answer: status(504), after: true }, refused];
  expect(await mirror.push({ commit, branch: 'two', lease: null })).toEqual({ kind: 'pushed' });
  expect(origin.faults).toEqual([refused]);
  expect(git(origin.path, 'rev-parse', 'one', 'two')).toBe(`${commit}\n${commit}`);
});

// Left alone, each of these would hang for longer than a test may take.
test('a stop ends a fetch that hangs, a wait for that fetch, and a push whose answer never comes', async () => {
  const origin = await serveRepository(tempRepository({ a: '1' }));
  const head = git(origin.path, 'rev-parse', 'main');
  const [first, second, third] = [1, 2, 3].map(() => new AbortController());
  const hanging = Promise.withResolvers();
  const mirror = await mirrorFor(origin, { stop: third.signal });
  origin.faults = [{ on: '/git-upload-pack', answer: hanging.resolve }];
  const fetching = mirror.fetch(head, { signal: first.signal });
  await hanging.promise;

  const waiting = (await mirrorFor(origin, { path: mirror.git.path, stop: second.signal })).fetch(head);
  second.abort();
  await expect(waiting).rejects.toThrow('Another fetch');
  first.abort(new Error('Stopped.'));
  await expect(fetching).rejects.toThrow('Stopped.');

  const commit = await change(mirror, await mirror.fetch(head), '2');
  origin.faults = [{ on: '/git-receive-pack', answer: () => third.abort(), after: true }];
  expect(await mirror.push({ commit, branch: 'work' })).toEqual({ kind: 'pushed' });
});

test('a stop ends a push, and the look at whether it arrived, where the remote has fallen silent', async () => {
  const origin = await serveRepository(tempRepository({ a: '1' }));
  const stopper = new AbortController();
  const mirror = await mirrorFor(origin, { stop: stopper.signal });
  const commit = await change(mirror, await mirror.fetch('refs/heads/main'), '2');
  origin.faults = [
    { on: '/git-receive-pack', answer: () => stopper.abort() },
    { on: '/git-upload-pack', answer: () => {} },
  ];
  await expect(mirror.push({ commit, branch: 'work' })).rejects.toThrow(/not known .* stopped before an answer came/);
});

test.each(['sha1', 'sha256'])(
  "a mirror takes a %s repository's format, whatever the user's default",
  async (format) => {
    const repository = tempFolder();
    git(repository, 'init', '--quiet', '--initial-branch=main', `--object-format=${format}`);
    commitFiles(repository, { a: '1', b: '1' });
    const env = { PATH: process.env.PATH, GIT_DEFAULT_HASH: format === 'sha1' ? 'sha256' : 'sha1' };
    const mirror = await openMirror({
      path: tempFolder(),
      machine: { env, hiddenPaths: [] },
      remote: localRemote(repository),
    });
    const base = await mirror.fetch('main');
    const tree = await mirror.buildTree(
      base,
      ['a', 'b'].map((path) => ({ path, content: null })),
    );
    expect(tree).toBe(mirror.emptyTree);
    storedChangeSchema.parse(await mirror.exportChange(base, tree));
    const commit = await change(mirror, base, '2');
    expect(await mirror.deliver({ workdir: repository, branch: 'work', commit })).toEqual({ kind: 'delivered' });
  },
);
