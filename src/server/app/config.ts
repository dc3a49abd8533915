import { resolve } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import type { Environment } from '../../contract/machine.ts';
import type { Repository } from '../../contract/request.ts';
import type { GitHubAccess } from '../../github/client.ts';
import type { Config } from '../config.ts';

/** Probot's fallback, which anyone can sign with. */
const WELL_KNOWN_SECRET = 'development';

type AllowList = (repository: Repository, installationId: number) => boolean;

const ALLOW_LIST_ENTRY = /^[\w.-]+(?:\/[\w.-]+)?$/;

export type GitHubUrls = Pick<GitHubAccess, 'apiUrl' | 'graphqlUrl' | 'serverUrl'>;

export interface AppConfig {
  appId: number;
  key: { PRIVATE_KEY: string } | { PRIVATE_KEY_PATH: string };
  webhookSecret: string;
  webhookPath: string;
  urls: GitHubUrls;
  allows: AllowList;
}

export const webhookPathOf = (env: Environment): string =>
  `/${(env.WEBHOOK_PATH?.trim() || 'api/github/webhooks').replace(/^\/+|\/+$/g, '')}`;

export function gitHubUrlsOf(env: Environment): GitHubUrls {
  const written = env.GHE_HOST?.trim() || 'https://github.com';
  const address = URL.parse(written.includes('://') ? written : `${env.GHE_PROTOCOL || 'https'}://${written}`);
  if (!address) throw new UserError(`GHE_HOST should be a host name, as in github.example.com. It is "${written}".`);
  const { origin: serverUrl, host } = address;
  if (host === 'github.com' || host.endsWith('.ghe.com')) {
    return { serverUrl, apiUrl: `https://api.${host}`, graphqlUrl: `https://api.${host}/graphql` };
  }
  return { serverUrl, apiUrl: `${serverUrl}/api/v3`, graphqlUrl: `${serverUrl}/api/graphql` };
}

export function readAppConfig({ env, installations }: Pick<Config, 'env' | 'installations'>): AppConfig {
  if (!/^\d+$/.test(env.APP_ID?.trim() ?? '')) {
    throw new UserError('Set APP_ID to the number shown as "App ID" in the App\'s settings on GitHub.');
  }
  const webhookSecret = env.WEBHOOK_SECRET?.trim();
  if (!webhookSecret || webhookSecret === WELL_KNOWN_SECRET) {
    throw new UserError(
      "The App has no webhook secret of its own, so anyone could send it commands. Set WEBHOOK_SECRET to a long random value, and put the same value in the App's settings on GitHub.",
    );
  }
  return {
    appId: Number(env.APP_ID),
    key: keyOf(env),
    webhookSecret,
    webhookPath: webhookPathOf(env),
    urls: gitHubUrlsOf(env),
    allows: parseAllowList(installations),
  };
}

/** Left to itself, Probot would take any `.pem` file in the working folder, which runs would not be kept from. */
function keyOf({ PRIVATE_KEY, PRIVATE_KEY_PATH }: Environment): AppConfig['key'] {
  // `docker run --env-file` keeps the quotes around a value, and `base64` wraps its lines.
  const text = PRIVATE_KEY?.trim().replace(/^(["'])(.*)\1$/s, '$2');
  if (text) return { PRIVATE_KEY: text.includes('-----') ? text.trim() : text.replace(/\s/g, '') };
  if (PRIVATE_KEY_PATH) return { PRIVATE_KEY_PATH: resolve(PRIVATE_KEY_PATH) };
  throw new UserError("Set PRIVATE_KEY_PATH to the App's .pem file, or PRIVATE_KEY to its text.");
}

/** Entries are accounts, `owner/name` repositories and installation ids. With no list, every installation is allowed. */
export function parseAllowList(written: readonly string[] | undefined): AllowList {
  if (!written) return () => true;
  const entries = written.map((entry) => entry.toLowerCase().replace(/^@|\/\*?$/g, ''));
  const wrong = entries.find((entry) => !ALLOW_LIST_ENTRY.test(entry));
  if (wrong !== undefined) {
    throw new UserError(
      `PULLWRIGHT_INSTALLATIONS has the entry "${wrong}". List accounts, owner/name repositories or installation ids, with commas between.`,
    );
  }
  // A number is always an id: anyone could open an account with that number for a name.
  const ids = new Set(entries.filter((entry) => /^\d+$/.test(entry)));
  const names = new Set(entries.filter((entry) => !ids.has(entry)));
  return ({ owner, name }, installationId) =>
    ids.has(String(installationId)) || names.has(owner.toLowerCase()) || names.has(`${owner}/${name}`.toLowerCase());
}
