import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Problem } from './route.ts';

const digest = (text: string) => createHash('sha256').update(text).digest();

export const isSameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(digest(given), digest(expected));

export const bearerOf = ({ headers }: IncomingMessage): string =>
  /^bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';

export const unauthorized = (detail: string): Problem =>
  new Problem(401, detail, { headers: { 'www-authenticate': 'Bearer' } });

/** Tokens that read one run until they expire. Nothing is stored for them, and any process can check one. */
export class RunTokens {
  readonly #key: string;
  readonly #lifetimeMs: number;

  constructor(key: string, lifetimeMs: number) {
    this.#key = key;
    this.#lifetimeMs = lifetimeMs;
  }

  issue(runId: string): string {
    return this.#sign(runId, Math.ceil((Date.now() + this.#lifetimeMs) / 1000));
  }

  check(token: string, runId: string): 'valid' | 'expired' | 'invalid' {
    const expiresAt = Number(token.split('.')[1]);
    if (!isSameSecret(token, this.#sign(runId, expiresAt))) return 'invalid';
    return expiresAt * 1000 > Date.now() ? 'valid' : 'expired';
  }

  #sign(runId: string, expiresAt: number): string {
    const signature = createHmac('sha256', this.#key).update(`${expiresAt} ${runId}`).digest('base64url');
    return `run1.${expiresAt}.${signature}`;
  }
}
