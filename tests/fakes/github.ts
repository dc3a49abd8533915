import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FakeApp } from './github/app.ts';
import { RateLimits } from './github/rate-limits.ts';
import { FakeRepository } from './github/repository.ts';
import { serve } from './github/server.ts';
import { World } from './github/world.ts';

/**
 * One stateful GitHub on loopback, over real bare repositories.
 *
 *     const github = await startGitHub();
 *     const repo = github.createRepository({ files: { 'a.js': '' } });
 *     const issue = repo.openIssue({ title: 'Broken' });
 *     const { name, payload } = repo.events.issueComment(repo.comment(issue.number, '/agent fix'));
 *
 * Pass `apiPrefix: '/api/v3'` for Enterprise Server, which is also what Probot expects of a custom host.
 */
export async function startGitHub({ apiPrefix = '' } = {}) {
  const world = new World(mkdtempSync(join(tmpdir(), 'pullwright-github-')), apiPrefix);
  world.rateLimits = new RateLimits();
  const server = createServer((request, response) => serve(world, request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  world.url = `http://127.0.0.1:${server.address().port}`;
  const urls = { serverUrl: world.url, apiUrl: world.apiUrl, graphqlUrl: world.url + world.graphqlPath };
  const token = world.createToken();

  return {
    ...urls,
    /** A workflow's token: `github-actions[bot]`, with every permission but `workflows`. */
    token,
    /** The variables that point a runner's step here. */
    env: { GITHUB_SERVER_URL: urls.serverUrl, GITHUB_API_URL: urls.apiUrl, GITHUB_GRAPHQL_URL: urls.graphqlUrl },
    /** What `connect` takes. */
    access: (value = token) => ({ ...urls, token: async () => value, retryDelayMs: 1 }),

    /** `{ method, path, query, body, token, status, counted }` of every request, without the API prefix. */
    requests: world.requests,
    /** Unknown routes and errors of the fake itself. A test should end with none. */
    problems: world.problems,
    requestsTo: (pattern) => world.requests.filter(matcher(pattern)),

    /** `{ owner, name, files | folder, private, defaultBranch, users }`. With no files it is empty. */
    createRepository: (options = {}) => new FakeRepository(world, options),
    /** `{ login, permissions: { contents: 'read' }, repositories }`. A login without `[bot]` makes a personal token. */
    createToken: (options) => world.createToken(options),
    expireToken: (value = token) => world.tokens.delete(value),
    /** Answers every API request with GitHub's hourly limit, which ends in `ms`. Zero lifts it. */
    exhaustRateLimit: (ms) => world.rateLimits.exhaust(ms),
    /** `{ slug, webhookUrl, webhookSecret, permissions }`, installed on every repository. */
    createApp: (options = {}) => new FakeApp(world, options),

    /**
     * Answers the next `times` matching requests with an error. With `after`, the request takes effect first. A pattern
     * is a method and the end of a path, where `*` is one segment: `POST /pulls`, `POST /git-receive-pack`.
     */
    fail(pattern, { status = 502, message = 'Server Error', headers = {}, after = false, times = 1 } = {}) {
      world.interceptors.push({
        matches: matcher(pattern),
        after,
        times,
        reply: { status, headers, body: { message } },
      });
    },
    /** Runs and awaits a callback before the next `times` matching requests are handled, or `after` they are. */
    on(pattern, callback, { after = false, times = 1 } = {}) {
      world.interceptors.push({ matches: matcher(pattern), after, times, callback });
    },

    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
      rmSync(world.root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

function matcher(pattern) {
  const [method, path] = pattern.split(' ');
  const ending = new RegExp(`${path.split('*').map(RegExp.escape).join('[^/]+')}$`);
  return (request) => request.method === method && ending.test(request.path);
}
