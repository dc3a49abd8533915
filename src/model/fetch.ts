// The `fetch` that the SDKs are given. Node's own has one proxy for the whole process, and costs far more memory.
import type { Agent, IncomingMessage } from 'node:http';
import { UserError } from '../contract/errors.ts';
import { Fault } from './faults.ts';

/** An SDK aborts when we stop at the last event. A response that ends this soon leaves its connection for the next. */
const LINGER_MS = 500;

function agentFor(HttpAgent: typeof Agent, proxyEnv: NodeJS.ProcessEnv): Agent {
  try {
    return new HttpAgent({ keepAlive: true, proxyEnv });
  } catch {
    // Node's own message would show the proxy's password.
    throw new UserError('HTTPS_PROXY or HTTP_PROXY is not a URL. Write it as http://HOST:PORT.');
  }
}

function responseOf(incoming: IncomingMessage, signal: AbortSignal | null | undefined): Response {
  let isWanted = true;
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      incoming.on('data', (chunk) => isWanted && stream.enqueue(chunk)).on('end', () => isWanted && stream.close());
      incoming.on('error', (error) => stream.error(error));
      signal?.addEventListener('abort', () => {
        stream.error(signal.reason);
        discardRest();
      });
    },
    cancel: discardRest,
  });
  function discardRest() {
    isWanted = false;
    if (incoming.complete) return;
    incoming.socket.unref();
    setTimeout(() => incoming.complete || incoming.destroy(), LINGER_MS).unref();
  }
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(body, { status: incoming.statusCode, headers });
}

/** `env` is read for proxy settings. A server that sends nothing for `idleMs` is given up. */
export function createFetch(env: NodeJS.ProcessEnv, idleMs: number): typeof fetch {
  const agents = new Map([['http:', agentFor(process.getBuiltinModule('http').Agent, env)]]);
  return (input, { method, headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      const url = new URL(String(input));
      const http = url.protocol === 'https:' ? process.getBuiltinModule('https') : process.getBuiltinModule('http');
      const agent = agents.get(url.protocol) ?? agentFor(http.Agent, env);
      agents.set(url.protocol, agent);
      const options = { method, agent, headers: Object.fromEntries(new Headers(headers)), timeout: idleMs };
      const request = http.request(url, options);
      let incoming: IncomingMessage | undefined;
      signal?.addEventListener('abort', () => incoming ?? request.destroy(signal.reason));
      request.on('error', reject).on('timeout', () => {
        (incoming ?? request).destroy(new Fault('passing', `The server sent nothing for ${idleMs / 1000} s.`));
      });
      request.on('response', (response) => {
        incoming = response;
        resolve(Promise.try(responseOf, response, signal));
      });
      request.end(body);
    });
}
