// One request and its stream of events. The SDK decodes the stream, but the bytes travel over node:http: the SDK's
// client needs `fetch`, whose cost in start-up time and memory is in docs/runtime.md, and it reads process.env.
import type { Agent, IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { OpenAI } from 'openai/client';
import { APIError } from 'openai/core/error';
import { Stream } from 'openai/core/streaming';
import { messageOf, UserError } from '../contract/errors.ts';
import { Fault, faultFrom } from './faults.ts';
import { type Reply, readReply } from './reply.ts';

export interface Endpoint {
  url: URL;
  apiKey: string;
  /** Read for proxy settings. */
  env: NodeJS.ProcessEnv;
  idleMs: number;
}

export type Transport = (body: Buffer, signal: AbortSignal) => Promise<Reply>;

/** The decoder takes only its logger from a client, and without one it prints to the console. */
const QUIET_CLIENT = { logger: console, logLevel: 'off' } as unknown as OpenAI;
const NO_CONNECTION =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|EPROTO|ERR_PROXY)|CERT|SIGNATURE/;

function retryAfterMs(headers: IncomingHttpHeaders) {
  const { 'retry-after': after, 'retry-after-ms': afterMs } = headers;
  const readings = [Number(afterMs), Number(after) * 1000, Date.parse(after ?? '') - Date.now()];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** The error within an error body, which may be a gateway's page and not JSON at all. */
function errorIn(body: string): unknown {
  try {
    const json = JSON.parse(body);
    return json.error ?? (json.detail ? JSON.stringify(json.detail) : json);
  } catch {
    return body.trimStart().startsWith('<') ? undefined : body;
  }
}

async function read(response: IncomingMessage): Promise<Reply> {
  const { statusCode: status, headers } = response;
  if (status !== 200) throw faultFrom(errorIn(await text(response)), { status, retryAfterMs: retryAfterMs(headers) });
  if (/html|application\/json/.test(headers['content-type'] ?? '')) {
    throw faultFrom(errorIn(await text(response)), { status });
  }
  // The decoder reads only `body`. Stopping at the terminal event must leave the connection fit for the next request.
  const source = { body: response.iterator({ destroyOnReturn: false }) } as unknown as Response;
  const reply = await readReply(Stream.fromSSEResponse(source, new AbortController(), QUIET_CLIENT));
  response.socket?.unref();
  response.resume();
  return reply;
}

function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof APIError) return faultFrom(error.error);
  const { code = '' } = error as NodeJS.ErrnoException;
  if (NO_CONNECTION.test(code)) return new Fault('unreachable', code);
  return new Fault('passing', `The connection broke: ${messageOf(error) || code}`);
}

function agentFor(HttpAgent: typeof Agent, proxyEnv: NodeJS.ProcessEnv): Agent {
  try {
    return new HttpAgent({ keepAlive: true, proxyEnv });
  } catch {
    // Node's own message would show the proxy's password.
    throw new UserError('HTTPS_PROXY or HTTP_PROXY is not a URL. Write it as http://HOST:PORT.');
  }
}

export function createTransport({ url, apiKey, env, idleMs }: Endpoint): Transport {
  const http = url.protocol === 'https:' ? process.getBuiltinModule('https') : process.getBuiltinModule('http');
  const agent = agentFor(http.Agent, env);
  const headers = {
    'content-type': 'application/json',
    accept: 'text/event-stream',
    'user-agent': 'pullwright',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };

  return async (body, signal) => {
    const request = http.request(url, { method: 'POST', agent, headers, signal, timeout: idleMs });
    try {
      return await new Promise<Reply>((resolve, reject) => {
        request.on('error', reject);
        request.on('timeout', () => {
          reject(new Fault('passing', `The server sent nothing for ${idleMs / 1000} s.`));
          request.destroy();
        });
        request.on('response', (response) => read(response).then(resolve, reject));
        request.end(body);
      });
    } catch (error) {
      request.destroy();
      signal.throwIfAborted();
      throw asFault(error);
    }
  };
}
