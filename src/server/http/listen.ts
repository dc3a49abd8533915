import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ProblemDetails } from '../../contract/api.ts';
import { messageOf, UserError } from '../../contract/errors.ts';
import type { ServerContext } from '../context.ts';
import { Problem, type Route, send } from './route.ts';

const REQUEST_TIMEOUT_MS = 30_000;
/** Longer than a load balancer's usual minute, so that it is the one to hang up. */
const KEEP_ALIVE_MS = 65_000;
/** A reader that takes nothing for this long is hung up on, which frees its buffers and its place among the streams. */
const STALLED_MS = 60_000;
const CLOSING_MS = 5000;

type Compiled = Route & { pattern: URLPattern };

function sendProblem(response: ServerResponse, { status, message: detail, extra }: Problem): void {
  const title = STATUS_CODES[status] ?? 'Error';
  const problem: ProblemDetails = { type: 'about:blank', title, status, detail, errors: extra.errors };
  response.setHeaders(new Headers(extra.headers));
  send(response, status, 'application/problem+json', JSON.stringify(problem));
}

function decode(part: string | undefined): string | undefined {
  try {
    if (!part?.includes('%00')) return part && decodeURIComponent(part);
  } catch {}
  throw new Problem(400, 'The path is not well formed.');
}

function match(routes: readonly Compiled[], request: IncomingMessage) {
  const url = URL.parse(`http://server${request.url}`);
  if (!url) throw new Problem(400, 'The path is not well formed.');
  const { pathname } = url;
  const onPath = routes.filter(({ pattern }) => pattern.test({ pathname }));
  if (onPath.length === 0) throw new Problem(404, 'There is no such route. GET /openapi.json lists them.');
  const route = onPath.find(({ method }) => method === (request.method === 'HEAD' ? 'GET' : request.method));
  const allow = onPath.map(({ method }) => method).join(', ');
  if (!route) throw new Problem(405, `This route takes ${allow}.`, { headers: { allow } });
  const groups = Object.entries(route.pattern.exec({ pathname })?.pathname.groups ?? {});
  return { route, url, params: Object.fromEntries(groups.map(([name, part]) => [name, decode(part)])) };
}

async function problemFor(error: unknown, { store, folder, log }: ServerContext): Promise<Problem> {
  if (error instanceof Problem) return error;
  log.error({ err: error }, 'a request failed');
  const full = await folder.whyFull().catch(() => undefined);
  if (full) return new Problem(503, full, { headers: { 'retry-after': '30' } });
  return store.ping().then(
    () => new Problem(500, "The request failed. The server's log has the cause."),
    () => new Problem(503, 'The database is away. Try again.', { headers: { 'retry-after': '2' } }),
  );
}

export async function listen(context: ServerContext, routes: readonly Route[], port: number) {
  const { config, log, metrics } = context;
  const compiled = routes.map((route) => ({ ...route, pattern: new URLPattern({ pathname: route.path }) }));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const startedAt = performance.now();
    let path = 'none';
    response.setHeader('x-content-type-options', 'nosniff').setHeader('cache-control', 'no-store');
    try {
      const { route, url, params } = match(compiled, request);
      path = route.path;
      await route.handle({ request, response, url, params });
    } catch (error) {
      if (response.destroyed) return;
      const problem = await problemFor(error, context);
      if (response.headersSent) response.destroy();
      else sendProblem(response, problem);
    }
    // A client that cannot finish sending may never read the refusal.
    request.resume();
    const { statusCode: status } = response;
    metrics.add('pullwright_http_requests_total', 1, { route: path, status });
    // The route and never the address or headers, where a credential may stand.
    log.debug(
      { method: request.method, route: path, status, ms: Math.round(performance.now() - startedAt) },
      'request',
    );
  }

  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS }, answer);
  server.timeout = STALLED_MS;
  await once(server.listen(port, config.host), 'listening').catch((error) => {
    throw new UserError(`The server cannot listen: ${messageOf(error)}. Choose another PORT or HOST.`);
  });
  const { address, family, port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`,
    /** Lets requests under way finish, for a short while. */
    async close(): Promise<void> {
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const late = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
      await once(server.close(), 'close');
      clearInterval(idle);
      clearTimeout(late);
    },
  };
}
