import type { ProbotOctokit } from 'probot';
import { z } from 'zod';
import type { Delivery } from '../../store/types.ts';
import { HANDLED_EVENTS } from './deliveries.ts';
import { inTime, statusOf } from './probot.ts';

const WINDOW_MS = 60 * 60_000;
/** Probot also answers 202, when a handler is slow: the delivery may not have been kept. */
const KEPT = 200;

const attemptSchema = z.object({
  // These have outgrown a double, and Octokit then gives a bigint.
  id: z.union([z.int(), z.bigint()]),
  guid: z.string(),
  delivered_at: z.iso.datetime({ offset: true }).transform(Date.parse),
  status_code: z.int().nullable(),
  event: z.string(),
  action: z.string().nullable(),
});
const contentSchema = z.object({ request: z.object({ payload: z.unknown() }) });

type Attempt = z.infer<typeof attemptSchema>;

/**
 * GitHub never retries a webhook. This reads its log of the last hour and fetches what did not arrive, oldest first.
 * Asking GitHub to send them again would lose their order, and needs the server to be reachable.
 */
export class MissedDeliveries {
  readonly #asApp: ProbotOctokit;
  #fetched = new Set<string>();

  constructor(asApp: ProbotOctokit) {
    this.#asApp = asApp;
  }

  /** Returns how many it handed over. */
  async recover(receive: (delivery: Omit<Delivery, 'key'>) => Promise<void>): Promise<number> {
    const attempts = (await this.#recentAttempts()).reverse();
    const byDelivery = Map.groupBy(attempts, ({ guid }) => guid);
    this.#fetched = this.#fetched.intersection(byDelivery);
    let count = 0;
    for (const [guid, tries] of byDelivery) {
      const [first] = tries;
      if (!first || !isHandled(first) || this.#fetched.has(guid)) continue;
      if (tries.some(({ status_code }) => status_code === KEPT)) continue;
      const payload = await this.#payloadOf(first);
      if (payload) {
        await receive({ id: guid, name: first.event, payload });
        count++;
      }
      this.#fetched.add(guid);
    }
    return count;
  }

  /** One that GitHub no longer has must not hold up the rest. */
  async #payloadOf({ id }: Attempt): Promise<unknown> {
    try {
      const { data } = await this.#asApp.request(`GET /app/hook/deliveries/${id}`, inTime());
      return contentSchema.parse(data).request.payload;
    } catch (error) {
      if (statusOf(error) === 404) return undefined;
      throw error;
    }
  }

  /** Newest first. */
  async #recentAttempts(): Promise<Attempt[]> {
    const since = Date.now() - WINDOW_MS;
    const attempts: Attempt[] = [];
    for await (const { data } of this.#asApp.paginate.iterator('GET /app/hook/deliveries', { per_page: 100 })) {
      const page = z.array(attemptSchema).parse(data);
      const recent = page.filter(({ delivered_at }) => delivered_at >= since);
      attempts.push(...recent);
      if (recent.length < page.length) break;
    }
    return attempts;
  }
}

const isHandled = ({ event, action }: Attempt) =>
  HANDLED_EVENTS.some((handled) => handled === (action ? `${event}.${action}` : event));
