import type { Usage } from '../../contract/usage.ts';

export function describeDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function describeCost(usd: number | null): string {
  if (usd === null) return 'price unknown';
  return usd < 0.005 ? 'under $0.01' : `$${usd.toFixed(2)}`;
}

/** Time, tokens, cache share and cost on one line. */
export function describeSpend(usage: Usage, durationMs: number): string {
  if (usage.turns === 0) return `${describeDuration(durationMs)} · no model call`;
  const cached = Math.round((100 * usage.cachedTokens) / Math.max(1, usage.inputTokens));
  return [
    describeDuration(durationMs),
    usage.turns === 1 ? '1 turn' : `${usage.turns} turns`,
    `${(usage.inputTokens + usage.outputTokens).toLocaleString('en-US')} tokens`,
    `${cached}% of input cached`,
    describeCost(usage.costUsd),
  ].join(' · ');
}
