import { type Database, UNFINISHED } from './tables.ts';

/** Automatic runs are numbered from here, after every run that a person asked for. */
const AUTOMATIC = 1_000_000_000;

/**
 * A new run's place in the queue; lower goes first. Each group gets one run a turn: a run follows its group's latest,
 * or else joins the turn after the one being served. So a first run never waits behind another group's hundredth, and
 * newcomers cannot hold that hundredth off for ever. The count starts again whenever the queue is empty.
 */
export async function nextTurn(db: Database, group: string, automatic: boolean): Promise<number> {
  const spans = await db
    .selectFrom('runs')
    .select(({ fn }) => ['group_name', 'status', fn.min('turn').as('first'), fn.max('turn').as('last')])
    .where('status', 'in', UNFINISHED)
    .where('turn', automatic ? '>=' : '<', AUTOMATIC)
    .groupBy(['group_name', 'status'])
    .execute();
  if (spans.length === 0) return automatic ? AUTOMATIC : 0;
  const toFollow = spans.filter(({ status, group_name }) => status !== 'queued' || group_name === group);
  return Math.max(Math.min(...spans.map(({ first }) => first)), ...toFollow.map(({ last }) => last + 1));
}
