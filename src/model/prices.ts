import type { TokenCounts } from './reply.ts';

export interface ModelFacts {
  /** Dollars for one response, or null when the model's price is unknown. */
  cost(tokens: TokenCounts): number | null;
  contextWindow?: number;
}

/** Looks the model up in the data that ships with genai-prices: at the endpoint's provider if known, else by name. */
export async function lookUpModel(model: string, endpoint: string): Promise<ModelFacts> {
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const providerId = findProvider({ providerApiUrl: endpoint })?.id;
  const listing = (providerId && calcPrice({}, model, { providerId })) || calcPrice({}, model);
  if (!listing) return { cost: () => null };
  return {
    contextWindow: listing.model.context_window,
    cost({ inputTokens, cachedTokens, cacheWriteTokens, outputTokens }) {
      // Some servers count cached tokens apart from the input.
      const input_tokens = Math.max(inputTokens, cachedTokens + cacheWriteTokens);
      const cache = { cache_read_tokens: cachedTokens, cache_write_tokens: cacheWriteTokens };
      const usage = { input_tokens, ...cache, output_tokens: outputTokens };
      return calcPrice(usage, model, { providerId: listing.provider.id })?.total_price ?? null;
    },
  };
}
