import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { UserError } from '../../src/contract/errors.ts';
import { fetchImages, isUpload } from '../../src/github/attachments.ts';
import { connect } from '../../src/github/client.ts';
import { editComment, ensureComment, listComments, react } from '../../src/github/comments.ts';
import { ensureIssue, getIssue, reviseIssue } from '../../src/github/issues.ts';
import { markerData, withMarker } from '../../src/github/markers.ts';
import { canWrite } from '../../src/github/permissions.ts';
import { branchHead, getRepository, readFileAt } from '../../src/github/repository.ts';
import { connected } from './rig.ts';

describe('comments', () => {
  test.each([true, false])('a 502 leaves exactly one comment (it had succeeded: %s)', async (after) => {
    const { fake, repo, github } = await connected();
    const { number } = repo.openIssue();
    fake.fail('POST /issues/*/comments', { after });
    await ensureComment(github, number, { key: 'status', body: 'Working' });
    const comment = await ensureComment(github, number, { key: 'status', body: 'Done', data: { usd: 2 } });
    expect(repo.comments(number)).toHaveLength(1);
    expect(comment.body).toBe('Done');
    expect(markerData(comment, z.object({ usd: z.number() }))).toEqual({ usd: 2 });
  });

  test('a marker that someone else wrote, or that we quoted, is not ours', async () => {
    const { repo, github } = await connected();
    const { number } = repo.openIssue();
    const forged = withMarker({ key: 'status', body: 'Mine now' });
    repo.comment(number, forged, { author: 'reader' });
    await ensureComment(github, number, { key: 'answer', body: forged });
    await ensureComment(github, number, { key: 'status', body: 'Working' });
    expect((await listComments(github, number)).map(({ marker }) => marker?.key)).toEqual([
      undefined,
      'answer',
      'status',
    ]);
  });

  test('are listed across pages, with their edit times', async () => {
    const { repo, github } = await connected();
    const { number } = repo.openIssue();
    const written = Array.from({ length: 150 }, (_, index) => repo.comment(number, `Comment ${index}`));
    const { updatedAt } = repo.edit(written[120], { body: 'Edited' });
    expect(await listComments(github, number)).toHaveLength(150);
    expect(await listComments(github, number, updatedAt)).toMatchObject([{ body: 'Edited', updatedAt }]);
  });

  test('an overlong body is cut to fit, and a deleted comment is reported', async () => {
    const { repo, github } = await connected();
    const issue = repo.openIssue();
    const comment = await ensureComment(github, issue.number, { key: 'long', body: 'word '.repeat(20_000) });
    expect(comment.body).toContain('was cut');
    issue.comments.pop();
    expect(await editComment(github, comment.id, { key: 'long', body: 'Short' })).toBeUndefined();
  });

  test('reacting twice leaves one reaction', async () => {
    const { repo, github } = await connected();
    const issue = repo.openIssue();
    const comment = repo.comment(issue.number, '/agent fix');
    await react(github, { kind: 'issue', id: comment.id }, 'eyes');
    await react(github, { kind: 'issue', id: comment.id }, 'eyes');
    await react(github, { kind: 'subject', number: issue.number }, 'rocket');
    expect([...comment.reactions, ...issue.reactions].map(({ content }) => content)).toEqual(['eyes', 'rocket']);
  });

  test('a token that may not write is told which permission it lacks', async () => {
    const { repo, connectAs } = await connected();
    const posting = ensureComment(connectAs({ permissions: { issues: 'read' } }), repo.openIssue().number, {
      key: 'a',
      body: 'b',
    });
    await expect(posting).rejects.toThrow('`issues: write` or `pull-requests: write` on acme/widgets');
  });
});

test('one open issue for each key, and a new one after it is closed', async () => {
  const { fake, repo, github } = await connected();
  fake.fail('POST /issues', { after: true });
  const first = await ensureIssue(github, { key: 'ci:abc', title: 'CI fails', body: 'Once' });
  await ensureIssue(github, { key: 'ci:abc', title: 'CI fails', body: 'Twice' });
  expect(repo.issues).toHaveLength(1);
  await reviseIssue(github, first.number, { key: 'ci:abc', body: 'Twice' }, 'closed');
  expect(await getIssue(github, first.number)).toMatchObject({ body: 'Twice', state: 'closed', isPull: false });
  expect((await ensureIssue(github, { key: 'ci:abc', title: 'CI fails', body: 'Again' })).number).toBe(2);
  await expect(getIssue(github, 9)).rejects.toThrow('cannot find acme/widgets#9');
});

