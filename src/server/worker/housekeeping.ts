import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../context.ts';

const EVERY_MS = 60_000;

/** Every process does all of it: each chore is safe to repeat, and the disk is the machine's own. */
export async function keepHouse({ config, store, folder, log }: Context, signal: AbortSignal): Promise<void> {
  const chores = [
    folder.sweep,
    async () => {
      const bytes = await folder.cache.trim();
      if (bytes > config.cacheBytes) log.warn({ bytes }, 'what is in use exceeds PULLWRIGHT_CACHE_GB');
    },
    async () => {
      const runs = await store.expire(config.retentionMs);
      if (runs > 0) log.info({ runs }, 'old runs expired');
    },
  ];
  do {
    for (const chore of chores) if (!signal.aborted) await chore().catch((err) => log.warn({ err }, 'a chore failed'));
  } while (await sleep(EVERY_MS, true, { signal }).catch(() => false));
}
