import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig, variablesSchema } from '../../src/server/config.ts';
import { RunTokens } from '../../src/server/http/tokens.ts';
import { createLog } from '../../src/server/log.ts';
import { METRICS } from '../../src/server/metrics.ts';
import { operatorHost } from '../../src/server/worker/run-attempt.ts';
import { PROJECT_ROOT } from '../support/dist.ts';

test('variables are read as people write them, and every wrong one is named', () => {
  const env = { PORT: '', PULLWRIGHT_MODELS: ' a, b\r\n', PULLWRIGHT_ALLOW_FULL_ACCESS: 'Yes' };
  expect(readConfig({ ...env, PULLWRIGHT_WORKDIR_ROOTS: '/a b:/c, /d' }, '/state')).toMatchObject({
    port: undefined,
    dataDir: '/state/server',
    workdirRoots: ['/a b', '/c', '/d'],
    policy: { models: ['a', 'b'], allowFullAccess: true },
  });
  const prices = { ours: { input: 1, cachedInput: 0.1, output: 2 } };
  expect(readConfig({ PULLWRIGHT_PRICES: JSON.stringify(prices) }, '/state').policy.prices).toMatchObject(prices);
  const registry = { PULLWRIGHT_REGISTRY_ENV: 'NPM_TOKEN=secret', PULLWRIGHT_REGISTRY_FILES: '.npmrc: text' };
  const host = operatorHost({ config: readConfig(registry, '/state'), folder: { hiddenPaths: [] } });
  expect(host.registryCredentials).toEqual({ env: { NPM_TOKEN: 'secret' }, files: { '.npmrc': 'text' } });
  const wrong = { PULLWRIGHT_CONCURRENCY: 'many', PULLWRIGHT_WORKDIR_ROOTS: 'projects' };
  expect(() => readConfig(wrong, '/state')).toThrow(/ROOTS: must list absolute.*\n.*CONCURRENCY: must be a number/);
});

test('the manual lists every variable and metric', () => {
  const manual = readFileSync(join(PROJECT_ROOT, 'docs/self-hosting.md'), 'utf8');
  const names = [...Object.keys(variablesSchema.shape), ...Object.keys(METRICS)];
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('no secret reaches the log, in any field or error', () => {
  const env = {
    PULLWRIGHT_API_TOKEN: 'token"with\\quotes',
    DATABASE_URL: 'postgres://user:database-password@db/name',
    PULLWRIGHT_REGISTRY_ENV: 'NPM_TOKEN=registry-secret',
    PULLWRIGHT_REGISTRY_FILES: '.netrc: password filesecret',
    OPENAI_API_KEY: 'placeholder',
  };
  const lines = [];
  const log = createLog(readConfig(env, '/state'), (line) => lines.push(line));
  const err = Object.assign(new Error('refused database-password'), { request: { authorization: 'unknown-token' } });
  log
    .child({ deep: [{ value: 'registry-secret filesecret' }], host: 'placeholder' })
    .error({ err }, `got ${env.PULLWRIGHT_API_TOKEN}`);
  expect(JSON.parse(lines[0])).toMatchObject({
    level: 'error',
    host: 'placeholder',
    msg: 'got [redacted]',
    err: { message: 'refused [redacted]' },
  });
  expect(lines[0]).not.toMatch(/quotes|database-password|registry-secret|filesecret|unknown-token/);
});

test("a run's token opens that run alone, until it expires", () => {
  const tokens = new RunTokens('key', 60_000);
  const token = tokens.issue('one');
  const extended = token.replace(/\.\d+\./, '.9999999999.');
  expect([tokens.check(token, 'one'), tokens.check(token, 'two'), tokens.check(extended, 'one')]).toEqual([
    'valid',
    'invalid',
    'invalid',
  ]);
  expect(tokens.check(new RunTokens('key', -2000).issue('one'), 'one')).toBe('expired');
  expect(tokens.check(new RunTokens('other', 60_000).issue('one'), 'one')).toBe('invalid');
});
