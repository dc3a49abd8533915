// Kept apart from the runs, so that it outlives them. Days are UTC.
import { sql } from 'kysely';
import type { Spend } from '../contract/api.ts';
import type { Usage } from '../contract/usage.ts';
import type { Database } from './tables.ts';
import { progressSchema } from './types.ts';

export const DAY_MS = 86_400_000;
export const dayOf = (time: number | string): string => new Date(time).toISOString().slice(0, 10);

export async function addSpend(db: Database, at: string, group: string, usage: Usage): Promise<void> {
  const amounts = {
    cost_usd: usage.costUsd ?? 0,
    input_tokens: usage.inputTokens,
    cached_tokens: usage.cachedTokens,
    output_tokens: usage.outputTokens,
  };
  const sums = Object.keys(amounts).map((name) => [
    name,
    sql`${sql.ref(`spend.${name}`)} + ${sql.ref(`excluded.${name}`)}`,
  ]);
  await db
    .insertInto('spend')
    .values({ day: dayOf(at), group_name: group, ...amounts })
    .onConflict((conflict) => conflict.columns(['day', 'group_name']).doUpdateSet(Object.fromEntries(sums)))
    .execute();
}

/** Today counts as the first of the days. Newest first. */
export function spendOfLast(db: Database, days: number): Promise<Spend['days']> {
  return db
    .selectFrom('spend')
    .select(['day', 'group_name as group', 'cost_usd as costUsd'])
    .select(['input_tokens as inputTokens', 'cached_tokens as cachedTokens', 'output_tokens as outputTokens'])
    .where('day', '>=', dayOf(Date.now() - (days - 1) * DAY_MS))
    .orderBy('day', 'desc')
    .orderBy('group_name')
    .execute();
}

/** A limit on what one repository or folder, one owner or else everyone may spend from a day on. */
export interface Cap {
  usd: number;
  since: string;
  group?: string;
  owner?: string;
}

function coveredBy({ group, owner }: Pick<Cap, 'group' | 'owner'>) {
  if (group !== undefined) return sql<boolean>`group_name = ${group}`;
  if (owner === undefined) return sql<boolean>`true`;
  return sql<boolean>`substr(group_name, 1, ${sql.lit(owner.length + 1)}) = ${`${owner}/`}`;
}

export async function spentUnder(db: Database, cap: Omit<Cap, 'usd'>): Promise<number> {
  const { total } = await db
    .selectFrom('spend')
    .select(({ fn }) => fn.sum<number | null>('cost_usd').as('total'))
    .where('day', '>=', cap.since)
    .where(coveredBy(cap))
    .executeTakeFirstOrThrow();
  return total ?? 0;
}

/** What the model calls that other runs have under way may come to. */
export async function reservedUnder(db: Database, cap: Cap, exceptRunId: string): Promise<number> {
  const others = db
    .selectFrom('runs')
    .select('progress')
    .where('status', '=', 'running')
    .where('id', '!=', exceptRunId);
  const now = new Date().toISOString();
  return (await others.where(coveredBy(cap)).execute())
    .map(({ progress }) => progressSchema.shape.reserved.parse(JSON.parse(progress).reserved))
    .reduce((sum, reserved) => sum + (reserved && reserved.until > now ? reserved.usd : 0), 0);
}
