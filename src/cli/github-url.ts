import { UserError } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';
import type { Repository } from '../contract/request.ts';
import type { GitHubAccess } from '../github/client.ts';

export interface GitHubUrl {
  serverUrl: string;
  repository: Repository;
  /** An issue's address leads to a pull request when the number is one. */
  kind: 'topic' | 'run';
  number: number;
}

const PATH = /^\/([\w.-]+)\/([\w.-]+)\/(issues|pull|actions\/runs)\/(\d+)(?:\/|$)/;

/** Takes an address as it is copied from a browser, with any tab, query or anchor, and with or without its scheme. */
export function parseGitHubUrl(text: string): GitHubUrl {
  const address = text.trim();
  const url = URL.parse(/^https?:\/\//i.test(address) ? address : `https://${address}`);
  const [, owner, name, section, number] = PATH.exec(url?.pathname ?? '') ?? [];
  if (!url || !owner || !name) {
    throw new UserError(
      `"${address}" is not the address of an issue, a pull request or a workflow run. It should look like https://github.com/OWNER/REPO/issues/1.`,
    );
  }
  const serverUrl = url.origin.replace('//www.github.com', '//github.com');
  return {
    serverUrl,
    repository: { owner, name },
    kind: section === 'actions/runs' ? 'run' : 'topic',
    number: Number(number),
  };
}

function apiOf(serverUrl: string): Pick<GitHubAccess, 'apiUrl' | 'graphqlUrl'> {
  const { host } = new URL(serverUrl);
  if (host !== 'github.com' && !host.endsWith('.ghe.com')) {
    return { apiUrl: `${serverUrl}/api/v3`, graphqlUrl: `${serverUrl}/api/graphql` };
  }
  return { apiUrl: `https://api.${host}`, graphqlUrl: `https://api.${host}/graphql` };
}

/** The token goes only to the server that the environment names, so a pasted link cannot lure it elsewhere. */
export function accessFrom(env: Environment, wanted?: string): GitHubAccess {
  const serverUrl = (env.GITHUB_SERVER_URL || 'https://github.com').replace(/\/$/, '');
  if (wanted && wanted !== serverUrl) {
    throw new UserError(`The token is for ${serverUrl}. If it is meant for ${wanted}, set GITHUB_SERVER_URL to that.`);
  }
  const token = (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim();
  if (!token) throw new UserError('There is no GitHub token. Set GITHUB_TOKEN, for instance to "$(gh auth token)".');
  const usual = apiOf(serverUrl);
  return {
    serverUrl,
    apiUrl: env.GITHUB_API_URL || usual.apiUrl,
    graphqlUrl: env.GITHUB_GRAPHQL_URL || usual.graphqlUrl,
    token: async () => token,
  };
}
