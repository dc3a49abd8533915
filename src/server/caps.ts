// The limits in dollars that runs share: the whole server's for a day, and an owner's and a repository's for a month.
import { startOfMonth } from '../contract/monthly-usage.ts';
import type { RunRequest } from '../contract/request.ts';
import { monthlyLimitReached } from '../runs/monthly-limit.ts';
import { groupOf } from '../store/runs.ts';
import { type Cap, DAY_MS, dayOf } from '../store/spend.ts';
import type { Config } from './config.ts';

export interface ExplainedCap extends Cap {
  /** What a person is told once it is reached. */
  refusal: string;
  renewsAt: number;
}

/** `usdPerMonth` is the repository's own setting, where that is known yet. */
export function capsOn(origin: RunRequest['origin'], config: Config, usdPerMonth = Infinity): ExplainedCap[] {
  const caps: ExplainedCap[] = [];
  const month = { since: dayOf(startOfMonth()), renewsAt: Date.parse(startOfMonth(1)) };
  if (config.usdPerDay !== undefined) {
    const [usd, today] = [config.usdPerDay, dayOf(Date.now())];
    const refusal = `The server has spent its $${usd} for today. Ask again after midnight UTC, or raise PULLWRIGHT_USD_PER_DAY.`;
    caps.push({ usd, since: today, renewsAt: Date.parse(today) + DAY_MS, refusal });
  }
  const owner = origin.kind === 'github' ? origin.repository.owner.toLowerCase() : undefined;
  const ownerUsd = owner && (config.usdPerOwnerMonth.get(owner) ?? config.usdPerOwnerMonth.get('*'));
  if (ownerUsd) {
    const refusal = `The repositories of ${owner} have spent their $${ownerUsd} for the month. Ask again on the 1st (UTC), or have the server's operator raise PULLWRIGHT_USD_PER_OWNER_MONTH.`;
    caps.push({ ...month, usd: ownerUsd, owner, refusal });
  }
  const [group, ceiling] = [groupOf({ origin }), config.policy.limits?.usdPerMonth];
  if (ceiling !== undefined && ceiling <= usdPerMonth) {
    const refusal = `This repository has spent its $${ceiling} for the month. Ask again on the 1st (UTC), or have the server's operator raise PULLWRIGHT_USD_PER_MONTH.`;
    caps.push({ ...month, usd: ceiling, group, refusal });
  } else if (Number.isFinite(usdPerMonth)) {
    caps.push({ ...month, usd: usdPerMonth, group, refusal: monthlyLimitReached(usdPerMonth) });
  }
  return caps;
}
