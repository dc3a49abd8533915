import type { Limits } from './../contract/settings.js';
import { type Usage } from './../contract/usage.js';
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
export type SharedBudget = (run: {
    usdPerMonth: number | undefined;
    spentUsd: number;
    reserveUsd: number;
}, signal: AbortSignal) => Promise<string | undefined>;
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
export declare function createBudget(options: BudgetOptions): Budget;
