// What the fake model can answer, and how each answer goes over the wire.
import { randomBytes } from 'node:crypto';

const newId = (prefix) => `${prefix}_${randomBytes(8).toString('hex')}`;

/** A tool call. `args` is an object, or a string to send as it is. */
export const call = (name, args = {}) => ({
  type: 'function_call',
  name,
  arguments: typeof args === 'string' ? args : JSON.stringify(args),
});

/** An assistant message: commentary when it comes with a call, and otherwise the final answer. */
export const say = (text) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text, annotations: [] }],
});

function outputOf(reply) {
  const items = [reply].flat();
  const phase = items.some((item) => item.type === 'function_call') ? 'commentary' : 'final_answer';
  return [
    { id: newId('rs'), type: 'reasoning', summary: [], encrypted_content: newId('encrypted') },
    ...items.map((item) =>
      item.type === 'message'
        ? { id: newId('msg'), status: 'completed', phase, ...item }
        : { id: newId('fc'), call_id: newId('call'), status: 'completed', ...item },
    ),
  ];
}

function open(response, events, { api }) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return events.map(api.frame).join('');
}

/** Streams these events as they are. */
export const replay = (events) => ({ send: (response, exchange) => response.end(open(response, events, exchange)) });

export const httpError = (status, error, headers = {}) => ({
  send: (response, { api }) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify(api.errorBody(error))),
});

/** Everything but the terminal event, and then `finish(response, body)`. */
const broken = (reply, finish) => ({
  send(response, exchange) {
    const { eventsOf, closingEvents } = exchange.api;
    finish(response, open(response, eventsOf(outputOf(reply), exchange).slice(0, -closingEvents), exchange));
  },
});

/** Lets a test of retries run without waiting. */
const AT_ONCE = { 'retry-after-ms': '1' };

export const faults = {
  http: httpError,
  rateLimit: (headers = AT_ONCE) => httpError(429, { code: 'rate_limit_exceeded', message: 'Slow down.' }, headers),
  serverError: (status = 500, headers = AT_ONCE) =>
    httpError(status, { type: 'server_error', message: 'The server had an error.' }, headers),
  quota: () => httpError(429, { type: 'insufficient_quota', code: 'insufficient_quota', message: 'No quota left.' }),
  unknownModel: () => httpError(404, { code: 'model_not_found', message: 'The model does not exist.' }),
  /** The connection drops after the reply's items. */
  reset: (reply = []) => broken(reply, (response, body) => response.write(body, () => response.destroy())),
  /** The body ends inside an event. */
  cut: (reply = []) => broken(reply, (response, body) => response.end(body.slice(0, -20))),
  /** The body ends cleanly, with no terminal event. */
  unfinished: (reply = []) => broken(reply, (response, body) => response.end(body)),
  /** The stream stays open and silent until the client gives up. */
  stall: (reply = []) => broken(reply, (response, body) => response.write(body)),
  errorEvent: (code = 'server_error', message = 'Something broke.') => ({
    send: (response, exchange) => response.end(open(response, [exchange.api.errorEvent(code, message)], exchange)),
  }),
  /** Only the Responses API has this. */
  failed: (error = { code: 'server_error', message: 'Something broke.' }) =>
    replay([{ type: 'response.failed', response: { status: 'failed', error, output: [] } }]),
  /** The output limit fell inside the reply's last item. */
  incomplete: (reply = [], reason = 'max_output_tokens') => ({
    send(response, exchange) {
      const output = outputOf(reply);
      output.at(-1).status = 'incomplete';
      response.end(open(response, exchange.api.eventsOf(output, exchange, reason), exchange));
    },
  }),
};

export function send(response, reply, exchange) {
  if (reply.send) reply.send(response, exchange);
  else response.end(open(response, exchange.api.eventsOf(outputOf(reply), exchange), exchange));
}
