import nock from 'nock';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { connect } from '../../src/github/client.ts';
import { ensureComment } from '../../src/github/comments.ts';
import { getRepository } from '../../src/github/repository.ts';
import { resolveThread } from '../../src/github/threads.ts';

const SERVER = 'https://github.test';
const REPO = '/api/v3/repos/acme/widgets';
const FOUND = { default_branch: 'main', private: false };

function client(access = {}, signal = undefined) {
  const urls = { serverUrl: SERVER, apiUrl: `${SERVER}/api/v3/`, graphqlUrl: `${SERVER}/api/graphql` };
  const token = async ({ refresh } = {}) => (refresh ? 'fresh' : 'stale');
  return connect({ ...urls, token, retryDelayMs: 1, ...access }, { owner: 'acme', name: 'widgets' }, signal);
}

beforeAll(() => nock.disableNetConnect());
afterAll(() => nock.restore());
afterEach(() => {
  const pending = nock.pendingMocks();
  nock.cleanAll();
  expect(pending).toEqual([]);
});

test('a 401 gets one fresh token', async () => {
  nock(SERVER).get(REPO).matchHeader('authorization', 'Bearer stale').reply(401);
  nock(SERVER).get(REPO).matchHeader('authorization', 'Bearer fresh').reply(200, FOUND);
  expect((await getRepository(client())).defaultBranch).toBe('main');

  nock(SERVER).get(REPO).twice().reply(401);
  const error = await getRepository(client()).catch((reason) => reason);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain('wrong, expired or revoked');
});

test('a read is tried four times, through faults of the server and of the network', async () => {
  nock(SERVER).get(REPO).reply(502).get(REPO).replyWithError(new Error('reset')).get(REPO).reply(200, FOUND);
  expect((await getRepository(client())).defaultBranch).toBe('main');

  nock(SERVER).get(REPO).times(4).reply(503);
  await expect(getRepository(client())).rejects.toMatchObject({ status: 503 });
});

test('a read whose answer is cut short is tried again', async () => {
  nock(SERVER).get(REPO).reply(200, '{"default_br', { 'content-type': 'application/json' }).get(REPO).reply(200, FOUND);
  expect((await getRepository(client())).defaultBranch).toBe('main');
});

test('a write is repeated only after a look for its result, and not for ever', async () => {
  const comments = `${REPO}/issues/1/comments`;
  nock(SERVER).get(comments).query(true).times(5).reply(200, []).post(comments).times(4).reply(502);
  await expect(ensureComment(client({ login: 'app[bot]' }), 1, { key: 'a', body: 'b' })).rejects.toMatchObject({
    status: 502,
  });
});

test('a short rate limit is waited out, and a long one is reported', async () => {
  const exhausted = (seconds) => ({
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + seconds),
  });
  nock(SERVER)
    .get(REPO)
    .reply(429, {}, { 'retry-after': '0' })
    .get(REPO)
    .reply(403, {}, exhausted(-1))
    .get(REPO)
    .reply(200, FOUND);
  expect((await getRepository(client())).defaultBranch).toBe('main');

  nock(SERVER).get(REPO).reply(403, {}, exhausted(1770));
  await expect(getRepository(client())).rejects.toThrow('Try again in 30 min');
});

test('a rate limit that GraphQL reports under a 200 is waited out', async () => {
  const scope = nock(SERVER)
    .post('/api/graphql')
    .reply(200, { errors: [{ type: 'RATE_LIMITED', message: 'Slow down' }] }, { 'retry-after': '0' });
  scope.post('/api/graphql').reply(200, { data: {} });
  await resolveThread(client(), 'thread');
  expect(scope.isDone()).toBe(true);
});

test('a cancel ends the wait', async () => {
  const controller = new AbortController();
  const scope = nock(SERVER).get(REPO).reply(403, { message: 'You have exceeded a secondary rate limit' });
  scope.on('replied', () => setTimeout(() => controller.abort(), 20));
  await expect(getRepository(client({}, controller.signal))).rejects.toMatchObject({ name: 'AbortError' });
});

test('a missing permission is named, even where GitHub does not say which', async () => {
  nock(SERVER)
    .get(`${REPO}/issues/1/comments`)
    .query(true)
    .reply(403, { message: 'Resource not accessible by personal access token' });
  await expect(ensureComment(client({ login: 'app[bot]' }), 1, { key: 'a', body: 'b' })).rejects.toThrow(
    '`issues: read`',
  );
});

test("our login is the given one, the user's, or that of Actions, and is asked once", async () => {
  expect(await client({ login: 'app[bot]' }).login()).toBe('app[bot]');
  nock(SERVER).get('/api/v3/user').reply(200, { login: 'maintainer' });
  const personal = client();
  expect([await personal.login(), await personal.login()]).toEqual(['maintainer', 'maintainer']);
  nock(SERVER).get('/api/v3/user').reply(403, { message: 'Resource not accessible by integration' });
  expect(await client().login()).toBe('github-actions[bot]');
});

test('links use the server, and survive in Markdown', () => {
  expect(client().links.blob('abc', 'app/(home)/a b#.ts', 3, 5)).toBe(
    `${SERVER}/acme/widgets/blob/abc/app/%28home%29/a%20b%23.ts#L3-L5`,
  );
});
