import type { Config } from '../config.ts';
import { type Exchange, Problem } from '../http/route.ts';
import { bearerOf, isSameSecret, type RunTokens, unauthorized } from '../http/tokens.ts';

const WINDOW_MS = 60_000;

export const tooMany = (detail: string, retryInMs: number): Problem =>
  new Problem(429, detail, { headers: { 'retry-after': String(Math.ceil(retryInMs / 1000)) } });

/** Who may call, and how often. Each run's link has an allowance of its own, so none can use up the API token's. */
export class Authorizer {
  readonly #config: Config;
  readonly #runTokens: RunTokens;
  readonly #counts = new Map<string, number>();
  #windowEndsAt = 0;

  constructor(config: Config, runTokens: RunTokens) {
    this.#config = config;
    this.#runTokens = runTokens;
  }

  authorize({ request, params: { id } }: Exchange, { openToLinks = false }): void {
    const { apiToken } = this.#config;
    const token = bearerOf(request);
    const link = id === undefined ? 'invalid' : this.#runTokens.check(token, id);
    if (apiToken && isSameSecret(token, apiToken)) this.#count('api');
    else if (link === 'valid' && openToLinks) this.#count(`link ${id}`);
    else if (link === 'valid') throw new Problem(403, "A run's link can only read that run. Use the API token.");
    else if (link === 'expired') throw unauthorized('The link has expired. Use the API token.');
    else if (apiToken) throw unauthorized('Send PULLWRIGHT_API_TOKEN as "Authorization: Bearer TOKEN".');
    else throw unauthorized('The API is off. Start the server with PULLWRIGHT_API_TOKEN set.');
  }

  #count(caller: string): void {
    const { requestsPerMinute } = this.#config;
    const now = performance.now();
    if (now >= this.#windowEndsAt) {
      this.#counts.clear();
      this.#windowEndsAt = now + WINDOW_MS;
    }
    const count = (this.#counts.get(caller) ?? 0) + 1;
    this.#counts.set(caller, count);
    if (count > requestsPerMinute) {
      throw tooMany(`The limit is ${requestsPerMinute} requests a minute.`, this.#windowEndsAt - now);
    }
  }
}
