import type { ServerContext } from '../context.ts';
import { Problem, type Route, send, sendJson } from './route.ts';
import { bearerOf, isSameSecret, unauthorized } from './tokens.ts';

export function healthRoutes({ store, folder, metrics, config }: ServerContext, draining: AbortSignal): Route[] {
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
