import { createHash } from 'node:crypto';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { lfsEndpoint, lfsObjectPath } from '../../src/git/lfs.ts';
import { withoutCredentials } from '../../src/git/local.ts';
import { openMirror } from '../../src/git/mirror.ts';
import { addCommits, serve, serveRepository } from '../git/support.ts';
import { commitFiles, git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { changeOf, machine, mirrorOf, shell, testCheckout, testInPlace } from './support.ts';

const hostedMirror = (url, token) =>
  openMirror({
    path: join(tempFolder(), 'mirror'),
    machine,
    remote: { url, token: async () => token, retryDelayMs: 1 },
  });
const noticesIn = (events) => events.filter(({ type }) => type === 'run.notice').map(({ text }) => text);

test('describes, logs and blames as the repository does, and shows no later tag', async () => {
  const repository = tempRepository({ a: 'a\n' });
  git(repository, 'tag', '--annotate', '--message=One', 'v1.0');
  addCommits(repository, 'main', 1400);
  git(repository, 'tag', 'nightly', 'HEAD~3');
  git(repository, 'branch', 'future');
  git(repository, 'tag', '--annotate', '--message=Two', 'v2.0', addCommits(repository, 'future', 1));
  const { url } = await serveRepository(repository, 's3cret');
  const { workspace } = await testCheckout(repository, { mirror: await hostedMirror(url, 's3cret') });
  for (const args of ['describe', 'describe --tags', 'blame a', 'log --oneline']) {
    expect(await shell(workspace.sandbox, `git ${args}`)).toBe(git(repository, ...args.split(' ')));
  }
  expect(await shell(workspace.sandbox, 'git tag; git remote get-url origin; ! grep -r s3cret .git')).toBe(
    `nightly\nv1.0\n${url}`,
  );
});

test('stops deepening a long history once it has enough', async () => {
  const repository = tempRepository({ a: 'a\n' });
  addCommits(repository, 'main', 2000);
  git(repository, 'tag', 'v1', 'HEAD~5');
  const mirror = await mirrorOf(repository);
  const commit = await mirror.fetch('HEAD');
  expect(await mirror.fetchHistory(commit, new AbortController().signal)).toMatchObject([{ name: 'v1' }]);
  expect(Number(await mirror.git.text(['rev-list', '--count', commit]))).toSatisfy(
    (count) => count >= 1000 && count < 2000,
  );
});

test.each([
  ['https://user:pass@git.test/a/b.git', 'https://git.test/a/b.git', 'https://git.test/a/b.git'],
  ['https://token@git.test:8443/a/b/?key=1', 'https://git.test:8443/a/b/', 'https://git.test:8443/a/b.git'],
  ['git@git.test:a/b.git', 'git@git.test:a/b.git', 'https://git.test/a/b.git'],
  ['ssh://git:pass@git.test:2222/a/b', 'ssh://git@git.test:2222/a/b', 'https://git.test/a/b.git'],
  ['/srv/a/b', '/srv/a/b', undefined],
])('the remote %s is shown without its credential, and has its own LFS endpoint', (url, shown, server) => {
  expect(withoutCredentials(url)).toBe(shown);
  expect(lfsEndpoint(url)?.href).toBe(server && `${server}/info/lfs/objects/batch`);
});

const oidOf = (content) => createHash('sha256').update(content).digest('hex');
const pointerTo = (content, size = content.length) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${oidOf(content)}\nsize ${size}\n`;
const ATTRIBUTES = { '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' };

/** Git and Git LFS at one address, with the content kept at another. The first batch meets a passing fault. */
async function serveWithLfs(repository, contents, token) {
  const seen = { batches: 0, storageLogins: new Set() };
  const origin = await serveRepository(repository, token);
  const storage = await serve((request, response) => {
    seen.storageLogins.add(request.headers.authorization);
    response.end(contents[request.url.slice(1)]);
  });
  const address = await serve(async (request, response) => {
    const { url, method, headers } = request;
    if (url !== '/repository.git/info/lfs/objects/batch') {
      const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      return request.pipe(forward(new URL(url, origin.url), { method, headers }, relay));
    }
    if (token && headers.authorization !== `Basic ${btoa(`x-access-token:${token}`)}`)
      return response.writeHead(401).end();
    if (++seen.batches === 1) return response.writeHead(502).end();
    const answer = ({ oid }) =>
      contents[oid] ? { oid, actions: { download: { href: `${storage}/${oid}` } } } : { oid, error: { code: 404 } };
    response.end(JSON.stringify({ objects: (await json(request)).objects.map(answer) }));
  });
  return { url: `${address}/repository.git`, seen };
}

test("has Git LFS files from the remote's own endpoint, checked and capped, and they are no change", async () => {
  let strays = 0;
  const elsewhere = await serve((_request, response) => response.end(String(++strays)));
  const repository = tempRepository({
    ...ATTRIBUTES,
    '.lfsconfig': `[lfs]\nurl = ${elsewhere}\n`,
    "it's here.bin": pointerTo('real\0content'),
    'forged.bin': pointerTo('genuine'),
    'gone.bin': pointerTo('gone'),
    'huge.bin': pointerTo('huge', 2 ** 30),
    'plain.bin': 'never moved to LFS',
    'pointer.txt': pointerTo('real\0content'),
  });
  const contents = { [oidOf('real\0content')]: 'real\0content', [oidOf('genuine')]: 'changed' };
  const { url, seen } = await serveWithLfs(repository, contents, 's3cret');
  const { workspace, events, mirror } = await testCheckout(repository, { mirror: await hostedMirror(url, 's3cret') });
  expect(await shell(workspace.sandbox, 'touch *; git status -s; cat it* plain.bin')).toBe(
    'real\0contentnever moved to LFS',
  );
  expect(await shell(workspace.sandbox, 'head -qc 7 pointer.txt forged.bin')).toBe('versionversion');
  expect(await changeOf(workspace)).toEqual([]);
  expect(noticesIn(events).join('\n')).toMatch(
    /gone.bin.*not have it.*\n.*forged.bin.*not match.*\n.*huge.bin.*500 MB/,
  );
  expect([strays, ...seen.storageLogins]).toEqual([0, undefined]);

  await workspace.withoutLeftovers((sandbox) => shell(sandbox, 'rm it*'));
  await shell(workspace.sandbox, 'echo " edited" | tee -a it*');
  expect(String(await mirror.readBlob(`${await workspace.captureTree()}:it's here.bin`))).toBe(
    'real\0content edited\n',
  );
});

