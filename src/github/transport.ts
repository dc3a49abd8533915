import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Repository } from '../contract/request.ts';
import { anySignal, withGrace } from '../contract/stop.ts';
import { GitHubError, GitHubRefusal, isServerFault, RateLimited } from './errors.ts';

const MAX_ATTEMPTS = 4;
const REQUEST_TIMEOUT_MS = 60_000;
const SHORT_RATE_LIMIT_MS = 150_000;
/** GitHub's longest limit is by the hour. */
export const LONGEST_RATE_LIMIT_MS = 65 * 60_000;
/** Not worth a notice, and no reason for a stopped run to give up. */
const MOMENT_MS = 2000;

/** Lets a client wait out any rate limit. Without it, a limit of over 150 seconds is a `RateLimited` error. */
export interface RetryPolicy {
  /** Ends the wait. Calls still go out afterwards, within the bounds of `withGrace`. */
  stop: AbortSignal;
  onWait(notice: string): void;
}

export interface Sender {
  readonly access: {
    serverUrl: string;
    token(options?: { refresh?: boolean }): Promise<string>;
    retryDelayMs?: number;
  };
  readonly repository: Repository;
  readonly signal: AbortSignal | undefined;
  readonly retryPolicy?: RetryPolicy;
}

interface Call {
  method: string;
  url: string;
  headers: { authorization?: string };
  request?: { signal?: AbortSignal; repeatable?: boolean; graphql?: boolean; timeoutMs?: number };
}

interface Reply {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

interface Failure {
  status: number;
  message: string;
  headers: Reply['headers'];
}

/** Marks a write that leaves the same state however often it is sent. */
export const REPEATABLE = { request: { repeatable: true } };

/** Sends one call: with a fresh token after a 401, after a rate limit's pause, and again after a fault if that is safe. */
export function send<Options extends Call, Result extends Reply>(
  sender: Sender,
  request: (options: Options) => Result | Promise<Result>,
  call: Options,
): Promise<Result> {
  const { access, signal, retryPolicy } = sender;
  return withGrace(retryPolicy?.stop, async (expired) => {
    let token = await access.token();
    let refreshed = false;
    let [faults, limitedMs] = [0, 0];
    for (;;) {
      const timeout = AbortSignal.timeout(call.request?.timeoutMs ?? REQUEST_TIMEOUT_MS);
      // Octokit's inner hooks are bound to this very object, so a copy would not reach them.
      call.headers.authorization = `Bearer ${token}`;
      call.request = { ...call.request, signal: anySignal(signal, expired, timeout) };
      let failure: Failure | undefined;
      try {
        const reply = await request(call);
        failure = cutShort(reply) ?? (call.request.graphql ? graphqlFailure(reply) : undefined);
        if (!failure) return reply;
      } catch (error) {
        signal?.throwIfAborted();
        if (expired.aborted) throw explain(sender, call, STOPPED);
        failure = httpFailure(error);
      }

      const limitMs = rateLimitWait(failure);
      const repeatable = call.method === 'GET' || call.request.repeatable;
      if (limitMs !== undefined) {
        limitedMs += await waitOutLimit(sender, limitMs, limitedMs);
        token = await access.token();
      } else if (failure.status === 401 && !refreshed) {
        refreshed = true;
        token = await access.token({ refresh: true });
      } else if (failure.status >= 500 && repeatable && mayRetry(sender, ++faults)) {
        await backOff(sender, faults);
      } else {
        throw explain(sender, call, failure);
      }
    }
  });
}

const STOPPED: Failure = { status: 500, message: 'no answer arrived before the run was stopped', headers: {} };

/** Makes a write that must not happen twice. After a fault it looks for the result before it tries again. */
export async function createOnce<Result>(
  sender: Sender,
  steps: { create(): Promise<Result>; find(): Promise<Result | undefined> },
): Promise<Result> {
  for (let faults = 1; ; faults++) {
    try {
      return await steps.create();
    } catch (error) {
      if (!isServerFault(error)) throw error;
      await backOff(sender, faults);
      const found = await steps.find();
      if (found !== undefined) return found;
      if (!mayRetry(sender, faults)) throw error;
    }
  }
}

const mayRetry = ({ retryPolicy }: Sender, faults: number) => faults < (retryPolicy?.stop.aborted ? 2 : MAX_ATTEMPTS);

function backOff(sender: Sender, faults: number): Promise<void> {
  const delayMs = (sender.access.retryDelayMs ?? 1000) * 2 ** (faults - 1);
  return pause(sender, delayMs * (1 + Math.random() / 4));
}

/** A stop cuts it short, and the client's own signal rejects it. */
async function pause({ signal, retryPolicy }: Sender, ms: number): Promise<void> {
  const stop = retryPolicy?.stop.aborted && ms <= MOMENT_MS ? undefined : retryPolicy?.stop;
  await sleep(ms, undefined, { signal: anySignal(signal, stop) }).catch(() => signal?.throwIfAborted());
}

/** Gives the time that it waited. */
async function waitOutLimit(sender: Sender, askedMs: number, waitedMs: number): Promise<number> {
  const { access, retryPolicy } = sender;
  // A limit that outlasts its promised end is asked about less and less often.
  const waitMs = Math.max(askedMs, access.retryDelayMs ?? 1000, Math.min(waitedMs, 60_000));
  const mostMs = retryPolicy ? (retryPolicy.stop.aborted ? MOMENT_MS : LONGEST_RATE_LIMIT_MS) : SHORT_RATE_LIMIT_MS;
  if (waitedMs + waitMs > mostMs) throw new RateLimited(waitMs);
  const end = Date.now() + waitMs;
  if (waitMs > MOMENT_MS) {
    retryPolicy?.onWait(`GitHub's rate limit holds the run up until ${new Date(end).toISOString().slice(11, 16)} UTC.`);
  }
  await pause(sender, waitMs);
  if (retryPolicy?.stop.aborted && end - Date.now() > MOMENT_MS) throw new RateLimited(end - Date.now());
  return waitMs;
}

const requestErrorSchema = z.object({
  status: z.int(),
  message: z.string(),
  response: z.object({ headers: z.record(z.string(), z.string()) }).optional(),
});

function httpFailure(error: unknown): Failure {
  const { data } = requestErrorSchema.safeParse(error);
  if (!data) throw error;
  if (!data.response) return { status: data.status, message: `no answer arrived (${data.message})`, headers: {} };
  // A gateway's error is a whole HTML page.
  return { status: data.status, message: data.message.slice(0, 1000), headers: data.response.headers };
}

/** Octokit passes on JSON that it could not read to the end as text. */
function cutShort({ status, data, headers }: Reply): Failure | undefined {
  const isJson = String(headers['content-type']).includes('json');
  const broken = isJson && status !== 204 && typeof data === 'string' && headers['content-length'] !== '0';
  return broken ? { status: 502, message: 'The answer was cut short.', headers } : undefined;
}

const graphqlReplySchema = z.object({
  errors: z.array(z.object({ type: z.string().default(''), message: z.string() })).default([]),
});

/** GraphQL reports its errors under a 200. */
function graphqlFailure({ data, headers }: Reply): Failure | undefined {
  const [error] = graphqlReplySchema.parse(data).errors;
  const statuses: Record<string, number> = { RATE_LIMITED: 429, FORBIDDEN: 403, NOT_FOUND: 404 };
  return error && { status: statuses[error.type] ?? 422, message: error.message, headers };
}

function rateLimitWait({ status, message, headers }: Failure): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfter = Number(headers['retry-after']);
  if (retryAfter >= 0) return retryAfter * 1000;
  const reset = Number(headers['x-ratelimit-reset']);
  if (headers['x-ratelimit-remaining'] === '0' && reset > 0) return Math.max(0, (reset + 1) * 1000 - Date.now());
  return status === 429 || /rate limit/i.test(message) ? 60_000 : undefined;
}

