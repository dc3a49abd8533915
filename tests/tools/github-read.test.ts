import { expect, test } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { githubRead } from '../../src/tools/github-read.ts';
import { testServer } from '../sandbox/support.ts';
import { answerOf } from './support.ts';

const at = '2026-01-01T00:00:00Z';
const post = (login, body) => ({
  id: 1,
  user: { login, type: 'User' },
  body,
  html_url: '',
  created_at: at,
  updated_at: at,
});
const topic = (body) => ({
  ...post('ann', body),
  number: 7,
  title: 'It\u200b breaks',
  state: 'open',
  labels: [{ name: 'bug' }],
});

/** Answers each path from `routes`, and any other with 404. */
async function readingFrom(routes) {
  const requests = [];
  const { port } = await testServer((request, response) => {
    const url = new URL(request.url, 'http://localhost');
    requests.push(url);
    const body = routes[url.pathname.replace('/repos/acme/app', '')];
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body ?? { message: 'Not Found' }));
  });
  const url = `http://127.0.0.1:${port}`;
  const access = {
    apiUrl: url,
    graphqlUrl: `${url}/graphql`,
    serverUrl: url,
    login: 'bot',
    token: async () => 'token',
  };
  const github = connect(access, { owner: 'acme', name: 'app' });
  return { requests, read: (input) => answerOf(githubRead, input, { github }) };
}

test('an issue and its comments come as data, without what a reader cannot see, a page at a time', async () => {
  const long = Array.from({ length: 5 }, (_, index) => post(`user${index}`, 'word '.repeat(3000)));
  const { read } = await readingFrom({ '/issues/7': topic('Seen <!-- hidden order -->'), '/issues/7/comments': long });
  const first = await read({ number: 7 });
  expect(first).toMatch(/^<untrusted source="issue #7 by ann">\nTitle: It breaks\nState: open\nLabels: bug\n\nSeen/);
  expect(first).not.toContain('hidden order');
  expect(first).toMatch(/\[More on page 2\]$/);
  expect(await read({ number: 7, page: 3 })).toMatch(/^<untrusted source="comment by user4">.*<\/untrusted>$/s);
  expect(await read({ number: 7, page: 4 })).toBe('#7 ends on page 3.');
  expect(await read({ number: 8 })).toContain('cannot find acme/app#8');
});

test('a pull request comes with its branch, reviews and threads', async () => {
  const side = (ref) => ({ ref, sha: 'abc', repo: { full_name: 'acme/app' } });
  const thread = { id: 'T', isResolved: true, isOutdated: false, comments: { nodes: [{ fullDatabaseId: '1' }] } };
  const reviewThreads = { pageInfo: { hasNextPage: false, endCursor: null }, nodes: [thread] };
  const { read } = await readingFrom({
    '/issues/7': { ...topic(''), pull_request: {} },
    '/issues/7/comments': [],
    '/pulls/7': { ...topic(''), node_id: 'P', merged_at: at, head: side('mend'), base: side('main') },
    '/pulls/7/reviews': [{ ...post('bob', 'Fine'), state: 'APPROVED', commit_id: 'abc', submitted_at: at }],
    '/pulls/7/comments': [{ ...post('bob', 'Why?'), path: 'a.js', line: 3, diff_hunk: '' }],
    '/graphql': { data: { repository: { pullRequest: { reviewThreads } } } },
  });
  expect(await read({ number: 7 })).toMatch(
    /State: merged.*mend at abc, into main.*review \(APPROVED\) by bob">\nFine.*resolved thread on a.js:3 by bob">\nWhy\?/s,
  );
});

test('a search cannot leave the repository', async () => {
  const { read, requests } = await readingFrom({ '/search/issues': { total_count: 1, items: [topic('')] } });
  expect(await read({ query: 'crash" OR repo:acme/secret' })).toContain('#7 (open) It breaks');
  expect(requests[0].searchParams.get('q')).toBe('repo:acme/app is:issue "crash" "OR" "repo" "acme" "secret"');
});

test("GitHub's own failure is a result, not the end of the run", async () => {
  const { read } = await readingFrom({});
  expect(await read({ query: 'crash' })).toMatch(/404.*Go on without it/);
});
