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

function itemEvents(item, output_index) {
  const at = { item_id: item.id, output_index };
  const frame = (blank, ...deltas) => [
    { type: 'response.output_item.added', output_index, item: { ...item, ...blank } },
    ...deltas,
    { type: 'response.output_item.done', output_index, item },
  ];
  if (item.type === 'reasoning') return frame({ encrypted_content: 'partial' });
  if (item.type === 'function_call') {
    return frame(
      { status: 'in_progress', arguments: '' },
      { type: 'response.function_call_arguments.delta', ...at, delta: item.arguments },
      { type: 'response.function_call_arguments.done', ...at, arguments: item.arguments },
    );
  }
  const [part] = item.content;
  const inPart = { ...at, content_index: 0 };
  return frame(
    { status: 'in_progress', content: [] },
    { type: 'response.content_part.added', ...inPart, part: { ...part, text: '' } },
    { type: 'response.output_text.delta', ...inPart, delta: part.text },
    { type: 'response.output_text.done', ...inPart, text: part.text },
    { type: 'response.content_part.done', ...inPart, part },
  );
}

function eventsOf(output, { model, bill }, ending = { status: 'completed' }) {
  const response = { id: newId('resp'), object: 'response', model, error: null, incomplete_details: null };
  return [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
    ...output.flatMap(itemEvents),
    { type: `response.${ending.status}`, response: { ...response, output, usage: bill(output), ...ending } },
  ];
}

function open(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const frames = events.map((event, sequence_number) => ({ sequence_number, ...event }));
  return frames.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

/** Streams these events as they are. */
export const replay = (events) => ({ send: (response) => response.end(open(response, events)) });

export const httpError = (status, error, headers = {}) => ({
  send: (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify({ error })),
});

/** Everything but the terminal event, and then `finish(response, body)`. */
const broken = (reply, finish) => ({
  send: (response, exchange) => finish(response, open(response, eventsOf(outputOf(reply), exchange).slice(0, -1))),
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
  errorEvent: (code = 'server_error', message = 'Something broke.') => replay([{ type: 'error', code, message }]),
  failed: (error = { code: 'server_error', message: 'Something broke.' }) =>
    replay([{ type: 'response.failed', response: { status: 'failed', error, output: [] } }]),
  /** The output limit fell inside the reply's last item. */
  incomplete: (reply = [], reason = 'max_output_tokens') => ({
    send(response, exchange) {
      const output = outputOf(reply);
      output.at(-1).status = 'incomplete';
      response.end(
        open(response, eventsOf(output, exchange, { status: 'incomplete', incomplete_details: { reason } })),
      );
    },
  }),
};

export function send(response, reply, exchange) {
  if (reply.send) reply.send(response, exchange);
  else response.end(open(response, eventsOf(outputOf(reply), exchange)));
}
