import { Octokit } from '@octokit/rest';
import { z } from 'zod';
import type { GitHubAccess } from '../contract/github-access.ts';
import type { Repository } from '../contract/request.ts';
import { conditionalFetch } from './conditional-fetch.ts';
import { GitHubError, GitHubRefusal } from './errors.ts';
import { type Links, linksTo } from './links.ts';
import { type Patience, send } from './transport.ts';

export type { GitHubAccess };

/** A client for one repository. */
export interface GitHub {
  readonly access: GitHubAccess;
  readonly repository: Repository;
  readonly signal: AbortSignal | undefined;
  readonly patience?: Patience;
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
  patience?: Patience,
): GitHub {
  const sender = { access, repository, signal, patience };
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
