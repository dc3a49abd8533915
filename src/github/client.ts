import { Octokit } from '@octokit/rest';
import { z } from 'zod';
import type { GitHubAccess } from '../contract/github-access.ts';
import type { Repository } from '../contract/request.ts';
import { GitHubError, GitHubRefusal } from './errors.ts';
import { type Links, linksTo } from './links.ts';
import { type RetryPolicy, send } from './transport.ts';

const MAX_CACHED_CHARACTERS = 16 * 2 ** 20;

export type { GitHubAccess };

/** A client for one repository. */
export interface GitHub {
  readonly access: GitHubAccess;
  readonly repository: Repository;
  readonly signal: AbortSignal | undefined;
  readonly retryPolicy?: RetryPolicy;
  /** The repository as Octokit's parameters. */
  readonly repo: { owner: string; repo: string };
  readonly octokit: Octokit;
  readonly links: Links;
  /** The account that our writes appear under. */
  login(): Promise<string>;
  /** For queries, and for mutations that only set a state: both are repeated after a fault. */
  graphql(query: string, variables: Record<string, unknown>): Promise<unknown>;
}

const ignore = () => {};

export function connect(
  access: GitHubAccess,
  repository: Repository,
  signal?: AbortSignal,
  retryPolicy?: RetryPolicy,
): GitHub {
  const sender = { access, repository, signal, retryPolicy };
  const octokit = new Octokit({
    baseUrl: access.apiUrl.replace(/\/$/, ''),
    userAgent: 'pullwright',
    request: { fetch: conditionalFetch() },
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  });
  octokit.hook.wrap('request', (request, options) => send(sender, request, options));
  let login = access.login;
  return {
    ...sender,
    repo: { owner: repository.owner, repo: repository.name },
    octokit,
    links: linksTo(access.serverUrl, repository),
    async login() {
      login ??= await askLogin(octokit);
      return login;
    },
    async graphql(query, variables) {
      const { data } = await octokit.request({
        method: 'POST',
        url: access.graphqlUrl,
        data: { query, variables },
        request: { repeatable: true, graphql: true },
      });
      return data.data;
    },
  };
}

async function askLogin(octokit: Octokit): Promise<string> {
  try {
    return z.object({ login: z.string() }).parse((await octokit.rest.users.getAuthenticated()).data).login;
  } catch (error) {
    // A workflow's token belongs to an installation, which has no user to describe.
    const refused = error instanceof GitHubRefusal && error.reason === 'permission';
    if (refused || (error instanceof GitHubError && error.status === 403)) return 'github-actions[bot]';
    throw error;
  }
}

interface Cached {
  etag: string;
  headers: Headers;
  body: string;
}

/**
 * A `fetch` that asks whether what it has read before has changed, and answers from memory if not. GitHub does not
 * count such a request against the rate limit, so polling is free while nothing happens.
 */
function conditionalFetch(): (url: string, init: RequestInit) => Promise<Response> {
  const cache = new Map<string, Cached>();

  function remember(key: string, entry: Cached): void {
    cache.delete(key);
    cache.set(key, entry);
    let size = cache.values().reduce((sum, { body }) => sum + body.length, 0);
    for (const [leastRecent, { body }] of cache) {
      if (size <= MAX_CACHED_CHARACTERS) break;
      cache.delete(leastRecent);
      size -= body.length;
    }
  }

  return async (url, init) => {
    if (init.method !== 'GET') return fetch(url, init);
    const headers = new Headers(init.headers);
    const key = `${headers.get('accept')} ${url}`;
    const cached = cache.get(key);
    if (cached) headers.set('if-none-match', cached.etag);
    const response = await fetch(url, { ...init, headers });
    if (cached && response.status === 304) {
      remember(key, cached);
      return responseFrom(url, cached.body, withNextPage(url, cached));
    }
    const etag = response.headers.get('etag');
    if (response.status !== 200 || !etag || !response.headers.get('content-type')?.includes('json')) return response;
    const body = await response.text();
    remember(key, { etag, headers: response.headers, body });
    return responseFrom(url, body, response.headers);
  };
}

/** Octokit's pagination reads the address, which the constructor cannot set. */
const responseFrom = (url: string, body: string, headers: Headers): Response =>
  Object.defineProperty(new Response(body, { headers }), 'url', { value: url });

/** A last page that was full stays the same when the list grows, so the page after it has to be asked for. */
function withNextPage(address: string, { headers, body }: Cached): Headers {
  if (headers.get('link')?.includes('rel="next"')) return headers;
  const url = new URL(address);
  const items: unknown = JSON.parse(body);
  if (!Array.isArray(items) || String(items.length) !== url.searchParams.get('per_page')) return headers;
  url.searchParams.set('page', String(Number(url.searchParams.get('page') ?? 1) + 1));
  return new Headers({ ...Object.fromEntries(headers), link: `<${url}>; rel="next"` });
}
