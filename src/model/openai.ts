// What the Responses and Chat Completions adapters share.
import { hash } from 'node:crypto';
import { OpenAI } from 'openai';
import { type Connection, type ModelRequest, NO_KEY, sdkOptions } from './adapter.ts';

const LONGEST_CACHE_KEY = 64;

export function openAiClient(connection: Connection): OpenAI {
  const { apiKey, identity } = connection;
  // Null keeps the SDK from reading the process's environment.
  const options = { ...sdkOptions(connection), adminAPIKey: null, organization: null, project: null };
  if (apiKey || identity?.vendor !== 'openai') return new OpenAI({ ...options, apiKey: apiKey ?? NO_KEY });
  const { identityProviderId, serviceAccountId, idToken } = identity;
  const provider = { tokenType: 'jwt', getToken: idToken } as const;
  return new OpenAI({ ...options, apiKey: null, workloadIdentity: { identityProviderId, serviceAccountId, provider } });
}

export function cacheKeyOf({ cacheKey, sends }: ModelRequest): string | undefined {
  if (!sends('cacheKey')) return undefined;
  return cacheKey.length > LONGEST_CACHE_KEY ? hash('sha256', cacheKey) : cacheKey;
}

/** Explicit cache breakpoints came with gpt-5.6. */
export const breakpointOf = ({ model, sends }: ModelRequest) =>
  /(^|\/)gpt-(5\.[6-9]|[6-9])/.test(model) && sends('breakpoint') ? ({ mode: 'explicit' } as const) : undefined;