test('only writers can write, and an unknown sender is no error', async () => {
  const { github } = await connected({ users: { owner: 'admin', lead: 'maintain', triager: 'triage' } });
  const logins = ['owner', 'lead', 'maintainer', 'triager', 'reader', 'stranger', 'other[bot]'];
  expect(await Promise.all(logins.map((login) => canWrite(github, login)))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

describe('a repository', () => {
  test('gives its files and heads, under an Enterprise prefix too', async () => {
    const files = { '.github/agent.yml': '\ufeffmodel: é\n', 'big.txt': 'x'.repeat(2 ** 20 + 1) };
    const { repo, github } = await connected({ apiPrefix: '/api/v3', defaultBranch: 'trunk', files });
    const sha = repo.push({ branch: 'a/b#c', files: { '.github/agent.yml': 'changed' } });
    expect(await getRepository(github)).toEqual({ defaultBranch: 'trunk', private: true });
    expect(await readFileAt(github, '.github/agent.yml')).toBe('model: é\n');
    expect(await readFileAt(github, '.github/agent.yml', sha)).toBe('changed');
    expect(await readFileAt(github, '.github')).toBeUndefined();
    expect(await readFileAt(github, 'AGENTS.md')).toBeUndefined();
    await expect(readFileAt(github, 'big.txt')).rejects.toThrow('larger than 1 MB');
    expect(await branchHead(github, 'a/b#c')).toBe(sha);
    expect(await branchHead(github, 'a')).toBeUndefined();
  });

  test('may be empty or missing', async () => {
    const { fake, github } = await connected({ files: undefined });
    expect(await branchHead(github, 'main')).toBeUndefined();
    await expect(getRepository(connect(fake.access(), { owner: 'acme', name: 'nothing' }))).rejects.toThrow(UserError);
  });
});

describe('images', () => {
  test('of a private repository are downloaded without the token', async () => {
    const { fake, repo, github } = await connected();
    const [first, second, hidden] = ['one', 'two', 'hidden'].map((text) => repo.upload(Buffer.from(text)));
    const issue = repo.openIssue({ body: `![screen](${first})\n\n<!-- ![](${hidden}) -->` });
    const comment = repo.comment(issue.number, `<img width="300" src="${second}" /> ![again](${first})`);
    const { attachments, skipped } = await fetchImages(github, [
      { kind: 'subject', id: issue.number, body: issue.body },
      { kind: 'issue', id: comment.id, body: comment.body },
    ]);
    expect(skipped).toEqual([]);
    expect(attachments.map(({ dataUrl }) => dataUrl)).toEqual([
      `data:image/png;base64,${btoa('one')}`,
      `data:image/png;base64,${btoa('two')}`,
    ]);
    expect(fake.requestsTo('GET /files/*').map(({ token }) => token)).toEqual([undefined, undefined]);
  });

  test('are not waited for after a stop', async () => {
    const { fake, repo } = await connected();
    const stop = new AbortController();
    const github = connect(fake.access(), repo, undefined, { stop: stop.signal, onWait() {} });
    const { number, body } = repo.openIssue({ body: `![](${repo.upload(Buffer.from('x'))})` });
    fake.on('GET /files/*', () => stop.abort(new Error('Stopped.')));
    await expect(fetchImages(github, [{ kind: 'subject', id: number, body }])).rejects.toThrow('Stopped.');
  });

  test('past a limit, of another type or from elsewhere are skipped with the reason', async () => {
    const { fake, repo, github } = await connected();
    const redirected = repo.upload(Buffer.from('x'));
    fake.fail(`GET /files/${redirected.split('/').at(-1)}`, {
      status: 302,
      headers: { location: `${fake.serverUrl}/elsewhere` },
    });
    const urls = [
      `${fake.serverUrl}/elsewhere.png`,
      redirected,
      repo.upload(Buffer.alloc(10 * 2 ** 20 + 1)),
      repo.upload(Buffer.from('<svg/>'), 'image/svg+xml'),
      ...Array.from({ length: 6 }, () => repo.upload(Buffer.from('x'))),
    ];
    const { number, body } = repo.openIssue({ body: urls.map((url) => `![](${url})`).join('\n') });
    const { attachments, skipped } = await fetchImages(github, [{ kind: 'subject', id: number, body }]);
    expect(attachments).toHaveLength(5);
    expect(skipped.map(({ reason }) => reason).join('\n')).toMatch(
      /not uploaded.*\n.*redirects away.*\n.*10 MiB\n.*not a PNG.*\n.*first 8/,
    );
  });

  test.each([
    ['https://github.com/user-attachments/assets/1', true],
    ['https://private-user-images.githubusercontent.com/1/2.png?jwt=x', true],
    ['http://github.com/user-attachments/assets/1', false],
    ['https://github.com/acme/widgets/raw/main/a.png', false],
    ['https://github.com.example.com/user-attachments/assets/1', false],
    ['https://github.com@example.com/user-attachments/assets/1', false],
    ['https://user-images.githubusercontent.com:8443/1.png', false],
    ['https://github.com/user-attachments/files/1/crash.log', true],
    ['https://objects.githubusercontent.com/github-production-repository-file-5c1aeb/1/2?X-Amz-Expires=300', true],
    ['https://objects.githubusercontent.com/github-production-repository-file-5c1aeb/../release-asset/2', false],
    ['a.png', false],
  ])('%s is an upload: %s', (url, expected) => {
    expect(isUpload(url, new URL('https://github.com'))).toBe(expected);
  });
});
