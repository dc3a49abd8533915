import { expect, test } from 'vitest';
import { createBudget } from '../../src/agent/budget.ts';
import { limitsSchema } from '../../src/contract/settings.ts';
import { NO_USAGE } from '../../src/contract/usage.ts';

const limits = limitsSchema.parse({});
const costing = (costUsd, more) => ({ ...NO_USAGE, costUsd, ...more });

test.each([
  [{ spent: costing(5) }, 'usd'],
  [{ spent: costing(1), threadSpentUsd: 19 }, 'usdPerThread'],
  [{ spent: costing(null, { inputTokens: 5e6 }) }, 'tokens'],
  [{ startedAt: 0 }, 'minutes'],
])('%j has reached %s', (options, setting) => {
  expect(createBudget({ limits, ...options }).reached()?.message).toContain(`\`limits.${setting}\``);
});

test('tokens do not bound a model whose price is known', () => {
  expect(createBudget({ limits, spent: costing(4.99, { inputTokens: 9e6 }) }).reached()).toBeUndefined();
});

test('one response without a price does not lift the limit in dollars', () => {
  const budget = createBudget({ limits });
  for (const cost of [3, null, 3]) budget.record(costing(cost));
  expect(budget.reached()?.which).toBe('usd');
});
