import { UserError } from './errors.ts';
import type { Environment } from './machine.ts';
import { type ModelApi, modelApiSchema } from './settings.ts';

/** Trades a workflow's OIDC token for access, so that no key is stored. */
export type WorkloadIdentity = { serviceAccountId?: string; idToken(): Promise<string> } & (
  | { vendor: 'openai'; identityProviderId: string; serviceAccountId: string }
  | { vendor: 'anthropic'; federationRuleId: string; organizationId: string; workspaceId?: string }
);

export interface ModelEndpoint {
  apiKey?: string;
  /** The vendor's own, when absent. */
  baseUrl?: string;
  /** Used where there is no key. */
  identity?: WorkloadIdentity;
}

/** Where models are served: by OpenAI or any other server, and by Anthropic or a gateway to it. */
export interface ModelAccess extends ModelEndpoint {
  anthropic?: ModelEndpoint;
  /** Overrides the `modelApi` setting. */
  api?: ModelApi;
}

export const hasCredential = (endpoint?: ModelEndpoint): boolean => Boolean(endpoint?.apiKey || endpoint?.identity);

export const hasModelKey = (access: ModelAccess): boolean => [access, access.anthropic].some(hasCredential);

/** The entry point's choice of API comes before the repository's. */
export const withApi = (access: ModelAccess, setting?: ModelApi): ModelAccess => ({
  ...access,
  api: access.api ?? setting,
});

/** An address that a person gave without saying whose it is. It goes with the key that will be used. */
export function withBaseUrl(access: ModelAccess, baseUrl: string | undefined): ModelAccess {
  if (!baseUrl) return access;
  const isAnthropics = hasCredential(access.anthropic) && (access.api === 'messages' || !hasCredential(access));
  return isAnthropics ? { ...access, anthropic: { ...access.anthropic, baseUrl } } : { ...access, baseUrl };
}

export function modelAccessFrom(env: Environment): ModelAccess {
  const read = (name: string) => env[name]?.trim() || undefined;
  const api = modelApiSchema.optional().safeParse(read('PULLWRIGHT_MODEL_API')?.toLowerCase());
  if (!api.success) throw new UserError(`PULLWRIGHT_MODEL_API must be one of ${modelApiSchema.options.join(', ')}.`);
  return {
    apiKey: read('OPENAI_API_KEY'),
    baseUrl: read('OPENAI_BASE_URL'),
    anthropic: { apiKey: read('ANTHROPIC_API_KEY'), baseUrl: read('ANTHROPIC_BASE_URL') },
    api: api.data,
  };
}
