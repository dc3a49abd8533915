import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../contract/errors.ts';
import { RateLimited } from '../../github/errors.ts';
import { consume, type JobOutcome } from '../../queue/consume.ts';
import { DAY_MS } from '../../store/spend.ts';
import type { GitHubApp, ServerContext } from '../context.ts';
import { RunAttempt } from './run-attempt.ts';

const DELIVERIES_AT_ONCE = 8;
/** The pause after each failure. Later deliveries with the same key wait meanwhile. */
const DELIVERY_RETRY_SECONDS = [1, 2, 5, 15, 30, 60];

/** A run that waits for its folder holds no slot, and looks less often the further back it stands. */
const FOLDER_WAIT = { msARun: 500, mostMs: 30_000 };

const FULL_DISK_WAIT_MS = 5000;
const CLEAN_UP_EVERY_MS = 60_000;
/** A round a minute keeps well inside a token's hourly requests. */
const PULLS_A_ROUND = 5;
const BUSY = { checkMs: 20, checks: 50, share: 0.4 };

/** Answering a webhook cannot wait and handling one can, so under a burst the handling gives way, for a second at most. */
async function waitWhileBusy(): Promise<void> {
  for (let check = 0; check < BUSY.checks; check++) {
    const before = performance.eventLoopUtilization();
    await sleep(BUSY.checkMs);
    if (performance.eventLoopUtilization(before).utilization < BUSY.share) return;
  }
}

/** Undefined where another attempt is of no use. */
function pauseAfter(error: unknown, attempts: number): number | undefined {
  const seconds = DELIVERY_RETRY_SECONDS[attempts - 1];
  if (!seconds) return undefined;
  if (error instanceof RateLimited) return error.retryAfterMs;
  return error instanceof UserError ? undefined : seconds * 1000;
}

async function handleDelivery({ store, log, metrics }: ServerContext, app: GitHubApp, id: string): Promise<JobOutcome> {
  const taken = await store.inbox.take(id);
  if (!taken) return 'done';
  let result = 'handled';
  try {
    if (taken.attempts > DELIVERY_RETRY_SECONDS.length + 1) throw new UserError('Each process that took it died.');
    await app.handle(taken.delivery);
  } catch (err) {
    const againInMs = pauseAfter(err, taken.attempts);
    result = againInMs ? 'retried' : 'dropped';
    log[againInMs ? 'warn' : 'error']({ err, deliveryId: id, event: taken.delivery.name }, `webhook ${result}`);
    if (againInMs) return { againInMs };
  } finally {
    metrics.add('pullwright_deliveries_total', 1, { result });
  }
  await (result === 'handled' ? store.inbox.markHandled(id) : store.inbox.forget(id));
  return 'done';
}

async function handleRun(
  context: ServerContext,
  id: string,
  lost: AbortSignal,
  handOver: AbortSignal,
): Promise<JobOutcome> {
  const { store, folder, metrics, log } = context;
  // This worker would fail every run in the queue, one after another.
  const full = await folder.whyFull();
  if (full) {
    log.warn({ runId: id, reason: full }, 'run put off');
    return { againInMs: FULL_DISK_WAIT_MS };
  }
  const ahead = await store.runs.writersAhead(id);
  if (ahead > 0) return { againInMs: Math.min(ahead * FOLDER_WAIT.msARun, FOLDER_WAIT.mostMs) };
  const attempt = await store.begin(id);
  if (!attempt) return 'done';
  if (attempt.followsDeath) metrics.add('pullwright_run_restarts_total');
  metrics.add('pullwright_worker_runs');
  try {
    return await new RunAttempt(context, attempt, lost).run(handOver);
  } finally {
    metrics.add('pullwright_worker_runs', -1);
  }
}

/** Takes runs until `draining` aborts, and resolves when those in hand have ended or been handed over. */
export function consumeRuns(context: ServerContext, draining: AbortSignal, handOver: AbortSignal): Promise<void> {
  const { store, config, log } = context;
  return consume(store.queue, {
    queueName: 'runs',
    concurrency: config.concurrency,
    groupLimit: config.concurrencyPerGroup,
    handle: (id, lost) => handleRun(context, id, lost, handOver),
    signal: draining,
    onError: (err) => log.warn({ err }, 'the queue of runs failed'),
  });
}

export async function consumeDeliveries(context: ServerContext, signal: AbortSignal): Promise<void> {
  const { store, app, log } = context;
  if (!app) return;
  await consume(store.queue, {
    queueName: 'deliveries',
    concurrency: DELIVERIES_AT_ONCE,
    handle: (id) => waitWhileBusy().then(() => handleDelivery(context, app, id)),
    signal,
    onError: (err) => log.warn({ err }, 'the queue of webhooks failed'),
  });
}

/** Finds the merges that no webhook told of, by asking GitHub about each of our open pull requests once a day. */
async function checkOpenPulls({ store, app, config }: ServerContext): Promise<void> {
  if (!app && !config.github) return;
  for (let count = 0; count < PULLS_A_ROUND; count++) {
    const due = await store.usage.takeUncheckedPull(new Date(Date.now() - DAY_MS).toISOString());
    if (!due) return;
    const [owner = '', name = ''] = due.repository.split('/');
    const access = app ? await app.accessTo({ owner, name }) : config.github;
    if (!access) return;
    const [{ connect }, { getPull }] = await Promise.all([
      import('../../github/client.ts'),
      import('../../github/pulls.ts'),
    ]);
    const { merged, state } = await getPull(connect(access, { owner, name }, AbortSignal.timeout(10_000)), due.number);
    await store.usage.setPullState(due.repository, due.number, merged ? 'merged' : state);
  }
}

/** Every process does all of it: each step is safe to repeat, and the disk is the machine's own. */
export async function cleanUpRegularly(context: ServerContext, signal: AbortSignal): Promise<void> {
  const { config, store, folder, log } = context;
  const steps = [
    folder.sweep,
    async () => {
      const bytes = await folder.cache.trim();
      if (bytes > config.cacheBytes) log.warn({ bytes }, 'what is in use exceeds PULLWRIGHT_CACHE_GB');
    },
    async () => {
      const runs = await store.expire(config.retentionMs);
      if (runs > 0) log.info({ runs }, 'old runs expired');
    },
    () => checkOpenPulls(context),
  ];
  do {
    for (const step of steps) if (!signal.aborted) await step().catch((err) => log.warn({ err }, 'a clean-up failed'));
  } while (await sleep(CLEAN_UP_EVERY_MS, true, { signal }).catch(() => false));
}
