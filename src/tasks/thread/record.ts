import { z } from 'zod';
import { monthOf } from '../../contract/monthly-usage.ts';
import { verdictSchema } from '../../contract/proof.ts';
import { type TaskName, taskNameSchema } from '../../contract/request.ts';
import { markerData, type Post } from '../../github/markers.ts';

export const MAX_NOTES_LENGTH = 2000;
/** Five minutes, at the usual 15 seconds a poll. */
export const SILENT_POLLS_OF_A_DEAD_RUN = 20;

const count = z.int().nonnegative();
const monthSchema = z.object({
  month: z.string(),
  costUsd: z.number().nonnegative(),
  runs: count,
  proven: count,
  checked: count,
  unproven: count,
});

/** What a status comment's marker holds. It is stored data: add only optional fields. */
const runRecordSchema = z.object({
  runId: z.string(),
  task: taskNameSchema,
  state: z.enum(['waiting', 'running', 'done']),
  /** Renewed while the run lives, so that others can tell when it has died. */
  aliveAt: z.iso.datetime(),
  costUsd: z.number().nonnegative(),
  /** Of the runs that used this comment before. */
  earlierCostUsd: z.number().nonnegative().default(0),
  /** The same runs, by the month that each ended in. */
  earlierMonths: z.array(monthSchema).optional(),
  turns: count.optional(),
  verdict: verdictSchema.optional(),
  /** When the automatic runs that used this comment in the last day began. */
  automaticAt: z.array(z.iso.datetime()).optional(),
  notes: z.string().optional(),
  /** The task's own state, under the name that it was first stored by. */
  memo: z.unknown().optional(),
});

export type RunRecord = z.infer<typeof runRecordSchema>;

export const recordOf = (post: Pick<Post, 'marker'> | undefined): RunRecord | undefined =>
  markerData(post, runRecordSchema);

export const taskStateOf = <State>(
  post: Pick<Post, 'marker'> | undefined,
  schema: z.ZodType<State>,
): State | undefined => schema.safeParse(recordOf(post)?.memo).data;

export const withTaskState = (record: RunRecord, state: unknown): RunRecord => ({ ...record, memo: state });

/** The key of the one comment that a task's runs on a pull request take turns to write. */
export const standingKey = (task: TaskName): string => `status:${task}`;

export const dayAgo = (): string => new Date(Date.now() - 24 * 3600_000).toISOString();

/** The times that still count towards a daily limit, each once. */
export const withinDay = (times: readonly string[]): string[] => {
  const since = dayAgo();
  return [...new Set(times)].filter((time) => time > since);
};

export const totalUsd = (record: RunRecord): number => record.costUsd + record.earlierCostUsd;

/** What all the runs that have used a comment cost and came to, by month. Only those that called the model count. */
export function usageOf(record: RunRecord): z.infer<typeof monthSchema>[] {
  const { earlierMonths = [], costUsd, turns, verdict } = record;
  const month = monthOf(record.aliveAt);
  const latest = {
    ...(earlierMonths.find((earlier) => earlier.month === month) ?? {
      month,
      costUsd: 0,
      runs: 0,
      proven: 0,
      checked: 0,
      unproven: 0,
    }),
  };
  // An older version kept no months. Its spend is put in the latest, so that no limit is passed unseen.
  const undatedUsd = record.earlierCostUsd - earlierMonths.reduce((sum, earlier) => sum + earlier.costUsd, 0);
  latest.costUsd += costUsd + Math.max(0, undatedUsd);
  if (turns || costUsd) latest.runs++;
  if (turns && verdict) latest[verdict]++;
  return [...earlierMonths.filter((earlier) => earlier.month !== month), latest];
}

/** What the thread's other runs have spent. */
export function spentByOthers(posts: readonly Post[], runId: string): number {
  const records = posts.flatMap((post) => recordOf(post) ?? []);
  return records.reduce((sum, record) => sum + (record.runId === runId ? record.earlierCostUsd : totalUsd(record)), 0);
}

export function hasDied(post: Pick<Post, 'marker'>, pollMs: number): boolean {
  const record = recordOf(post);
  return record !== undefined && Date.now() - Date.parse(record.aliveAt) > SILENT_POLLS_OF_A_DEAD_RUN * pollMs;
}
