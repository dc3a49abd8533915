import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Claim, Queue, QueueName } from './queue.ts';

const RENEW_MS = 3000;
const AFTER_FAULT_MS = 1000;

export type JobOutcome = 'done' | { againInMs: number };

export interface Consumer {
  queueName: QueueName;
  concurrency: number;
  groupLimit?: number;
  /** `lost` aborts once the job may belong to another process. A rejection gives the job back. */
  handle(id: string, lost: AbortSignal): Promise<JobOutcome>;
  /** Takes no more jobs once this aborts. */
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Works off a queue. Resolves when the signal has aborted and the active jobs are settled. */
export async function consume(queue: Queue, consumer: Consumer): Promise<void> {
  const { queueName, concurrency, groupLimit, signal, onError } = consumer;
  const active = new Set<Promise<void>>();
  let settled = new AbortController();
  while (!signal.aborted && concurrency > 0) {
    if (settled.signal.aborted) settled = new AbortController();
    if (active.size >= concurrency) {
      await once(settled.signal, 'abort');
      continue;
    }
    try {
      const claim = await queue.claim(queueName, groupLimit);
      if (!claim) {
        // A job that is settled frees the next of its key.
        await queue.pause(AbortSignal.any([signal, settled.signal]));
        continue;
      }
      const working = work(claim, queue.leaseMs, consumer).then(() => {
        active.delete(working);
        settled.abort();
      });
      active.add(working);
    } catch (error) {
      onError(error);
      await sleep(AFTER_FAULT_MS);
    }
  }
  await Promise.all(active);
}

async function work(claim: Claim, leaseMs: number, { handle, onError }: Consumer): Promise<void> {
  const lost = new AbortController();
  let renewedAt = performance.now();
  const renewing = setInterval(async () => {
    const askedAt = performance.now();
    if (askedAt - renewedAt > leaseMs) return lost.abort();
    const held = await claim.renew().catch(onError);
    if (held) renewedAt = Math.max(renewedAt, askedAt);
    else if (held === false) lost.abort();
  }, RENEW_MS);

  const outcome = await handle(claim.id, lost.signal).catch((error): JobOutcome => {
    onError(error);
    return { againInMs: AFTER_FAULT_MS };
  });
  clearInterval(renewing);
  // If this fails the claim lapses, and the job comes round again.
  await (outcome === 'done' ? claim.complete() : claim.release(outcome.againInMs)).catch(onError);
}
