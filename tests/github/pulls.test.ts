import { describe, expect, test } from 'vitest';
import { advanceBranch, createSignedCommit } from '../../src/github/commits.ts';
import { ensurePull, findPull, getPull, setDraft, updatePull } from '../../src/github/pulls.ts';
import { ensureReview, listReviews } from '../../src/github/reviews.ts';
import { ensureReply, listReviewThreads, resolveThread } from '../../src/github/threads.ts';
import { connected } from './rig.ts';

describe('ensurePull', () => {
  const proposal = {
    key: 'pull',
    title: 'Mend it',
    body: 'Fixes #1',
    head: 'agent/issue-1',
    base: 'main',
    draft: true,
  };

  async function pushed() {
    const rig = await connected({ apiPrefix: '/api/v3' });
    rig.repo.push({ branch: proposal.head, files: { 'a.txt': 'a' } });
    return rig;
  }

  test('opens one pull request despite a 502, then updates it and marks it ready', async () => {
    const { fake, repo, github } = await pushed();
    fake.fail('POST /pulls', { after: true });
    expect(await ensurePull(github, proposal)).toMatchObject({ kind: 'created', pull: { draft: true, fork: false } });
    const { kind, pull } = await ensurePull(github, proposal);
    expect(kind).toBe('existing');
    const ready = await setDraft(github, await updatePull(github, pull.number, { ...proposal, body: 'Proven' }), false);
    expect(ready.body).toBe('Proven');
    expect(repo.pulls).toMatchObject([{ draft: false }]);
    await setDraft(github, ready, true);
    expect(repo.pulls).toMatchObject([{ draft: true }]);
  });

  test('does without a draft where there are none', async () => {
    const { repo, github } = await pushed();
    repo.settings.drafts = false;
    expect(await ensurePull(github, proposal)).toMatchObject({ kind: 'created', pull: { draft: false } });
    expect(await setDraft(github, await getPull(github, 1), true)).toMatchObject({ draft: false });
  });

  test('gives the link and the setting where Actions may not open one', async () => {
    const { repo, github } = await pushed();
    repo.settings.actionsMayOpenPulls = false;
    expect(await ensurePull(github, proposal)).toEqual({
      kind: 'forbidden',
      compareUrl: `${repo.url}/compare/main...agent/issue-1?expand=1`,
      setting: expect.stringContaining('Allow GitHub Actions to create'),
    });
  });

  test("leaves a person's pull request from the same branch alone", async () => {
    const { repo, github } = await pushed();
    const theirs = repo.openPull({ head: proposal.head, body: 'My words' });
    expect((await ensurePull(github, proposal)).kind).toBe('existing');
    expect(theirs).toMatchObject({ body: 'My words', draft: false });
  });
});

test("a fork's pull request from main is found by its head, and known to conflict", async () => {
  const { repo, github } = await connected();
  const { number, headSha } = repo.openPull({ fork: true, head: 'main', files: { 'README.md': 'Theirs\n' } });
  expect(await findPull(github, { branch: 'main' })).toBeUndefined();
  expect(
    await findPull(github, { repository: 'contributor/widgets', branch: 'main', sha: repo.head() }),
  ).toBeUndefined();
  expect(await findPull(github, { repository: 'contributor/widgets', branch: 'main', sha: headSha })).toMatchObject({
    number,
    fork: true,
  });
  expect(await findPull(github, { sha: headSha })).toMatchObject({ number });
  expect((await getPull(github, number)).mergeable).toBe(true);
  repo.push({ files: { 'README.md': 'Ours\n' } });
  expect((await getPull(github, number)).mergeable).toBe(false);
});

