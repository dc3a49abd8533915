import { expect, test } from 'vitest';
import { modelOf } from '../../src/action/model.ts';
import { hasModelKey, modelAccessFrom } from '../../src/contract/model-access.ts';
import { connect } from '../../src/model/responses.ts';
import { addressOf, routeFor } from '../../src/model/route.ts';

const GATEWAY = 'https://gateway.example/v1';
const [OPENAI, ANTHROPIC] = [{ 'openai-api-key': 'o' }, { 'anthropic-api-key': 'a' }];
const at = { 'base-url': GATEWAY };

test.each([
  [OPENAI, undefined, 'o https://api.openai.com/v1/responses'],
  [ANTHROPIC, undefined, 'a https://api.anthropic.com/v1/messages'],
  [{ 'api-key': 'sk-ant-1' }, undefined, 'sk-ant-1 https://api.anthropic.com/v1/messages'],
  [{ 'openai-api-key': 'sk-ant-1' }, undefined, 'sk-ant-1 https://api.anthropic.com/v1/messages'],
  [{ 'api-key': 'AIza1' }, undefined, 'AIza1 https://generativelanguage.googleapis.com/v1beta/openai/chat/completions'],
  [{ ...OPENAI, ...ANTHROPIC }, undefined, 'o https://api.openai.com/v1/responses'],
  [{ ...OPENAI, ...ANTHROPIC }, 'claude-opus-5', 'a https://api.anthropic.com/v1/messages'],
  [ANTHROPIC, 'gpt-5', 'undefined https://api.openai.com/v1/responses'],
  [OPENAI, 'claude-opus-5', 'undefined https://api.anthropic.com/v1/messages'],
  [{ ...ANTHROPIC, ...at }, undefined, `a ${GATEWAY}/messages`],
  [{ ...OPENAI, ...at }, 'claude-opus-5', `o ${GATEWAY}/responses`],
  [{ ...OPENAI, ...ANTHROPIC, ...at }, 'claude-opus-5', `o ${GATEWAY}/responses`],
  [{ ...OPENAI, ...at, 'model-api': 'messages' }, undefined, `o ${GATEWAY}/messages`],
  [{ 'api-key': 'k', ...at }, 'claude-opus-5', `k ${GATEWAY}/messages`],
  [{ 'api-key': 'k', ...at }, 'qwen', `k ${GATEWAY}/responses`],
  [{ 'api-key': 'k', ...at, 'model-api': 'chat' }, 'claude-opus-5', `k ${GATEWAY}/chat/completions`],
  [{ 'api-key': 'k', 'base-url': `${GATEWAY}/chat/completions/` }, 'qwen', `k ${GATEWAY}/chat/completions`],
  ...[
    [
      'https://acme.openai.azure.com/openai/v1/',
      undefined,
      'deployed',
      'https://acme.openai.azure.com/openai/v1/responses',
    ],
    [
      'https://openrouter.ai/api/v1',
      'chat',
      'anthropic/claude-opus-5',
      'https://openrouter.ai/api/v1/chat/completions',
    ],
    ['http://localhost:11434/v1', 'chat', 'qwen3', 'http://localhost:11434/v1/chat/completions'],
    ['http://localhost:4000', undefined, 'claude-on-bedrock', 'http://localhost:4000/v1/messages'],
  ].map(([url, api, model, shown]) => [{ 'api-key': 'k', 'base-url': url, 'model-api': api }, model, `k ${shown}`]),
])('the inputs %j and the model %s lead to %s', (inputs, model, expected) => {
  const access = modelOf(inputs, {});
  const route = routeFor(access, model ?? routeFor(access).defaultModel);
  expect(`${route.apiKey} ${addressOf(route).shown}`).toBe(expected);
});

test('a job that may not ask for an OIDC token has no access, and is told what to add', () => {
  const access = modelOf({ 'anthropic-federation-rule-id': 'rule' }, {});
  expect([hasModelKey(access), access.keySource]).toEqual([false, expect.stringContaining('id-token: write')]);
});

test("OpenAI's SDK trades the workflow's token for access", async () => {
  const seen = [];
  // The SDK has the address of the exchange built in, so this stands in for the whole network.
  const fetch = async (url, { headers, body }) => {
    seen.push({ url: String(url), bearer: new Headers(headers).get('authorization'), body });
    if (seen.length === 1) return Response.json({ access_token: 'traded', expires_in: 3600 });
    return new Response('data: {"type":"response.completed","response":{}}\n\n');
  };
  const identity = { vendor: 'openai', identityProviderId: 'idp', serviceAccountId: 'sa', idToken: async () => 'jwt' };
  await connect({ baseURL: GATEWAY, query: {}, identity, fetch }).send({ stream: true }, new AbortController().signal);
  expect(JSON.parse(seen[0].body)).toMatchObject({ subject_token: 'jwt', identity_provider_id: 'idp' });
  expect(seen[1]).toMatchObject({ url: `${GATEWAY}/responses`, bearer: 'Bearer traded' });
});

test('ANTHROPIC_BASE_URL gets the Anthropic key, and no other', () => {
  const access = modelAccessFrom({ OPENAI_API_KEY: 'o', ANTHROPIC_API_KEY: 'a', ANTHROPIC_BASE_URL: GATEWAY });
  expect(routeFor(access, 'claude-opus-5')).toMatchObject({ api: 'messages', apiKey: 'a', baseUrl: GATEWAY });
  expect(routeFor(access, 'gpt-5').baseUrl).not.toBe(GATEWAY);
});
