import { expect, test } from 'vitest';
import { redact } from '../../src/github/text/redact.ts';
import { knownSecrets } from '../../src/runs/known-secrets.ts';

const masked = (text, host) => redact(text, knownSecrets({ model: {}, ...host }));
const file = (text) => ({ registryCredentials: { files: { config: text } } });

test.each([
  ["the model's key", { model: { apiKey: 'swordfish' } }],
  ["an operator's secret", { secrets: ['swordfish'] }],
  ['a variable', { registryCredentials: { env: { NEXUS_PASSWORD: 'swordfish' } } }],
  ['an address', { registryCredentials: { env: { PIP_INDEX_URL: 'https://me:sword%66ish@pypi.example/simple' } } }],
  ['netrc', file('machine pypi.example login me password swordfish')],
  ["Maven's settings", file('<server><username>me</username><password>swordfish</password></server>')],
  ['TOML', file('[registries.ours]\r\ntoken = "Bearer swordfish"\r\n')],
  ["npm's _auth", file(`//npm.example/:_auth=${btoa('me:swordfish')}`)],
  ["npm's _password", file(`//npm.example/:_password="${btoa('swordfish')}"`)],
])('a plain word is masked when it is %s', (_, host) => {
  expect(masked('It printed swordfish.', host)).toBe('It printed [redacted].');
});

test('users, options, comments and the placeholder key of a local model are no secrets', () => {
  const text = 'ollama is true for deploy';
  const registryCredentials = {
    env: { NEXUS_USER: 'deploy' },
    files: { '.npmrc': '# The token for CI\nalways-auth=true' },
  };
  expect(masked(text, { model: { apiKey: 'ollama' }, secrets: ['ollama'], registryCredentials })).toBe(text);
});

test("a private module's path is no secret, and a token in a user's place is one", () => {
  const env = { GOPRIVATE: 'github.com/acme', NEXUS_USER: 'ci-bot', GOPROXY: 'https://swordfishtoken@go.example' };
  const text = 'ci-bot opened https://github.com/acme/widgets/pull/2 with';
  expect(masked(`${text} swordfishtoken`, { registryCredentials: { env } })).toBe(`${text} [redacted]`);
});