describe('signed commits', () => {
  test('give the tree that git would, modes included', async () => {
    const { repo, github } = await connected({ files: { 'old.txt': 'old', 'kept.sh': 'kept' } });
    const files = {
      'bin/run': { content: '#!/bin/sh\n', mode: '100755' },
      link: { content: 'bin/run', mode: '120000' },
      'data.bin': { content: Buffer.from([0, 255, 128]), mode: '100644' },
      'kept.sh': { sha: repo.git('rev-parse', 'main:kept.sh'), mode: '100755' },
      vendor: { sha: 'a'.repeat(40), mode: '160000' },
    };
    const meant = repo.push({ branch: 'meant', files: { ...files, 'old.txt': null } });
    repo.settings.requireSignatures = true;
    const changes = [
      ...Object.entries(files).map(([path, file]) => ({ path, ...file })),
      { path: 'old.txt', deleted: true },
    ];
    const commit = await createSignedCommit(github, { message: 'Mend it', parents: [repo.head()], changes });
    expect(commit).toMatchObject({ signed: true, tree: repo.git('rev-parse', `${meant}^{tree}`) });
    expect(await advanceBranch(github, 'agent/issue-1', commit.sha)).toBe('updated');
    expect(repo.tree('agent/issue-1')).toMatchObject({ 'bin/run': '100755', link: '120000', vendor: '160000' });
  });

  test("can merge, and never replace a person's commit", async () => {
    const { fake, repo, github } = await connected();
    const parents = [repo.push({ branch: 'feature', files: { a: 'a' } }), repo.push({ files: { b: 'b' } })];
    const { sha } = await createSignedCommit(github, { message: 'Merge', parents, changes: [] });
    expect(repo.git('show', '--no-patch', '--format=%P', sha)).toBe(parents.join(' '));
    fake.fail('POST /git/refs', { after: true });
    expect(await advanceBranch(github, 'side', sha)).toBe('updated');
    const theirs = repo.push({ branch: 'feature', files: { c: 'c' } });
    expect(await advanceBranch(github, 'feature', sha)).toBe('moved');
    expect(repo.head('feature')).toBe(theirs);
  });
});

describe('reviews', () => {
  const lines = (changed = {}) =>
    `${Array.from({ length: 40 }, (_, index) => changed[index + 1] ?? `line ${index + 1}`).join('\n')}\n`;

  async function opened() {
    const rig = await connected({ files: { 'a.txt': lines() } });
    return { ...rig, pull: rig.repo.openPull({ files: { 'a.txt': lines({ 5: 'five', 30: 'thirty' }) } }) };
  }

  test('are posted once, and not at all with an anchor outside a hunk or across two', async () => {
    const { fake, github, pull } = await opened();
    const post = (anchor) =>
      ensureReview(github, pull.number, {
        key: 'review',
        body: 'One finding',
        commit: pull.headSha,
        comments: [{ key: 'finding', path: 'a.txt', body: 'Wrong', ...anchor }],
      });
    expect((await post({ line: 15 })).kind).toBe('bad_anchor');
    expect((await post({ startLine: 5, line: 30 })).kind).toBe('bad_anchor');
    fake.fail('POST /reviews', { after: true });
    expect((await post({ startLine: 5, line: 5 })).kind).toBe('posted');
    await post({ line: 5 });
    expect(await listReviews(github, pull.number)).toMatchObject([{ state: 'COMMENTED', body: 'One finding' }]);
    expect(await listReviewThreads(github, pull.number)).toMatchObject([
      { line: 5, comments: [{ marker: { key: 'finding' } }] },
    ]);
  });

  test('threads are answered once, resolved, and known to be outdated', async () => {
    const { fake, repo, github, connectAs, pull } = await opened();
    const review = repo.review(pull.number, {
      state: 'CHANGES_REQUESTED',
      comments: [5, 30].map((line) => ({ path: 'a.txt', line, body: 'Why?' })),
    });
    repo.reply(review.comments[0], 'I wonder too', { author: 'reader' });
    const [thread] = await listReviewThreads(github, pull.number);
    fake.fail('POST /replies', { after: true });
    await ensureReply(github, pull.number, thread, { key: 'reply', body: 'Mended' });
    await ensureReply(github, pull.number, thread, { key: 'reply', body: 'Mended' });
    await expect(resolveThread(connectAs({ permissions: { pull_requests: 'write' } }), thread.id)).rejects.toThrow(
      'contents: write',
    );
    await resolveThread(github, thread.id);
    repo.push({ branch: pull.head, files: { 'a.txt': lines({ 30: 'thirty' }) } });
    expect(await listReviewThreads(github, pull.number)).toMatchObject([
      {
        resolved: true,
        outdated: true,
        line: undefined,
        comments: [{ reviewId: review.id }, { author: 'reader' }, { body: 'Mended' }],
      },
      { resolved: false, outdated: false, line: 30 },
    ]);
  });
});