function explain({ access, repository }: Sender, call: Call, failure: Failure): Error {
  if (failure.status === 401) {
    const message = `${access.serverUrl} refused the token: it is wrong, expired or revoked. Supply a valid GitHub token.`;
    return new GitHubRefusal('credentials', message);
  }
  if (failure.status === 403 && /Resource not accessible/i.test(failure.message)) {
    return new GitHubRefusal(
      'permission',
      `The GitHub token lacks the permission ${neededPermission(call, failure)} on ${repository.owner}/${repository.name}. ` +
        'In a workflow, add it under `permissions:`; for an App or a personal token, grant it in their settings.',
    );
  }
  return new GitHubError(`${call.method} ${call.url}`, failure.status, failure.message);
}

const PERMISSION_BY_ROUTE: [RegExp, string][] = [
  [/\/actions\//, 'actions'],
  [/\/check-runs/, 'checks'],
  [/\/pulls/, 'pull-requests'],
  [/\/issues/, 'issues'],
];

function neededPermission(call: Call, { headers }: Failure): string {
  // As in `issues=write; pull_requests=write`: semicolons part alternatives, commas join what is needed together.
  const accepted = String(headers['x-accepted-github-permissions'] ?? '');
  const spell = (permission: string) => `\`${permission.trim().replaceAll('_', '-').replace('=', ': ')}\``;
  if (accepted) {
    const alternatives = accepted.split(';').map((group) => group.split(',').map(spell).join(' and '));
    return alternatives.join(' or ');
  }
  if (call.request?.graphql) return '`pull-requests: write` or `contents: write` (both are needed)';
  const name = PERMISSION_BY_ROUTE.find(([route]) => route.test(call.url))?.[1] ?? 'contents';
  return spell(`${name}=${call.method === 'GET' ? 'read' : 'write'}`);
}
