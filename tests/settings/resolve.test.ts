import { expect, test } from 'vitest';
import { OWN_MACHINE } from '../../src/contract/policy.ts';
import { settingsSchema } from '../../src/contract/settings.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';

const operator = {
  models: ['small', 'large'],
  limits: { usd: 2, turns: 50 },
  sandboxMode: 'allow-list',
  allowFullAccess: false,
  privateHosts: [],
};
const resolve = (repository, overrides = {}, policy = operator) =>
  resolveSettings(settingsSchema.parse(repository), overrides, policy);

test("a repository can tighten the operator's limits and cannot loosen them", () => {
  expect(resolve({ limits: { usd: 9, turns: 7 }, sandboxMode: 'public' })).toMatchObject({
    limits: { usd: 2, turns: 7 },
    sandboxMode: 'allow-list',
  });
  expect(resolve({ sandboxMode: 'offline' }).sandboxMode).toBe('offline');
});

test("the operator's first model stands in for the default, and others are refused", () => {
  expect(resolve({}).model).toBe('small');
  expect(resolve({ model: 'large' }).model).toBe('large');
  expect(() => resolve({ model: 'huge' })).toThrow('Choose one of: small, large');
});

test.each([{ permissionMode: 'full-access' }, { sandboxMode: 'public' }, { model: 'huge' }])(
  'a request for %j is refused on a server and granted on your own machine',
  (overrides) => {
    expect(() => resolve({}, overrides)).toThrow('operator');
    expect(() => resolve({}, overrides, OWN_MACHINE)).not.toThrow();
  },
);

test("a request narrows the repository's tools and adds none", () => {
  expect(resolve({ allowedTools: ['files', 'git'] }, { allowedTools: ['git', 'shell'] }).allowedTools).toEqual(['git']);
});

test("the model is the caller's, else the task's, else the repository's, else the key's", () => {
  const modelFor = (repository, overrides) =>
    resolveSettings(settingsSchema.parse(repository), overrides, OWN_MACHINE, {
      task: 'review',
      access: { anthropic: { apiKey: 'a' } },
    }).model;
  expect(modelFor({ models: { review: 'task' } }, { model: 'asked' })).toBe('asked');
  expect(modelFor({ model: 'all', models: { review: 'task' } }, {})).toBe('task');
  expect(modelFor({ model: 'all', models: { fix: 'task' } }, {})).toBe('all');
  expect(modelFor({}, {})).toMatch(/^claude-/);
  const unlisted = settingsSchema.parse({ models: { review: 'huge' } });
  expect(() => resolveSettings(unlisted, {}, operator, { task: 'review' })).toThrow('not allowed by the operator');
});

test("a repository's prices count only on its owner's machine", () => {
  const [free, paid] = [0, 1].map((price) => ({ small: { input: price, output: price } }));
  expect(resolve({ prices: free }).prices).toEqual({});
  expect(resolve({ prices: free }, {}, { ...operator, prices: paid }).prices).toEqual(paid);
  expect(resolve({ prices: free }, {}, OWN_MACHINE).prices).toEqual(free);
});

test('whoever takes the shell away takes the tool servers too', () => {
  const mcp = { docs: { command: 'docs-server', tools: ['search'] } };
  expect(resolve({ mcp }).mcp).toEqual(mcp);
  expect(resolve({ mcp, allowedTools: ['files'] }).mcp).toEqual({});
  expect(resolve({ mcp }, { allowedTools: ['files'] }).mcp).toEqual({});
});
