import type { Price, Prices } from '../contract/settings.ts';
import type { TokenCounts } from './adapter.ts';

/** What OpenAI and Anthropic both charge for a cache write, as a multiple of plain input. */
const CACHE_WRITE_FACTOR = 1.25;

export interface ModelFacts {
  /** Dollars for one response, or null when the model's price is unknown. */
  cost(tokens: TokenCounts): number | null;
  contextWindow?: number;
}

function costAt(price: Price, { inputTokens, cachedTokens, cacheWriteTokens, outputTokens }: TokenCounts): number {
  const { input, cachedInput = input, cacheWrite = input * CACHE_WRITE_FACTOR, output } = price;
  const plainTokens = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens);
  return (
    (plainTokens * input + cachedTokens * cachedInput + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6
  );
}

/**
 * A price that was set comes first. Otherwise the model is looked up in the data that ships with genai-prices: at the
 * endpoint's provider if that is known, or else by name.
 */
export async function lookUpModel(model: string, endpoint: string, prices: Prices = {}): Promise<ModelFacts> {
  const [, price] = Object.entries(prices).find(([name]) => name.toLowerCase() === model.toLowerCase()) ?? [];
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const providerId = findProvider({ providerApiUrl: endpoint })?.id;
  const listing = (providerId && calcPrice({}, model, { providerId })) || calcPrice({}, model);
  const contextWindow = price?.contextWindow ?? listing?.model.context_window;
  if (price) return { contextWindow, cost: (tokens) => costAt(price, tokens) };
  if (!listing) return { cost: () => null };
  return {
    contextWindow,
    cost({ inputTokens, cachedTokens, cacheWriteTokens, outputTokens }) {
      // Some servers count cached tokens apart from the input.
      const input_tokens = Math.max(inputTokens, cachedTokens + cacheWriteTokens);
      const cache = { cache_read_tokens: cachedTokens, cache_write_tokens: cacheWriteTokens };
      const usage = { input_tokens, ...cache, output_tokens: outputTokens };
      return calcPrice(usage, model, { providerId: listing.provider.id })?.total_price ?? null;
    },
  };
}
