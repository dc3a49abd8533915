import { EventEmitter, once } from 'node:events';
import type { Claim, Job, Queue, QueueName } from './queue.ts';

interface Entry extends Job {
  state: 'ready' | 'claimed' | 'delayed';
}

/** The queue of a single process. The store is its memory: what is unfinished there is added again at each start. */
export class LocalQueue implements Queue {
  readonly leaseMs = Number.POSITIVE_INFINITY;
  /** In the order they were added. */
  readonly #entries = new Set<Entry>();
  readonly #changes = new EventEmitter();

  /** SQLite has one connection, so whoever claims the job cannot look for its subject before the transaction ends. */
  async add(job: Job): Promise<void> {
    this.#entries.add({ ...job, state: 'ready' });
    this.#announce();
  }

  async claim(queueName: QueueName, groupLimit = Number.POSITIVE_INFINITY): Promise<Claim | undefined> {
    const entry = this.#next(queueName, groupLimit);
    if (!entry) return undefined;
    entry.state = 'claimed';
    const ready = () => {
      entry.state = 'ready';
      this.#announce();
    };
    return {
      id: entry.id,
      renew: async () => true,
      complete: async () => {
        this.#entries.delete(entry);
        this.#announce();
      },
      release: async (delayMs) => {
        entry.state = 'delayed';
        this.#announce();
        if (delayMs > 0) setTimeout(ready, delayMs).unref();
        else ready();
      },
    };
  }

  async pause(signal: AbortSignal): Promise<void> {
    await once(this.#changes, 'change', { signal }).catch(() => {});
  }

  async close(): Promise<void> {}

  /** Deferred, so that it reaches a consumer that has just found nothing and is about to pause. */
  #announce(): void {
    setImmediate(() => this.#changes.emit('change'));
  }

  #next(queueName: QueueName, groupLimit: number): Entry | undefined {
    const heads = new Map<string, Entry>();
    for (const entry of this.#entries)
      if (entry.queueName === queueName && !heads.has(entry.key)) heads.set(entry.key, entry);
    const claimed = Map.groupBy(
      heads.values().filter(({ state }) => state === 'claimed'),
      ({ group }) => group,
    );
    let best: Entry | undefined;
    for (const entry of heads.values()) {
      const hasRoom = (claimed.get(entry.group)?.length ?? 0) < groupLimit;
      if (entry.state === 'ready' && hasRoom && (!best || entry.priority > best.priority)) best = entry;
    }
    return best;
  }
}
