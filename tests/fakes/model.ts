// A scripted server of all three model APIs. It refuses what real ones do, and bills by the prefix that requests share.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { chat } from './model-chat.ts';
import { messages } from './model-messages.ts';
import { createMeter } from './model-meter.ts';
import { httpError, send } from './model-replies.ts';
import { responses } from './model-responses.ts';

export { call, faults, replay, say } from './model-replies.ts';
export * from './model-requests.ts';

export const MODEL_KEY = 'sk-test-0123456789abcdefghij';

const APIS = { '/v1/responses': responses, '/v1/messages': messages, '/v1/chat/completions': chat };

/**
 * `script` is a list of replies, used one for each request, or one function that answers every request.
 * A reply is `say(...)`, `call(...)`, a list of those, one of `faults`, or an (async) function from the request to any
 * of them. Options: `apiKey` (null accepts any), `window` in tokens, and `refuse(request, body)`, which may return a fault
 * that uses up no reply, to play a server with quirks.
 */
export async function startModel(script = [], { apiKey = MODEL_KEY, window = Infinity, refuse } = {}) {
  const queue = Array.isArray(script) ? [...script] : [];
  const responder = Array.isArray(script) ? undefined : script;
  const meter = createMeter();
  /** Every request that bore the right key, refused ones too, in the form of the Responses API. */
  const requests = [];
  /** The same requests as they came: `api`, `headers` and `body`. */
  const received = [];
  /** For each request, `receivedAt` and `answeredAt` on the clock of `performance.now()`. */
  const timings = [];
  /** Faults of the client or the script. A test expects none. */
  const problems = [];

  function problem(message, status = 400) {
    problems.push(message);
    return httpError(status, { type: 'invalid_request_error', message });
  }

  async function choose(api, body, request, size) {
    const violation = api.findViolation(body);
    if (violation) return problem(violation);
    if (size.tokens > window) return httpError(400, api.overflow(size.tokens, window));
    let reply = refuse?.(request, body) ?? queue.shift() ?? responder;
    while (typeof reply === 'function') reply = await reply(request);
    return reply ?? problem(`The script has no reply for request ${requests.length}.`);
  }

  async function serve(incoming, response) {
    const json = await text(incoming);
    const timing = { receivedAt: performance.now(), answeredAt: undefined };
    const api = APIS[incoming.url.split('?')[0]];
    if (incoming.method !== 'POST' || !api) {
      return send(response, problem(`Unknown route: ${incoming.method} ${incoming.url}`, 404), { api: responses });
    }
    const { authorization } = incoming.headers;
    if (apiKey !== null && authorization !== `Bearer ${apiKey}`) {
      const message = `Incorrect API key provided: ${authorization?.replace('Bearer ', '')}.`;
      return send(response, httpError(401, { type: 'invalid_request_error', code: 'invalid_api_key', message }), {
        api,
      });
    }
    const body = JSON.parse(json);
    const request = api.normalise(body);
    received.push({ api: api.name, headers: incoming.headers, body });
    requests.push(request);
    timings.push(timing);
    const size = meter.measure(request);
    send(response, await choose(api, body, request, size), { api, body, model: request.model, bill: size.bill });
    timing.answeredAt = performance.now();
  }

  const server = createServer((incoming, response) =>
    serve(incoming, response).catch((error) => {
      // A client may hang up while it is still sending.
      if (incoming.complete) send(response, problem(`The script threw: ${error.stack}`), { api: responses });
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    /** The base URL, `/v1` included. */
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    received,
    timings,
    problems,
    push: (...replies) => void queue.push(...replies),
    /** How many replies of the script are still unused. */
    remaining: () => queue.length,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
