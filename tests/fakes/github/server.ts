import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { GIT_PATH, serveGit } from './git-transport.ts';
import { found, Refusal, Reply } from './http.ts';
import { actionRoutes } from './routes/actions.ts';
import { appRoutes, registrationRoutes } from './routes/apps.ts';
import { checkRoutes } from './routes/checks.ts';
import { downloadRoutes } from './routes/downloads.ts';
import { gitDataRoutes } from './routes/git-data.ts';
import { graphqlRoute } from './routes/graphql.ts';
import { issueRoutes } from './routes/issues.ts';
import { pullRoutes } from './routes/pulls.ts';
import { repositoryRoutes } from './routes/repositories.ts';
import { reviewRoutes } from './routes/reviews.ts';
import { covers } from './world.ts';

const API_ROUTES = [
  actionRoutes,
  appRoutes,
  checkRoutes,
  gitDataRoutes,
  issueRoutes,
  pullRoutes,
  repositoryRoutes,
  reviewRoutes,
].flat();

export async function serve(world, incoming, response) {
  try {
    const request = await read(world, incoming);
    const { method, path, query, body, token } = request;
    const record = { method, path, query, body, token };
    world.requests.push(record);
    let reply = await intercept(world, record, false);
    if (!reply) {
      const real = await answer(world, request, record);
      reply = (real.status !== 401 && (await intercept(world, record, true))) || real;
    }
    record.status = reply.status;
    await write(response, reply);
  } catch (error) {
    // A client may hang up whenever it likes.
    if (!['ERR_STREAM_PREMATURE_CLOSE', 'ERR_STREAM_UNABLE_TO_PIPE', 'ECONNRESET'].includes(error.code)) {
      world.problems.push(`${incoming.method} ${incoming.url}: ${error.stack}`);
    }
    response.destroy();
  }
}

async function read(world, incoming) {
  const { method, headers } = incoming;
  const url = new URL(incoming.url, world.url);
  const raw = await buffer(incoming);
  const isApi = url.pathname.startsWith(`${world.apiPrefix}/`);
  const isGraphql = url.pathname === world.graphqlPath;
  const path = isGraphql ? '/graphql' : url.pathname.slice(isApi ? world.apiPrefix.length : 0);
  const body = raw.length > 0 && headers['content-type']?.includes('json') ? JSON.parse(raw) : {};
  const [scheme = '', credential] = headers.authorization?.split(' ') ?? [];
  const token = scheme.toLowerCase() === 'basic' ? atob(credential).split(':')[1] : credential;
  const routes = isGraphql ? [graphqlRoute] : [...downloadRoutes, ...registrationRoutes, ...(isApi ? API_ROUTES : [])];
  return { method, headers, url, path, query: Object.fromEntries(url.searchParams), raw, body, token, routes };
}

async function intercept(world, record, after) {
  for (const interceptor of world.interceptors) {
    if (interceptor.after !== after || interceptor.times === 0 || !interceptor.matches(record)) continue;
    interceptor.times--;
    if (interceptor.reply) return interceptor.reply;
    await interceptor.callback(record);
  }
}

function answer(world, request, record) {
  if (GIT_PATH.test(request.url.pathname)) return serveGit(world, request);
  const caller = world.identify(request.token);
  if (!caller) return answerRoute(world, request);
  return world.rateLimits.meter(request, record, caller, () => answerRoute(world, request));
}

async function answerRoute(world, request) {
  try {
    const result = await dispatch(world, request);
    return result instanceof Reply ? result : new Reply(200, result);
  } catch (error) {
    if (error instanceof Refusal) return error.reply;
    throw error;
  }
}

function dispatch(world, request) {
  const route = request.routes.find(({ method, pattern }) => method === request.method && pattern.test(request.path));
  if (!route) {
    world.problems.push(`Unknown route: ${request.method} ${request.url.pathname}`);
    throw new Refusal(404, 'Not Found');
  }
  const groups = Object.entries(route.pattern.exec(request.path).groups ?? {});
  const params = Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value)]));
  const repo = params.repo && found(world.repositories.get(`${params.owner}/${params.repo}`.toLowerCase()));
  const caller = authorize(world, request, route.needs, repo);
  return route.handle({ ...request, world, params, repo, caller });
}

function authorize(world, request, needs, repo) {
  if (needs === 'nothing') return undefined;
  if (needs === 'app') {
    if (!world.app?.signed(request.token)) throw new Refusal(401, 'A JSON web token could not be decoded');
    return undefined;
  }
  const caller = world.identify(request.token);
  if (!caller) throw new Refusal(401, 'Bad credentials');
  if (repo?.private && !repo.isOpenTo(caller)) throw new Refusal(404, 'Not Found');
  const allowed = needs.split(';').some((alternative) => {
    const [name, level] = alternative.split('=');
    return covers(caller.permissions[name], level) && (!repo || level === 'read' || repo.isOpenTo(caller));
  });
  if (allowed) return caller;
  throw new Refusal(403, 'Resource not accessible by integration', {
    headers: { 'x-accepted-github-permissions': needs },
  });
}

async function write(response, { status, headers, body }) {
  if (body instanceof Readable) return pipeline(body, response.writeHead(status, headers));
  const isJson = body !== undefined && !Buffer.isBuffer(body);
  response.writeHead(status, { ...(isJson && { 'content-type': 'application/json; charset=utf-8' }), ...headers });
  response.end(isJson ? JSON.stringify(body) : body);
}
