import { once } from 'node:events';
import type { Logger } from 'pino';
import { UserError } from '../contract/errors.ts';
import { hasCredential, hasModelKey } from '../contract/model-access.ts';
import { addressOf, routeFor } from '../model/route.ts';
import { realPathIfPresent } from '../sandbox/paths.ts';
import { openStore } from '../store/store.ts';
import { RunAbandoned } from '../tasks/host.ts';
import { apiRoutes } from './api/routes.ts';
import type { Config } from './config.ts';
import type { ServerContext } from './context.ts';
import type { DataFolder } from './disk/data-folder.ts';
import { listen } from './http/listen.ts';
import { Problem, type Route, send, sendJson } from './http/route.ts';
import { bearerOf, isSameSecret, RunTokens, unauthorized } from './http/tokens.ts';
import { Metrics } from './metrics.ts';
import { pageRoutes } from './page/routes.ts';
import { Subprocess } from './subprocess/subprocess.ts';
import { cleanUpRegularly, consumeDeliveries, consumeRuns } from './worker/worker.ts';

const DEFAULT_PORT = 3000;

export type Role = 'serve' | 'worker';

export interface ServerOptions {
  role: Role;
  config: Config;
  log: Logger;
  folder: DataFolder;
  /** Take no more runs, and end when those in hand have. */
  draining: AbortSignal;
  /** Do not wait for them. */
  hurry: AbortSignal;
}

/** Refuses a process that could do nothing. */
export function checkRole(role: Role, { databaseUrl, apiToken, isApp, concurrency }: Config): void {
  if (role === 'worker' && !databaseUrl) {
    throw new UserError('A worker needs DATABASE_URL. Without PostgreSQL, "pullwright serve" does the work itself.');
  }
  if (role === 'serve' && !apiToken && !isApp) {
    throw new UserError(
      'There is nothing to serve. Set PULLWRIGHT_API_TOKEN for the run API, or make an App with "pullwright serve --register".',
    );
  }
  if (concurrency === 0 && (role === 'worker' || !databaseUrl)) {
    throw new UserError('With PULLWRIGHT_CONCURRENCY=0 no run would start. It is for "serve" beside workers.');
  }
}

/** A base URL that was left empty means the vendor's own, which the operator should learn before any code goes there. */
function logModelEndpoints({ config, log }: ServerOptions): void {
  if (!hasModelKey(config.model)) {
    log.warn('OPENAI_API_KEY is not set, nor is ANTHROPIC_API_KEY, so only verify can run');
    return;
  }
  // Where any model may be chosen, one of each family reaches every endpoint.
  const routes = (config.policy.models ?? [undefined, 'gpt-', 'claude-']).map((model) => routeFor(config.model, model));
  const usable = routes.filter((route) => hasCredential(route) || !route.isVendor);
  for (const endpoint of new Set(usable.map((route) => addressOf(route).shown))) {
    log.info({ endpoint }, 'model calls go to this endpoint');
  }
}

function logConfigWarnings({ config, log }: ServerOptions): void {
  const { models, limits } = config.policy;
  const dollars = [
    config.usdPerDay,
    ...config.usdPerOwnerMonth.values(),
    limits?.usd,
    limits?.usdPerThread,
    limits?.usdPerMonth,
  ];
  if (!models && dollars.some(Boolean)) {
    log.warn(
      'PULLWRIGHT_MODELS is not set, so a model with no known price can be chosen, which no limit in dollars stops',
    );
  }
  for (const root of config.workdirRoots) {
    if (!realPathIfPresent(root)) log.warn({ root }, 'a folder in PULLWRIGHT_WORKDIR_ROOTS does not exist');
  }
}

/** Aborts when the runs in hand should be left to another process. */
function handOverSignal({ config, log, draining, hurry }: ServerOptions): AbortSignal {
  const controller = new AbortController();
  const handOver = () => controller.abort(new RunAbandoned('Its process is shutting down.'));
  hurry.addEventListener('abort', handOver);
  draining.addEventListener('abort', () => {
    log.info({ seconds: config.drainMs / 1000 }, 'draining');
    setTimeout(handOver, config.drainMs).unref();
  });
  return controller.signal;
}

/** Serves and works until it has drained. */
export async function runServer(options: ServerOptions): Promise<void> {
  const { role, config, log, folder, draining } = options;
  const handOver = handOverSignal(options);
  await using opened = new AsyncDisposableStack();
  const store = await openStore({ ...config, onError: (err) => log.warn({ err }, 'the database connection failed') });
  opened.defer(store.close);
  const runTokens = new RunTokens(await store.secret('run-links'), config.linkMs);
  const subprocess = opened.use(new Subprocess(folder.temporary, log));
  const shared = { config, log, store, folder, runTokens, subprocess, metrics: new Metrics() };
  const app = config.isApp ? await (await import('./app/app.ts')).openApp(shared) : undefined;
  const context: ServerContext = { ...shared, app };

  const closing = new AbortController();
  const routes = healthRoutes(context, draining);
  if (role === 'serve') {
    // A huge schema or transcript must not keep a webhook, which may be a `stop`, from being decided.
    const apiContext = { ...context, subprocess: opened.use(new Subprocess(folder.temporary, log)) };
    routes.push(...(app?.routes ?? []), ...apiRoutes(apiContext, closing.signal), ...pageRoutes());
  }
  const port = config.port ?? (role === 'serve' ? DEFAULT_PORT : undefined);
  const http = port === undefined ? undefined : await listen(context, routes, port);
  if (http) opened.defer(http.close);
  if (config.concurrency > 0) logModelEndpoints(options);
  logConfigWarnings(options);
  log.info({ role, url: http?.url, database: config.databaseUrl ? 'postgres' : 'sqlite', app: config.isApp }, 'ready');
  if (role === 'serve') void app?.recoverMissed(draining);

  // Requests and webhooks are served to the last, since a draining run may wait for an approval or a stop.
  const background = [consumeDeliveries(context, closing.signal), cleanUpRegularly(context, draining)];
  await Promise.all([consumeRuns(context, draining, handOver), draining.aborted || once(draining, 'abort')]);
  closing.abort();
  await Promise.all(background);
}

function healthRoutes({ store, folder, metrics, config }: ServerContext, draining: AbortSignal): Route[] {
  return [
    { method: 'GET', path: '/healthz', handle: ({ response }) => sendJson(response, 200, { status: 'alive' }) },
    {
      method: 'GET',
      path: '/readyz',
      async handle({ response }) {
        if (draining.aborted) throw new Problem(503, 'The process is draining.');
        const full = await folder.whyFull();
        if (full) throw new Problem(503, full);
        await store.ping().catch(() => Promise.reject(new Problem(503, 'The database is away.')));
        sendJson(response, 200, { status: 'ready' });
      },
    },
    {
      method: 'GET',
      path: '/metrics',
      async handle({ request, response }) {
        if (config.metricsToken && !isSameSecret(bearerOf(request), config.metricsToken)) {
          throw unauthorized('Send PULLWRIGHT_METRICS_TOKEN as "Authorization: Bearer TOKEN".');
        }
        send(response, 200, 'text/plain; version=0.0.4; charset=utf-8', await metrics.render(store));
      },
    },
  ];
}
