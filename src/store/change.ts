import { type Selectable, sql } from 'kysely';
import { hasEnded } from '../contract/api.ts';
import type { RunEvent } from '../contract/events.ts';
import type { RunResult } from '../contract/result.ts';
import { addSpend } from './spend.ts';
import type { Database, Tables } from './tables.ts';
import {
  type DocumentKey,
  type DocumentName,
  type Documents,
  openQuestionsOf,
  progressSchema,
  type RunState,
  submissionSchema,
} from './types.ts';
import { recordOutcome } from './usage.ts';

export const STATE_COLUMNS = ['id', 'group_name', 'status', 'revision', 'progress'] as const;
/** Well below either database's limit on parameters. */
const EVENTS_A_STATEMENT = 500;

export function stateOf(row: Pick<Selectable<Tables['runs']>, (typeof STATE_COLUMNS)[number]>): RunState {
  const { id, group_name: group, status, revision } = row;
  return { ...progressSchema.parse(JSON.parse(row.progress)), id, group, status, revision };
}

/** An unfinished run whose row is locked. Whatever is done to `state` is written when the transaction ends. */
export class RunChange {
  readonly state: RunState;
  /** The transaction that holds the lock. */
  readonly db: Database;

  constructor(db: Database, state: RunState) {
    this.db = db;
    this.state = state;
  }

  /** Passes over those that are stored, so a write whose answer was lost can be repeated. */
  async addEvents(given: readonly RunEvent[]): Promise<void> {
    const { state } = this;
    const events = given.filter(({ id }) => id > state.lastEventId);
    const rows = events.map((event) => ({
      run_id: state.id,
      id: event.id,
      type: event.type,
      json: JSON.stringify(event),
    }));
    for (let from = 0; from < rows.length; from += EVENTS_A_STATEMENT) {
      await this.db
        .insertInto('events')
        .values(rows.slice(from, from + EVENTS_A_STATEMENT))
        .execute();
    }
    for (const { id, type, at, data } of events) {
      state.lastEventId = id;
      if (type === 'approval.requested') state.approvals.push({ question: data, askedAt: at });
      if (type === 'approval.answered') state.approvals = state.approvals.filter((a) => a.question.id !== data.id);
      if (type === 'model.responded') {
        state.usage = data.total;
        state.reserved = undefined;
        await addSpend(this.db, at, state.group, data.usage);
      }
    }
  }

  async addDocuments(documents: Documents): Promise<void> {
    for (const [name, value] of Object.entries(documents) as [DocumentName, unknown][]) {
      if (value === undefined) continue;
      await this.putDocument(name, value);
      if (!this.state.documents.includes(name)) this.state.documents.push(name);
    }
  }

  async putDocument(name: DocumentKey, value: unknown): Promise<void> {
    await this.db
      .insertInto('documents')
      .values({ run_id: this.state.id, name, json: JSON.stringify(value) })
      .onConflict((conflict) =>
        conflict.columns(['run_id', 'name']).doUpdateSet(({ ref }) => ({ json: ref('excluded.json') })),
      )
      .execute();
  }

  /** The last event is written here and nowhere else, so whoever has seen it finds the result. */
  async finish({ patch, report, proof, ...result }: RunResult): Promise<void> {
    const { state } = this;
    const { status, outcome, summary, error, usage } = result;
    const verdict = proof?.verdict;
    const data = { status, outcome, verdict, summary, error, usage };
    const at = new Date().toISOString();
    await this.addEvents([{ id: state.lastEventId + 1, type: 'agent.finished', runId: state.id, at, data }]);
    await this.addDocuments({ patch, report: report || undefined, receipt: proof });
    await this.db
      .deleteFrom('documents')
      .where('run_id', '=', state.id)
      .where(sql<string>`name`, 'like', 'conclusion%')
      .execute();
    await this.db
      .updateTable('run_search')
      .set({ verdict: verdict ?? '' })
      .where('run_sequence', '=', this.db.selectFrom('runs').select('sequence').where('id', '=', state.id))
      .execute();
    const documents = state.documents.filter((name) => name !== 'conclusion');
    Object.assign(state, { status, usage, documents, approvals: [], result: { ...result, verdict } });
  }
}

/** Every change to a run goes through here. Gives undefined for a run that has ended or does not exist. */
export function changeRun<Result>(
  db: Database,
  id: string,
  change: (run: RunChange) => Result | Promise<Result>,
): Promise<Result | undefined> {
  return db.transaction().execute(async (transaction) => {
    const update = transaction.updateTable('runs').where('id', '=', id);
    // An update is the one way to lock a row that both databases have.
    const row = await update
      .where('finished_at', 'is', null)
      .set((eb) => ({ revision: eb('revision', '+', 1) }))
      .returning(STATE_COLUMNS)
      .executeTakeFirst();
    if (!row) return undefined;
    const run = new RunChange(transaction, stateOf(row));
    const result = await change(run);
    const { id: _id, group: _group, revision: _revision, status, ...progress } = run.state;
    const live = openQuestionsOf(progress).length > 0 ? 'waiting' : 'running';
    const finishedAt = hasEnded(status) ? new Date().toISOString() : null;
    await update
      .set({
        status: status === 'running' || status === 'waiting' ? live : status,
        progress: JSON.stringify(progress),
        finished_at: finishedAt,
      })
      .execute();
    if (finishedAt) {
      const own = transaction.selectFrom('runs').select('submission').where('id', '=', id);
      const { request } = submissionSchema.parse(JSON.parse((await own.executeTakeFirstOrThrow()).submission));
      await recordOutcome(transaction, run.state, request, finishedAt);
    }
    return result;
  });
}
