import { getIDToken } from '@actions/core';
import { UserError } from '../contract/errors.ts';
import type { Environment } from '../contract/machine.ts';
import { type ModelAccess, modelAccessFrom, type WorkloadIdentity, withBaseUrl } from '../contract/model-access.ts';
import type { Inputs } from './inputs.ts';

const AUDIENCES = { openai: 'https://api.openai.com/v1', anthropic: 'https://api.anthropic.com' };

function identityOf(inputs: Inputs, env: Environment): WorkloadIdentity | undefined {
  const {
    'openai-identity-provider-id': identityProviderId,
    'anthropic-federation-rule-id': federationRuleId,
    'anthropic-workspace-id': workspaceId,
    'service-account-id': serviceAccountId,
  } = inputs;
  if (identityProviderId && federationRuleId) {
    throw new UserError(
      'The inputs "openai-identity-provider-id" and "anthropic-federation-rule-id" exclude each other.',
    );
  }
  // GitHub gives a fork's workflow no token, as it gives it no secrets.
  if (!env.ACTIONS_ID_TOKEN_REQUEST_URL) return undefined;
  const required = (name: 'service-account-id' | 'anthropic-organization-id') => {
    if (!inputs[name]) throw new UserError(`Access without a key also needs the input "${name}".`);
    return inputs[name];
  };
  const idToken = () => getIDToken(inputs['oidc-audience'] ?? AUDIENCES[federationRuleId ? 'anthropic' : 'openai']);
  if (identityProviderId) {
    return { vendor: 'openai', identityProviderId, serviceAccountId: required('service-account-id'), idToken };
  }
  if (!federationRuleId) return undefined;
  const organizationId = required('anthropic-organization-id');
  return { vendor: 'anthropic', federationRuleId, organizationId, workspaceId, serviceAccountId, idToken };
}

/** Keys come only from inputs, so that one which the job holds for its own tests is never spent. */
export function modelOf(inputs: Inputs, env: Environment): ModelAccess & { keySource: string } {
  const identity = identityOf(inputs, env);
  const fromEnvironment = modelAccessFrom(env);
  const { 'api-key': anyKey, 'base-url': baseUrl } = inputs;
  const anthropic = {
    apiKey: inputs['anthropic-api-key'],
    baseUrl: fromEnvironment.anthropic?.baseUrl,
    identity: identity?.vendor === 'anthropic' ? identity : undefined,
  };
  const access = {
    apiKey: anyKey ?? inputs['openai-api-key'],
    identity: identity?.vendor === 'openai' ? identity : undefined,
    // A gateway's one key serves Claude too, which is best spoken to in Messages.
    anthropic: anyKey && baseUrl ? { apiKey: anyKey, baseUrl } : anthropic,
    api: inputs['model-api'] ?? fromEnvironment.api,
  };
  const keySource =
    inputs['openai-identity-provider-id'] || inputs['anthropic-federation-rule-id']
      ? "For access without one, add `id-token: write` under the job's `permissions`."
      : 'Add the secret OPENAI_API_KEY or ANTHROPIC_API_KEY under Settings → Secrets and variables → Actions, and pass it as the input "openai-api-key" or "anthropic-api-key". Any other key goes in "api-key".';
  return { ...(anyKey ? { ...access, baseUrl } : withBaseUrl(access, baseUrl)), keySource };
}
