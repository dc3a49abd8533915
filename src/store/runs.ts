import type { NotNull, Selectable } from 'kysely';
import { z } from 'zod';
import { parseTranscript, type Transcript } from '../agent/transcript.ts';
import type { RunQuery, RunStatus } from '../contract/api.ts';
import { type RunRequest, runRequestSchema } from '../contract/request.ts';
import type { Job, Queue } from '../queue/queue.ts';
import { isWithin } from '../sandbox/paths.ts';
import { STATE_COLUMNS, stateOf } from './change.ts';
import { type Database, type Tables, UNFINISHED } from './tables.ts';
import { nextTurn } from './turns.ts';
import type { DocumentName, RunState, StoredRun, Submission } from './types.ts';

const submissionSchema = z.object({
  request: runRequestSchema,
  projectId: z.string().optional(),
  fingerprint: z.string().optional(),
});

type Row = Selectable<Tables['runs']>;

const runOf = (row: Row): StoredRun => ({
  ...submissionSchema.parse(JSON.parse(row.submission)),
  ...stateOf(row),
  sequence: row.sequence,
  createdAt: row.created_at,
  finishedAt: row.finished_at ?? undefined,
});

export const groupOf = ({ origin }: Pick<RunRequest, 'origin'>): string =>
  origin.kind === 'folder' ? origin.workdir : `${origin.repository.owner}/${origin.repository.name}`.toLowerCase();

const writesIn = ({ origin, overrides }: RunRequest): string | null =>
  origin.kind === 'folder' && !origin.branch && overrides.permissionMode !== 'read-only' ? origin.workdir : null;

function jobOf(row: Pick<Row, 'id' | 'thread_id' | 'group_name' | 'turn'>): Job {
  return { lane: 'runs', id: row.id, key: row.thread_id, group: row.group_name, priority: -row.turn };
}

export class Runs {
  readonly #db: Database;
  readonly #queue: Queue;

  constructor(db: Database, queue: Queue) {
    this.#db = db;
    this.#queue = queue;
  }

  /** Stores and queues a run. An id that was stored before makes no second one. */
  submit(submission: Submission): Promise<{ run: StoredRun; created: boolean }> {
    const { request, projectId } = submission;
    const group = groupOf(request);
    return this.#db.transaction().execute(async (transaction) => {
      const added = await transaction
        .insertInto('runs')
        .values({
          id: request.id,
          thread_id: request.threadId,
          project_id: projectId ?? null,
          group_name: group,
          writes_in: writesIn(request),
          turn: await nextTurn(transaction, group, request.automatic),
          submission: JSON.stringify(submission),
          status: 'queued',
          progress: '{}',
          revision: 0,
          created_at: new Date().toISOString(),
        })
        .onConflict((conflict) => conflict.column('id').doNothing())
        .returningAll()
        .executeTakeFirst();
      if (added) await this.#queue.add(jobOf(added), transaction);
      const row =
        added ??
        (await transaction.selectFrom('runs').selectAll().where('id', '=', request.id).executeTakeFirstOrThrow());
      return { run: runOf(row), created: added !== undefined };
    });
  }

  async get(id: string): Promise<StoredRun | undefined> {
    const row = await this.#db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
    return row && runOf(row);
  }

  async state(id: string): Promise<RunState | undefined> {
    const row = await this.#db.selectFrom('runs').select(STATE_COLUMNS).where('id', '=', id).executeTakeFirst();
    return row && stateOf(row);
  }

  /** Newest first. Runs that arrive between two pages shift nothing. */
  async list({ status, projectId, threadId, cursor, limit = 20 }: RunQuery) {
    let query = this.#db.selectFrom('runs').selectAll().orderBy('sequence', 'desc');
    if (status) query = query.where('status', '=', status);
    if (projectId) query = query.where('project_id', '=', projectId);
    if (threadId) query = query.where('thread_id', '=', threadId);
    if (cursor) query = query.where('sequence', '<', Number(cursor));
    const rows = await query.limit(limit + 1).execute();
    const runs = rows.slice(0, limit).map(runOf);
    return { runs, nextCursor: rows.length > limit ? String(runs.at(-1)?.sequence) : undefined };
  }

  /** Oldest first. */
  async ofThread(threadId: string): Promise<RunState[]> {
    const query = this.#db.selectFrom('runs').select(STATE_COLUMNS).where('thread_id', '=', threadId);
    return (await query.orderBy('sequence').execute()).map(stateOf);
  }

  /** How many runs that change the same files in place go before this one: those asked for earlier or under way. */
  async writersAhead(id: string): Promise<number> {
    const writers = this.#db
      .selectFrom('runs')
      .select(['sequence', 'status', 'writes_in as folder'])
      .where('status', 'in', UNFINISHED)
      .where('writes_in', 'is not', null)
      .$narrowType<{ folder: NotNull }>();
    const own = await writers.where('id', '=', id).executeTakeFirst();
    if (own?.status !== 'queued') return 0;
    return (await writers.execute()).filter(
      ({ sequence, status, folder }) =>
        (sequence < own.sequence || status !== 'queued') &&
        (isWithin(folder, own.folder) || isWithin(own.folder, folder)),
    ).length;
  }

  /** As the thread's latest finished run left it. */
  async transcript(threadId: string): Promise<Transcript | undefined> {
    const row = await this.#db
      .selectFrom('runs')
      .innerJoin('documents', 'documents.run_id', 'runs.id')
      .select('json')
      .where('thread_id', '=', threadId)
      .where('finished_at', 'is not', null)
      .where('name', '=', 'transcript')
      .orderBy('sequence', 'desc')
      .limit(1)
      .executeTakeFirst();
    return row && parseTranscript(JSON.parse(row.json));
  }

  async document(id: string, name: DocumentName): Promise<unknown> {
    const query = this.#db.selectFrom('documents').select('json').where('run_id', '=', id).where('name', '=', name);
    const row = await query.executeTakeFirst();
    return row && JSON.parse(row.json);
  }

  events(id: string, after: number, limit: number): Promise<Omit<Tables['events'], 'run_id'>[]> {
    const query = this.#db.selectFrom('events').select(['id', 'type', 'json']).where('run_id', '=', id);
    return query.where('id', '>', after).orderBy('id').limit(limit).execute();
  }

  async census(): Promise<{ counts: Record<(typeof UNFINISHED)[number], number>; oldestQueuedAt?: string }> {
    const rows = await this.#db
      .selectFrom('runs')
      .select(({ fn }) => ['status', fn.countAll<number>().as('count'), fn.min('created_at').as('oldest')])
      .where('status', 'in', UNFINISHED)
      .groupBy('status')
      .execute();
    const rowOf = (status: RunStatus) => rows.find((row) => row.status === status);
    const count = (status: RunStatus) => rowOf(status)?.count ?? 0;
    return {
      counts: { queued: count('queued'), running: count('running'), waiting: count('waiting') },
      oldestQueuedAt: rowOf('queued')?.oldest,
    };
  }

  async unfinishedJobs(): Promise<Job[]> {
    const query = this.#db.selectFrom('runs').select(['id', 'thread_id', 'group_name', 'turn']);
    return (await query.where('status', 'in', UNFINISHED).orderBy('sequence').execute()).map(jobOf);
  }
}
