import type { Job, Queue } from '../queue/queue.ts';
import type { Database } from './tables.ts';
import type { Delivery } from './types.ts';

const jobOf = ({ id, key }: Pick<Delivery, 'id' | 'key'>): Job => ({ queueName: 'deliveries', id, key, priority: 0 });

/** Webhooks, between being answered and being handled. A handled one keeps only its id, to know a repeat by. */
export class Inbox {
  readonly #db: Database;
  readonly #queue: Queue;

  constructor(db: Database, queue: Queue) {
    this.#db = db;
    this.#queue = queue;
  }

  /** False for an id that was stored before. */
  accept(delivery: Delivery): Promise<boolean> {
    const { id, name, key, payload } = delivery;
    return this.#db.transaction().execute(async (transaction) => {
      const added = await transaction
        .insertInto('deliveries')
        .values({ id, name, key, payload: JSON.stringify(payload), attempts: 0, received_at: new Date().toISOString() })
        .onConflict((conflict) => conflict.column('id').doNothing())
        .returning('id')
        .executeTakeFirst();
      if (added) await this.#queue.add(jobOf(delivery), transaction);
      return added !== undefined;
    });
  }

  /** Counts an attempt at a delivery. Undefined when it has been handled. */
  async take(id: string): Promise<{ delivery: Delivery; attempts: number } | undefined> {
    const row = await this.#db
      .updateTable('deliveries')
      .set((eb) => ({ attempts: eb('attempts', '+', 1) }))
      .where('id', '=', id)
      .returning(['name', 'key', 'payload', 'attempts'])
      .executeTakeFirst();
    if (!row?.payload) return undefined;
    return { delivery: { id, name: row.name, key: row.key, payload: JSON.parse(row.payload) }, attempts: row.attempts };
  }

  async markHandled(id: string): Promise<void> {
    await this.#db.updateTable('deliveries').set({ payload: null }).where('id', '=', id).execute();
  }

  /** So that it counts as new when GitHub is asked to send it again. */
  async forget(id: string): Promise<void> {
    await this.#db.deleteFrom('deliveries').where('id', '=', id).execute();
  }

  async unfinishedJobs(): Promise<Job[]> {
    const query = this.#db.selectFrom('deliveries').select(['id', 'key']).where('payload', 'is not', null);
    return (await query.orderBy('sequence').execute()).map(jobOf);
  }
}
