import { isAbsolute } from 'node:path';
import { type NotNull, type Selectable, sql } from 'kysely';
import type { RunQuery, RunStatus } from '../contract/api.ts';
import type { RunRequest } from '../contract/request.ts';
import type { Job, Queue } from '../queue/queue.ts';
import { isWithin } from '../sandbox/paths.ts';
import { STATE_COLUMNS, stateOf } from './change.ts';
import { lockUntilCommit } from './locks.ts';
import type { Engine } from './migrations.ts';
import { conditionsOf, indexRuns } from './search.ts';
import { type Database, type Tables, UNFINISHED } from './tables.ts';
import { type DocumentKey, type RunState, type StoredRun, type Submission, submissionSchema } from './types.ts';
import { recordOutcome } from './usage.ts';

/** Automatic runs are numbered from here, after every run that a person asked for. */
const AUTOMATIC = 1_000_000_000;
const INDEXED_A_STATEMENT = 100;

export class QueueFull extends Error {}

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
  return { queueName: 'runs', id: row.id, key: row.thread_id, group: row.group_name, priority: -row.turn };
}

export class Runs {
  readonly #db: Database;
  readonly #queue: Queue;
  readonly #engine: Engine;

  constructor(db: Database, queue: Queue, engine: Engine) {
    this.#engine = engine;
    this.#db = db;
    this.#queue = queue;
  }

  /**
   * Stores and queues a run. An id that was stored before makes no second one. A new one is refused with `QueueFull`
   * when `maxQueued` are queued already.
   */
  submit(submission: Submission, maxQueued?: number): Promise<{ run: StoredRun; created: boolean }> {
    const { request, projectId } = submission;
    const group = groupOf(request);
    return this.#db.transaction().execute(async (transaction) => {
      if (maxQueued !== undefined) await lockUntilCommit(transaction, this.#engine, 'queueLimit');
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
      if (!added) {
        const earlier = transaction.selectFrom('runs').selectAll().where('id', '=', request.id);
        return { run: runOf(await earlier.executeTakeFirstOrThrow()), created: false };
      }
      if (maxQueued !== undefined && (await countUnfinished(transaction)).counts.queued > maxQueued) {
        throw new QueueFull();
      }
      const run = runOf(added);
      await indexRuns(transaction, [run]);
      await this.#queue.add(jobOf(added), transaction);
      return { run, created: true };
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
  async list({ status, verdict, repository, search, projectId, threadId, cursor, limit = 20 }: RunQuery) {
    let query = this.#db.selectFrom('runs').selectAll().orderBy('sequence', 'desc');
    if (status) query = query.where('status', '=', status);
    if (projectId) query = query.where('project_id', '=', projectId);
    if (threadId) query = query.where('thread_id', '=', threadId);
    if (repository)
      query = query.where('group_name', '=', isAbsolute(repository) ? repository : repository.toLowerCase());
    if (cursor) query = query.where('sequence', '<', Number(cursor));
    if (verdict || search) {
      let found = this.#db.selectFrom('run_search').select('run_sequence');
      if (verdict) found = found.where('verdict', '=', verdict);
      query = query.where(
        'sequence',
        'in',
        found.where(({ and }) => and(conditionsOf(search ?? ''))),
      );
    }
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

  /** The id of the run that a thread continues from: the latest that finished with a transcript. */
  async latestWithTranscript(threadId: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom('runs')
      .innerJoin('documents', 'documents.run_id', 'runs.id')
      .select('runs.id')
      .where('thread_id', '=', threadId)
      .where('finished_at', 'is not', null)
      .where('name', '=', 'transcript')
      .orderBy('sequence', 'desc')
      .limit(1)
      .executeTakeFirst();
    return row?.id;
  }

  async document(id: string, name: DocumentKey): Promise<unknown> {
    const json = await this.documentJson(id, name);
    return json && JSON.parse(json);
  }

  async documentJson(id: string, name: DocumentKey): Promise<string | undefined> {
    const query = this.#db.selectFrom('documents').select('json').where('run_id', '=', id).where('name', '=', name);
    return (await query.executeTakeFirst())?.json;
  }

  /** The event that passes `maxBytes` is the last. */
  events(id: string, after: number, limit: number, maxBytes = 2 ** 30): Promise<Omit<Tables['events'], 'run_id'>[]> {
    const later = this.#db.selectFrom('events').where('run_id', '=', id).where('id', '>', after).orderBy('id');
    const sized = later.select(['id', sql<number>`octet_length(json)`.as('bytes')]).limit(limit);
    const offsets = this.#db
      .selectFrom(sized.as('sized'))
      .select(['id', sql<number>`sum(bytes) over (order by id) - bytes`.as('start')]);
    const last = this.#db
      .selectFrom(offsets.as('offsets'))
      .select(sql<number>`max(id)`.as('id'))
      .where('start', '<', maxBytes);
    return later.select(['id', 'type', 'json']).where('id', '<=', last).execute();
  }

  countUnfinished(): ReturnType<typeof countUnfinished> {
    return countUnfinished(this.#db);
  }

  /** Makes searchable, and counts in the usage, the runs that an older version stored or finished. */
  async indexMissing(): Promise<void> {
    const missing = this.#db
      .selectFrom('runs')
      .leftJoin('run_search', 'run_sequence', 'sequence')
      .selectAll('runs')
      .where('verdict', 'is', null)
      .orderBy('sequence')
      .limit(INDEXED_A_STATEMENT);
    for (let rows = await missing.execute(); rows.length > 0; ) {
      const runs = rows.map(runOf);
      await this.#db.transaction().execute(async (transaction) => {
        for (const run of runs) if (run.finishedAt) await recordOutcome(transaction, run, run.request, run.finishedAt);
        await indexRuns(transaction, runs);
      });
      rows = await missing.where('sequence', '>', rows.at(-1)?.sequence ?? 0).execute();
    }
  }

  async unfinishedJobs(): Promise<Job[]> {
    const query = this.#db.selectFrom('runs').select(['id', 'thread_id', 'group_name', 'turn']);
    return (await query.where('status', 'in', UNFINISHED).orderBy('sequence').execute()).map(jobOf);
  }
}

async function countUnfinished(
  db: Database,
): Promise<{ counts: Record<(typeof UNFINISHED)[number], number>; oldestQueuedAt?: string }> {
  const rows = await db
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

/**
 * A new run's place in the queue; lower goes first. Each group gets one run a turn: a run follows its group's latest,
 * or else joins the turn after the one being served. So a first run never waits behind another group's hundredth, and
 * newcomers cannot hold that hundredth off for ever. The count starts again whenever the queue is empty.
 */
async function nextTurn(db: Database, group: string, automatic: boolean): Promise<number> {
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
