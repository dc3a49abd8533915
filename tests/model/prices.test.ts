import { expect, test } from 'vitest';
import { lookUpModel } from '../../src/model/prices.ts';
import { routeFor } from '../../src/model/route.ts';

const LOCAL = 'http://127.0.0.1/v1/responses';
const tokens = (counts) => ({ inputTokens: 100_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0, ...counts });

test.each(['sk-a', 'sk-ant-a'])(
  'the default model for %s has a window and a price, with cheap cache reads and dearer writes',
  async (apiKey) => {
    const { cost, contextWindow } = await lookUpModel(routeFor({ apiKey }).defaultModel, LOCAL);
    const plain = cost(tokens());
    expect(contextWindow).toBeGreaterThan(200_000);
    expect(cost(tokens({ cachedTokens: 100_000 }))).toBeLessThanOrEqual(plain / 10);
    expect(cost(tokens({ cacheWriteTokens: 100_000 })) / plain).toBeCloseTo(1.25);
    expect(cost(tokens({ inputTokens: 1, cachedTokens: 500 }))).toBeGreaterThan(0);
  },
);

test("a provider's own name for a model is priced only at that provider", async () => {
  expect((await lookUpModel('openai/gpt-5', 'https://openrouter.ai/api/v1')).cost(tokens())).toBeGreaterThan(0);
  expect((await lookUpModel('openai/gpt-5', LOCAL)).cost(tokens())).toBeNull();
});

test("Gemini's default model has a price at Google's address", async () => {
  const { defaultModel, baseUrl } = routeFor({ apiKey: 'AIza' });
  expect((await lookUpModel(defaultModel, baseUrl)).cost(tokens())).toBeGreaterThan(0);
});

test.each(['ours', 'gpt-5'])('a price that was set for %s comes first, and bills cache writes', async (model) => {
  const prices = { [model]: { input: 10, cachedInput: 1, output: 100, contextWindow: 9000 } };
  const { cost, contextWindow } = await lookUpModel(model, LOCAL, prices);
  expect(contextWindow).toBe(9000);
  expect(cost(tokens({ cachedTokens: 50_000, cacheWriteTokens: 40_000, outputTokens: 1000 }))).toBeCloseTo(
    0.1 + 0.05 + 0.5 + 0.1,
  );
});