test("a folder's checkout has its remotes, its Git LFS files from wherever they are, and its own submodules", async () => {
  const repository = tempRepository({
    ...ATTRIBUTES,
    ...Object.fromEntries(['stored', 'smudged', 'remote'].map((name) => [`${name}.bin`, pointerTo(`${name} `)])),
  });
  const library = tempRepository({ lib: 'library' });
  git(repository, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', library, 'vendor/lib');
  git(join(repository, 'vendor/lib'), 'config', 'http.extraHeader', 'Authorization: s3cret');
  commitFiles(repository, {});
  const { url } = await serveWithLfs(repository, { [oidOf('remote ')]: 'remote ' });
  git(repository, 'remote', 'add', 'origin', url.replace('//', '//me:s3cret@'));
  git(repository, 'remote', 'add', 'upstream', 'git@git.test:a/b.git');
  writeFiles(repository, { [lfsObjectPath('.git', oidOf('stored '))]: 'stored ', 'smudged.bin': 'smudged ' });

  const { workspace, events } = await testCheckout(repository);
  expect(noticesIn(events)).toEqual([]);
  const look =
    'git status -s; git remote | xargs -n1 git remote get-url; cat *.bin vendor/lib/lib; ! grep -r s3cret .git';
  expect(await shell(workspace.sandbox, look)).toBe(`${url}\ngit@git.test:a/b.git\nremote smudged stored library`);

  writeFiles(repository, { 'vendor/lib/lib': 'edited' });
  const { workspace: folder } = await testInPlace(repository);
  const tree = await folder.captureTree();
  expect(tree).toBe(git(repository, 'rev-parse', 'HEAD^{tree}'));
  expect(await folder.omissions(tree)).toEqual([{ path: 'vendor/lib', reason: 'submodule', deliberate: true }]);
});

test("on a server, a folder's remote cannot aim the host at a private address", async () => {
  const repository = tempRepository({ ...ATTRIBUTES, 'a.bin': pointerTo('a') });
  const { url, seen } = await serveWithLfs(repository, { [oidOf('a')]: 'a' });
  git(repository, 'remote', 'add', 'origin', url);
  const mirror = await mirrorOf(repository);
  const treeish = await mirror.fetch('HEAD');
  const request = {
    treeish,
    entries: await mirror.entries(treeish),
    maxBytes: 100,
    signal: new AbortController().signal,
  };
  const { missing } = await mirror.fetchLfsFiles({ ...request, privateHosts: [] });
  expect(missing).toEqual([{ path: 'a.bin', why: expect.stringContaining('private address') }]);
  expect(seen.batches).toBe(0);
});
