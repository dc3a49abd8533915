// `limits.usdPerMonth` where there is no server, and so no database: the status comments are the only record of spend.
import type { SharedBudget } from '../agent/budget.ts';
import { monthOf, startOfMonth } from '../contract/monthly-usage.ts';
import type { GitHub } from '../github/client.ts';
import { listOwnComments } from '../github/comments.ts';
import { type RunRecord, recordOf, usageOf } from '../tasks/thread/record.ts';

/** Four minutes, at the usual 15 seconds a poll. Other runs update their comments every two. */
const POLLS_BETWEEN_READS = 16;
/** For GitHub's clock, and for a comment that was written while the list was read. */
const OVERLAP_MS = 60_000;

export const monthlyLimitReached = (usdPerMonth: number): string =>
  `This repository has spent its $${usdPerMonth} for the month. Ask again on the 1st (UTC), or raise \`limits.usdPerMonth\`.`;

export function budgetFromComments(github: GitHub, runId: string, pollMs: number): SharedBudget {
  const records = new Map<number, RunRecord | undefined>();
  let readAt: number | undefined;

  async function readChanges(): Promise<void> {
    const startedAt = Date.now();
    const since = readAt === undefined ? startOfMonth() : new Date(readAt - OVERLAP_MS).toISOString();
    for (const comment of await listOwnComments(github, since)) records.set(comment.id, recordOf(comment));
    readAt = startedAt;
  }

  return async ({ usdPerMonth, spentUsd }) => {
    if (usdPerMonth === undefined) return undefined;
    // Without a first reading nothing is known, so that failure ends the run. After it, the last reading stands in.
    if (readAt === undefined) await readChanges();
    else if (Date.now() - readAt > POLLS_BETWEEN_READS * pollMs) await readChanges().catch(() => {});
    const others = [...records.values()]
      .flatMap((record) => (record ? usageOf(record.runId === runId ? { ...record, costUsd: 0 } : record) : []))
      .filter(({ month }) => month === monthOf(Date.now()))
      .reduce((sum, { costUsd }) => sum + costUsd, 0);
    return others + spentUsd >= usdPerMonth ? monthlyLimitReached(usdPerMonth) : undefined;
  };
}
