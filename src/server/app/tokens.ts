import type { ProbotOctokit } from 'probot';
import { z } from 'zod';
import type { Repository } from '../../contract/request.ts';
import type { GitHubAccess } from '../../github/client.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import type { AppConfig } from './config.ts';
import { fullNameOf } from './deliveries.ts';
import { inTime, statusOf } from './probot.ts';

/** Long enough for a large push that starts with the token. */
const RENEW_BEFORE_MS = 5 * 60_000;

const idSchema = z.object({ id: z.int() });
const slugSchema = z.object({ slug: z.string() });
const tokenSchema = z.object({ token: z.string(), expires_at: z.iso.datetime({ offset: true }) });

type ReadOnly = { contents: 'read' };

interface Minting {
  token: Promise<string>;
  renewAt: number;
}

/** Mints installation tokens, each good for one repository, and keeps them until they are nearly spent. */
export class Tokens {
  readonly #asApp: ProbotOctokit;
  readonly #config: AppConfig;
  readonly #minted = new Map<string, Minting>();
  #slug: string | undefined;

  constructor(asApp: ProbotOctokit, config: AppConfig) {
    this.#asApp = asApp;
    this.#config = config;
  }

  /** Mints nothing until a request needs it. */
  async accessTo(repository: Repository): Promise<GitHubAccess> {
    this.#slug ??= slugSchema.parse(await this.#ask(this.#asApp.rest.apps.getAuthenticated(inTime()))).slug;
    return {
      ...this.#config.urls,
      login: `${this.#slug}[bot]`,
      ownerDefaults: true,
      token: ({ refresh = false, toRead } = {}) =>
        toRead
          ? this.#tokenFor({ owner: repository.owner, name: toRead }, refresh, { contents: 'read' })
          : this.#tokenFor(repository, refresh),
    };
  }

  /** Never remembered, since installing the App again changes the id. */
  async installationOf(repository: Repository): Promise<number> {
    const parameters = { owner: repository.owner, repo: repository.name, ...inTime() };
    const { id } = idSchema.parse(await this.#ask(this.#asApp.rest.apps.getRepoInstallation(parameters), repository));
    if (this.#config.allows(repository, id)) return id;
    const message = `This server does not work for ${fullNameOf(repository)}. Its operator can add it to PULLWRIGHT_INSTALLATIONS.`;
    throw new GitHubRefusal('permission', message);
  }

  #tokenFor(repository: Repository, refresh: boolean, permissions?: ReadOnly): Promise<string> {
    for (const [key, { renewAt }] of this.#minted) if (renewAt <= Date.now()) this.#minted.delete(key);
    const key = JSON.stringify([fullNameOf(repository), permissions]);
    const kept = this.#minted.get(key);
    const isUnderWay = kept?.renewAt === Number.POSITIVE_INFINITY;
    if (kept && (isUnderWay || !refresh)) return kept.token;
    const minting: Minting = {
      renewAt: Number.POSITIVE_INFINITY,
      token: this.#mint(repository, permissions).then(
        ({ token, expires_at }) => {
          minting.renewAt = Date.parse(expires_at) - RENEW_BEFORE_MS;
          return token;
        },
        (error) => {
          this.#minted.delete(key);
          throw error;
        },
      ),
    };
    this.#minted.set(key, minting);
    return minting.token;
  }

  async #mint(repository: Repository, permissions?: ReadOnly) {
    const installation_id = await this.installationOf(repository);
    const parameters = { installation_id, repositories: [repository.name], permissions, ...inTime() };
    return tokenSchema.parse(
      await this.#ask(this.#asApp.rest.apps.createInstallationAccessToken(parameters), repository),
    );
  }

  async #ask(request: Promise<{ data: unknown }>, repository?: Repository): Promise<unknown> {
    try {
      return (await request).data;
    } catch (error) {
      const status = statusOf(error);
      if (status === 401) {
        const message = `${this.#config.urls.serverUrl} refused the App's key. Check that APP_ID and the private key belong to the same App, and that this machine's clock is right.`;
        throw new GitHubRefusal('credentials', message);
      }
      const isSuspended = status === 403 && /suspended/i.test(String(error));
      if (repository && (status === 404 || status === 422 || isSuspended)) {
        const message = `The App is not installed on ${fullNameOf(repository)}, or is suspended there. Give it access in the App's settings on GitHub.`;
        throw new GitHubRefusal('not_found', message);
      }
      throw error;
    }
  }
}
