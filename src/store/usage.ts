// What the spend bought. Like the spend, it is kept apart from the runs, so that it outlives them.
import { sql } from 'kysely';
import type { MonthlyUsage } from '../contract/api.ts';
import { startOfMonth, sumUsage } from '../contract/monthly-usage.ts';
import type { RunRequest } from '../contract/request.ts';
import type { Database, Tables } from './tables.ts';
import type { RunState } from './types.ts';

export type PullState = Tables['pulls']['state'];

/** Safe to repeat. A run that never called the model bought nothing, and is left out. */
export async function recordOutcome(db: Database, run: RunState, { origin }: RunRequest, at: string): Promise<void> {
  const { id: run_id, group: group_name, usage, result } = run;
  if (!result || usage.turns === 0) return;
  await db
    .insertInto('outcomes')
    .values({ run_id, group_name, finished_at: at, verdict: result.verdict ?? null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const number = result.pullRequest?.number;
  // A run that pushes to the pull request that it was asked on names that one too.
  if (number === undefined || origin.kind !== 'github') return;
  if (origin.subject.kind === 'pull' && origin.subject.number === number) return;
  await db
    .insertInto('pulls')
    .values({ group_name, number, state: 'open', opened_at: at, checked_at: at })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export class UsageLog {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** This month counts as the first. */
  async ofLast(months: number): Promise<MonthlyUsage[]> {
    const since = startOfMonth(1 - months).slice(0, 10);
    const key = (time: string) =>
      [sql<string>`substr(${sql.ref(time)}, 1, 7)`.as('month'), 'group_name as repository'] as const;
    const count = (column: string, value: string) => sql<number>`count(*) filter (where ${sql.ref(column)} = ${value})`;
    const [all, byKey] = [sql<number>`count(*)`, sql`1, 2`];
    const spend = this.#db
      .selectFrom('spend')
      .select([...key('day'), sql<number>`sum(cost_usd)`.as('costUsd')])
      .where('day', '>=', since);
    const outcomes = this.#db
      .selectFrom('outcomes')
      .select([...key('finished_at'), all.as('runs')])
      .select((['proven', 'checked', 'unproven'] as const).map((verdict) => count('verdict', verdict).as(verdict)))
      .where('finished_at', '>=', since);
    const pulls = this.#db
      .selectFrom('pulls')
      .select([...key('opened_at'), all.as('pullRequests'), count('state', 'merged').as('merged')])
      .where('opened_at', '>=', since);
    return sumUsage([
      ...(await spend.groupBy(byKey).execute()),
      ...(await outcomes.groupBy(byKey).execute()),
      ...(await pulls.groupBy(byKey).execute()),
    ]);
  }

  /** Does nothing for a pull request that is not ours. A merge is final, whatever news comes late. */
  async setPullState(repository: string, number: number, state: PullState): Promise<void> {
    await this.#db
      .updateTable('pulls')
      .set({ state })
      .where('group_name', '=', repository)
      .where('number', '=', number)
      .where('state', '!=', 'merged')
      .execute();
  }

  /** An open pull request that nobody has looked at since that time. No other process gets the same one. */
  async takeUncheckedPull(since: string): Promise<{ repository: string; number: number } | undefined> {
    const due = this.#db.selectFrom('pulls').where('state', '=', 'open').where('checked_at', '<', since);
    const pull = await due.select(['group_name', 'number']).limit(1).executeTakeFirst();
    if (!pull) return undefined;
    return this.#db
      .updateTable('pulls')
      .set({ checked_at: new Date().toISOString() })
      .where(({ and }) => and(pull))
      .where('checked_at', '<', since)
      .returning(['group_name as repository', 'number'])
      .executeTakeFirst();
  }

  async forgetBefore(time: string): Promise<void> {
    await this.#db.deleteFrom('spend').where('day', '<', time.slice(0, 10)).execute();
    await this.#db.deleteFrom('outcomes').where('finished_at', '<', time).execute();
    await this.#db.deleteFrom('pulls').where('opened_at', '<', time).execute();
  }
}
