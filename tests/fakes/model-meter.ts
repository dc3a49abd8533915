// The fake model's own arithmetic: four characters a token, and a prompt cache.
import { hash } from 'node:crypto';

const SMALLEST_CACHED_PREFIX = 1024;
const DATA_URL = /"data:image\/[^"]*"/g;

const tokensOf = (json) => Math.ceil(json.replace(DATA_URL, 'x'.repeat(4000)).length / 4);

export function createMeter() {
  const cachedPrefixes = new Set();

  function measure({ model, prompt_cache_key, reasoning, instructions, tools, input }) {
    let digest = JSON.stringify([model, prompt_cache_key, reasoning]);
    let tokens = 0;
    let shared = 0;
    const prefixes = [[instructions, tools], ...[input].flat()].map((part) => {
      const json = JSON.stringify(part ?? null);
      digest = hash('sha1', digest + json);
      tokens += tokensOf(json);
      if (cachedPrefixes.has(digest)) shared = tokens;
      return digest;
    });

    /** Caches the request, and gives the usage of answering it with `output`. */
    function bill(output, caches = true) {
      for (const prefix of caches ? prefixes : []) cachedPrefixes.add(prefix);
      const read = caches && shared >= SMALLEST_CACHED_PREFIX ? shared : 0;
      const written = caches && tokens >= SMALLEST_CACHED_PREFIX ? tokens - read : 0;
      const outputTokens = tokensOf(JSON.stringify(output));
      return {
        input_tokens: tokens,
        input_tokens_details: { cached_tokens: read, cache_write_tokens: written },
        output_tokens: outputTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: tokens + outputTokens,
      };
    }
    return { tokens, bill };
  }
  return { measure };
}
