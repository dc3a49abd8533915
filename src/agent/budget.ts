import type { Limits } from '../contract/settings.ts';
import { addUsage, NO_USAGE, type Usage } from '../contract/usage.ts';

export interface LimitReached {
  kind: 'limit';
  which: 'usd' | 'tokens' | 'turns' | 'minutes';
  /** A sentence for people that names the setting. */
  message: string;
}

/**
 * Limits that this run shares with others. Gives the reason when one is reached. Otherwise it sets `reserveUsd` aside
 * for the next model call where it can, and may first wait for the calls of other runs.
 */
export type SharedBudget = (
  run: { usdPerMonth: number | undefined; spentUsd: number; reserveUsd: number },
  signal: AbortSignal,
) => Promise<string | undefined>;

export interface BudgetOptions {
  limits: Limits;
  /** What this run used before a restart. */
  spent?: Usage;
  /** What the thread's other runs cost. */
  threadSpentUsd?: number;
  /** The reason, once a budget beyond the run's own is spent. */
  outOfFunds?(): string | undefined;
  sharedBudget?: SharedBudget;
  /** When the run's clock started, in milliseconds since the epoch. */
  startedAt?: number;
}

/** The limits of one run, which all its conversations share. */
export interface Budget {
  readonly limits: Limits;
  readonly total: Usage;
  /** Aborts when the time is up. */
  readonly deadline: AbortSignal;
  record(usage: Usage): void;
  /** Awaited before each model call, so that `reached` knows of the limits that runs share. */
  reserve(signal: AbortSignal): Promise<void>;
  /** The limit that forbids another model call, if any does. */
  reached(): LimitReached | undefined;
}

const limit = (which: LimitReached['which'], amount: string, setting: keyof Limits): LimitReached => ({
  kind: 'limit',
  which,
  message: `The run stopped at its limit of ${amount}. Raise \`limits.${setting}\` to allow more.`,
});

export function createBudget(options: BudgetOptions): Budget {
  const { limits, spent = NO_USAGE, threadSpentUsd = 0, startedAt = Date.now() } = options;
  const endsAt = startedAt + limits.minutes * 60_000;
  const deadline = AbortSignal.timeout(Math.max(0, Math.ceil(endsAt - Date.now())));
  let total = spent;
  // One response without a price makes the total unknown, but what is known to be spent still counts.
  let knownUsd = spent.costUsd ?? 0;
  let sharedRefusal: string | undefined;

  return {
    limits,
    deadline,
    get total() {
      return total;
    },
    record(usage) {
      total = addUsage(total, usage);
      knownUsd += usage.costUsd ?? 0;
    },
    async reserve(signal) {
      // A call's cost is known only afterwards, and all that the run may still spend is the one bound on it.
      const run = { usdPerMonth: limits.usdPerMonth, spentUsd: knownUsd, reserveUsd: limits.usd - knownUsd };
      if (!this.reached()) sharedRefusal = await options.sharedBudget?.(run, signal);
    },
    reached() {
      if (deadline.aborted || Date.now() >= endsAt) return limit('minutes', `${limits.minutes} minutes`, 'minutes');
      const message = sharedRefusal ?? options.outOfFunds?.();
      if (message) return { kind: 'limit', which: 'usd', message };
      if (knownUsd >= limits.usd) return limit('usd', `$${limits.usd}`, 'usd');
      if (threadSpentUsd + knownUsd >= limits.usdPerThread) {
        return limit('usd', `$${limits.usdPerThread} for the whole thread`, 'usdPerThread');
      }
      if (total.costUsd === null && total.inputTokens + total.outputTokens >= limits.tokens) {
        return limit('tokens', `${limits.tokens} tokens`, 'tokens');
      }
      const calls = `${limits.turns} model ${limits.turns === 1 ? 'call' : 'calls'}`;
      return total.turns >= limits.turns ? limit('turns', calls, 'turns') : undefined;
    },
  };
}
