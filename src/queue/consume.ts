import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Claim, Lane, Queue } from './queue.ts';

const RENEW_MS = 3000;
const AFTER_FAULT_MS = 1000;

export type Settlement = 'done' | { againInMs: number };

export interface Consumer {
  lane: Lane;
  concurrency: number;
  groupLimit?: number;
  /** `lost` aborts once the job may belong to another process. A rejection gives the job back. */
  handle(id: string, lost: AbortSignal): Promise<Settlement>;
  /** Takes no more jobs once this aborts. */
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Works off a lane. Resolves when the signal has aborted and the jobs in hand are settled. */
export async function consume(queue: Queue, consumer: Consumer): Promise<void> {
  const { lane, concurrency, groupLimit, signal, onError } = consumer;
  const inHand = new Set<Promise<void>>();
  let settled = new AbortController();
  while (!signal.aborted && concurrency > 0) {
    if (settled.signal.aborted) settled = new AbortController();
    if (inHand.size >= concurrency) {
      await once(settled.signal, 'abort');
      continue;
    }
    try {
      const claim = await queue.claim(lane, groupLimit);
      if (!claim) {
        // A job that is settled frees the next of its key.
        await queue.pause(AbortSignal.any([signal, settled.signal]));
        continue;
      }
      const working = work(claim, queue.leaseMs, consumer).then(() => {
        inHand.delete(working);
        settled.abort();
      });
      inHand.add(working);
    } catch (error) {
      onError(error);
      await sleep(AFTER_FAULT_MS);
    }
  }
  await Promise.all(inHand);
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

  const settlement = await handle(claim.id, lost.signal).catch((error): Settlement => {
    onError(error);
    return { againInMs: AFTER_FAULT_MS };
  });
  clearInterval(renewing);
  // If this fails the claim lapses, and the job comes round again.
  await (settlement === 'done' ? claim.complete() : claim.release(settlement.againInMs)).catch(onError);
}
