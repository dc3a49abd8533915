import { createProbot, type Probot, ProbotOctokit } from 'probot';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import type { AppConfig } from './config.ts';

const REQUEST_TIMEOUT_MS = 30_000;

/** Probot's throttle waits out a rate limit for ever, and spaces all writes, minted tokens too, a second apart. */
export const UnthrottledOctokit: typeof ProbotOctokit = ProbotOctokit.defaults({ throttle: { enabled: false } });

/** Options for one call made as the App. */
export const inTime = () => ({ request: { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) } });

export const statusOf = (error: unknown): number | undefined =>
  z.object({ status: z.int() }).safeParse(error).data?.status;

/** Probot verifies webhooks and signs in as the App. It is given no variable but the key, and logs nothing itself. */
export async function startProbot({ appId, key, webhookSecret, webhookPath, urls }: AppConfig): Promise<Probot> {
  try {
    const probot = createProbot({
      // Its error log would hold whole payloads, forged ones too.
      env: { ...key, LOG_LEVEL: 'silent' },
      overrides: { appId, secret: webhookSecret, webhookPath, baseUrl: urls.apiUrl, Octokit: UnthrottledOctokit },
    });
    await (await probot.auth()).auth({ type: 'app' });
    return probot;
  } catch (cause) {
    const source = 'PRIVATE_KEY' in key ? 'PRIVATE_KEY' : `PRIVATE_KEY_PATH (${key.PRIVATE_KEY_PATH})`;
    throw new UserError(
      `No private key could be read from ${source}. Give it the whole .pem file from "Private keys" in the App's settings on GitHub.`,
      { cause },
    );
  }
}
