import { setTimeout as sleep } from 'node:timers/promises';
import type { Kysely } from 'kysely';
import { fromKysely, PgBoss } from 'pg-boss';
import { QUEUE_NAMES, type Queue } from './queue.ts';

const POLL_MS = 200;
const LEASE_SECONDS = 15;
const DAY_SECONDS = 86_400;

const QUEUE_OPTIONS = {
  // A dead worker is known by its silence. A job's age says nothing, so that limit is as far off as it can be put.
  heartbeatSeconds: LEASE_SECONDS,
  expireInSeconds: 14 * DAY_SECONDS,
  // A job that fails for good would block its key for good.
  retryLimit: 1_000_000_000,
  retentionSeconds: 365 * DAY_SECONDS,
};

export async function openPostgresQueue<Tables>(
  url: string,
  db: Kysely<Tables>,
  onError: (error: Error) => void,
): Promise<Queue> {
  const boss = new PgBoss({
    connectionString: url,
    application_name: 'pullwright',
    max: 3,
    schedule: false,
    // Lapsed claims are found only this often.
    superviseIntervalSeconds: 2,
    monitorIntervalSeconds: 2,
  });
  boss.on('error', onError);
  await boss.start();
  for (const queueName of QUEUE_NAMES)
    await boss.createQueue(queueName, { ...QUEUE_OPTIONS, policy: 'key_strict_fifo' });

  return {
    leaseMs: LEASE_SECONDS * 1000,

    async add({ queueName, id, key, priority, group }, transaction) {
      const options = { singletonKey: key, priority, db: fromKysely(transaction) };
      await boss.send(queueName, { id }, group === undefined ? options : { ...options, group: { id: group } });
    },

    async claim(queueName, groupLimit) {
      const [job] = await boss.fetch<{ id: string }>(queueName, groupLimit ? { groupConcurrency: groupLimit } : {});
      if (!job) return undefined;
      // With its count, a call reaches only this attempt at the job.
      const attempt = { id: job.id, retryCount: job.retryCount };
      return {
        id: job.data.id,
        renew: async () => (await boss.touch(queueName, attempt)).affected > 0,
        complete: async () => void (await boss.deleteJob(queueName, attempt)),
        release: (delayMs) =>
          db.transaction().execute(async (transaction) => {
            const within = { db: fromKysely(transaction) };
            const { affected } = await boss.fail(queueName, attempt, undefined, within);
            if (affected === 0 || delayMs === 0) return;
            await boss.update(queueName, undefined, { ...within, id: job.id, startAfter: Math.ceil(delayMs / 1000) });
          }),
      };
    },

    pause: (signal) => sleep(POLL_MS, undefined, { signal }).catch(() => {}),
    close: () => boss.stop({ graceful: false }),
  };
}
