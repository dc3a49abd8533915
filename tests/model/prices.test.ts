import { expect, test } from 'vitest';
import { lookUpModel } from '../../src/model/prices.ts';

const LOCAL = 'http://127.0.0.1/v1/responses';
const tokens = (counts) => ({ inputTokens: 100_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0, ...counts });

test('the default model has a window and a price, with cheap cache reads and dearer writes', async () => {
  const { cost, contextWindow } = await lookUpModel('gpt-6.1-sol', LOCAL);
  const plain = cost(tokens());
  expect(contextWindow).toBeGreaterThan(200_000);
  expect(cost(tokens({ cachedTokens: 100_000 }))).toBeLessThanOrEqual(plain / 10);
  expect(cost(tokens({ cacheWriteTokens: 100_000 })) / plain).toBeCloseTo(1.25);
  expect(cost(tokens({ inputTokens: 1, cachedTokens: 500 }))).toBeGreaterThan(0);
});

test("a provider's own name for a model is priced only at that provider", async () => {
  expect((await lookUpModel('openai/gpt-5', 'https://openrouter.ai/api/v1')).cost(tokens())).toBeGreaterThan(0);
  expect((await lookUpModel('openai/gpt-5', LOCAL)).cost(tokens())).toBeNull();
});
