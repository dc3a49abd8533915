import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { ContextOverflow, createModelClient } from '../../src/model/client.ts';
import { call, faults, MODEL_KEY, replay, say, startModel } from '../fakes/model.ts';

const { signal } = new AbortController();
const parameters = { type: 'object', properties: {}, additionalProperties: false };
const PREAMBLE = {
  model: 'gpt-6.1-sol',
  effort: 'low',
  cacheKey: 'owner/'.repeat(20),
  instructions: 'Work.',
  tools: [{ name: 'look', description: 'Looks.', parameters, strict: true }],
};
const IMAGE = 'data:image/png;base64,';
const HISTORY = [
  { type: 'prompt', role: 'developer', text: 'Rules.', endsSharedPrefix: true },
  { type: 'prompt', role: 'user', text: 'Go.', images: [{ name: 'a.png', dataUrl: `${IMAGE}USER` }] },
  { type: 'reasoning', id: 'rs_1', encrypted_content: 'thoughts' },
  { type: 'message', id: 'msg_1', phase: 'commentary', content: [{ text: 'Looking.' }] },
  { type: 'function_call', id: 'fc_1', call_id: 'c1', name: 'look', arguments: '{}' },
  { type: 'function_call_output', call_id: 'c1', output: 'Seen.', images: [`${IMAGE}TOOL`] },
];

async function connect(script, optionsFor = () => ({}), server = {}, preamble = {}) {
  const model = await startModel(script, server);
  onTestFinished(model.close);
  const events = [];
  const options = { apiKey: MODEL_KEY, baseUrl: model.url, retryPolicy: { firstDelayMs: 1 }, ...optionsFor(model.url) };
  const session = createModelClient(options).open({ ...PREAMBLE, ...preamble }, (type, data) =>
    events.push({ type, ...data }),
  );
  const respond = () => session.respond(HISTORY, { signal, textOnly: true });
  return { model, events, respond, failure: () => respond().catch((error) => error) };
}

const answer = { items: [{ type: 'reasoning' }, { content: [{ text: 'Fine.' }] }] };
const page = (status) => ({
  send: (response) => response.writeHead(status, { 'content-type': 'text/html' }).end('<html>Hello</html>'),
});

describe.each(['responses', 'messages', 'chat'])('a passing fault in %s', (api) => {
  const connectTo = (script, options) => connect(script, () => ({ api, ...options }));

  test.each([
    ['429 with Retry-After', faults.rateLimit({ 'retry-after': '0' })],
    ['429 without it', faults.rateLimit({})],
    ['500', faults.serverError(500, {})],
    ["a gateway's page", page(502)],
    ['a dropped connection', faults.reset(call('look'))],
    ['a body that ends inside an event', faults.cut(call('look'))],
    ['no terminal event', faults.unfinished(call('look'))],
    ['an error event', faults.errorEvent()],
    ['a rate limit inside a 200', faults.errorEvent('rate_limit_exceeded')],
    ['an overload inside a 200', faults.errorEvent('overloaded_error', 'Overloaded')],
    ...(api === 'responses'
      ? [
          ['a failed response', faults.failed()],
          ['a failed response with no reason', faults.failed(null)],
        ]
      : []),
  ])('such as %s is retried with the same request', async (_, fault) => {
    const { respond, model, events } = await connectTo([fault, say('Fine.')]);
    expect(await respond()).toMatchObject(answer);
    expect(model.requests).toEqual([model.requests[0], model.requests[0]]);
    expect(events).toMatchObject([{ type: 'model.retrying', attempt: 1 }]);
  });

  test.each([
    ['before the headers', { send() {} }],
    ['in the stream', faults.stall(call('look'))],
  ])('such as silence %s is retried', async (_, fault) => {
    const { respond, events } = await connectTo([fault, say('Fine.')], { retryPolicy: { idleMs: 500 } });
    expect(await respond()).toMatchObject(answer);
    expect(events[0].reason).toContain('sent nothing');
  });

  test('waits as long as the server asks', async () => {
    const { respond, model } = await connectTo([faults.rateLimit({ 'retry-after': '0.3' }), say('Fine.')]);
    await respond();
    expect(model.timings[1].receivedAt - model.timings[0].receivedAt).toBeGreaterThan(295);
  });

  test.each(['3600', 'Fri, 01 Jan 2100 00:00:00 GMT'])('is not waited out for %s', async (after) => {
    const { failure, model } = await connectTo([faults.rateLimit({ 'retry-after': after })]);
    expect((await failure()).message).toContain('Try again later');
    expect(model.requests).toHaveLength(1);
  });

  test('shares one budget with faults of other kinds, and backs off', async () => {
    const mixed = [faults.serverError(503, {}), faults.reset(), faults.rateLimit({})];
    const { failure, model, events } = await connectTo([...mixed, ...mixed, ...mixed]);
    expect((await failure()).message).toContain('gave up after attempt 8');
    expect(model.requests).toHaveLength(8);
    expect(events.at(-1).delayMs).toBeGreaterThanOrEqual(64);
  });
});

describe.each(['responses', 'messages', 'chat'])('a refusal in %s', (api) => {
  test.each([
    [faults.quota(), /out of quota/],
    [faults.unknownModel(), /no model "gpt-6.1-sol"/],
    [page(404), /does not serve the .* API/],
    [faults.http(403, { message: `Key ${MODEL_KEY} lacks a scope.` }), /Key \*\*\* lacks a scope/],
  ])('is not retried, and names its remedy (%#)', async (fault, message) => {
    const { failure, model } = await connect([fault], () => ({ api }));
    const error = await failure();
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
    expect(model.requests).toHaveLength(1);
  });

  test.each([
    'This request would exceed the rate limit for your organization of 20 input tokens per minute.',
    'Quota exceeded for metric: generativelanguage.googleapis.com/generate_content_input_token_count, limit: 20',
  ])("of more than a minute's tokens is an overflow: %s", async (message) => {
    const { failure } = await connect(
      () => faults.http(429, { message }, { 'retry-after': '0' }),
      () => ({ api }),
    );
    expect(await failure()).toBeInstanceOf(ContextOverflow);
  });
});

describe('a lasting fault', () => {
  test.each([
    [faults.quota(), /out of quota\. Add credit/],
    [faults.http(429, { code: 'project_spend_limit_exceeded' }), /out of quota/],
    [
      replay([
        { type: 'response.failed', response: { error: null } },
        { type: 'error', error: { code: 'insufficient_quota' } },
      ]),
      /out of quota/,
    ],
    [faults.http(404, "model 'gpt-6.1-sol' not found"), /no model/],
    [page(404), /does not serve the Responses API/],
    [page(200), /does not serve the Responses API/],
    [faults.failed({ code: 'invalid_prompt', message: 'Flagged.' }), /refused the request.*Flagged/],
  ])('is not retried, and names its remedy (%#)', async (fault, message) => {
    const { failure, model } = await connect([fault]);
    const error = await failure();
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
    expect(model.requests).toHaveLength(1);
  });

  test.each(['responses', 'messages', 'chat'])(
    "such as a wrong key in %s gives the server's words, masked",
    async (api) => {
      const { failure } = await connect([], () => ({ api, apiKey: 'sk-wrong-key' }));
      expect((await failure()).message).toMatch(
        /^(?!.*sk-).*rejected the API key\. Set OPENAI_API_KEY.*Incorrect API key/,
      );
    },
  );

  test.each([
    'Invalid prompt: it was flagged as violating our usage policy. See https://platform.openai.com/docs/guides/reasoning#advice-on-prompting',
    'This is not allowed. Read https://example.com/docs/vision/images for more.',
  ])('whose link names a part of the request costs no part: %s', async (message) => {
    const { failure, model, events } = await connect([faults.http(400, { message })]);
    expect((await failure()).message).toContain(message);
    expect([model.requests.length, events]).toEqual([1, []]);
  });

  test("that OpenRouter wraps gives the upstream's words", async () => {
    const raw = JSON.stringify({ error: { message: 'Your region is not served.' } });
    const { failure } = await connect([faults.http(400, { message: 'Provider returned error', metadata: { raw } })]);
    expect((await failure()).message).toContain('Provider returned error: Your region is not served.');
  });

  test('such as an endpoint that nothing listens on is given up quickly', async () => {
    const { failure, model, events } = await connect([], (url) => ({ baseUrl: `${url}?token=secret` }));
    await model.close();
    expect((await failure()).message).toContain(`Could not reach the model at ${model.url}/responses (ECONNREFUSED)`);
    expect(events).toHaveLength(2);
  });

  test.each([
    [{ code: 'context_length_exceeded' }, undefined],
    [{ code: 400, type: 'exceed_context_size_error', n_ctx: 4096 }, 4096],
    [{ message: "This model's maximum context length is 8192 tokens. However, you requested 9000." }, 8192],
    [{ message: 'prompt is too long: 210000 tokens > 200000 maximum' }, 200_000],
    [{ message: 'The input token count (9) exceeds the maximum number of tokens allowed (8).' }, 8],
  ])('such as %j is an overflow', async (detail, window) => {
    const error = await (await connect([faults.http(400, detail)])).failure();
    expect(error).toBeInstanceOf(ContextOverflow);
    expect(error.window).toBe(window);
  });
});

describe('settings', () => {
  test.each([
    [{ apiKey: '' }, /no API key/],
    [{ apiKey: 'sk-a\nb', baseUrl: 'http://127.0.0.1/v1' }, /line break/],
    [{ baseUrl: 'localhost:8080' }, /must look like/],
    [{ baseUrl: 'http://127.0.0.1/v1', env: { HTTP_PROXY: 'http://me:secret@' } }, /^(?!.*secret).*is not a URL/],
  ])('%j are refused before any request', (options, message) => {
    expect(() => createModelClient(options).open(PREAMBLE)).toThrow(message);
  });

  test.each(['/', '/responses', '/?api-version=1', ' \n'])(
    'may have a padded key and a URL ending in %j',
    async (end) => {
      const { respond } = await connect([say('Fine.')], (url) => ({ baseUrl: url + end, apiKey: ` ${MODEL_KEY}\n` }));
      expect(await respond()).toMatchObject(answer);
    },
  );

  test('may name a proxy, whose connection is kept', async () => {
    const ports = [];
    const proxy = createServer((incoming, response) => {
      ports.push(incoming.socket.remotePort);
      const { method, headers } = incoming;
      incoming.pipe(forward(incoming.url, { method, headers }, (upstream) => upstream.pipe(response)));
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close().closeAllConnections());
    const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` };
    const { respond } = await connect(
      () => say('Fine.'),
      () => ({ env }),
    );
    for (let turn = 0; turn < 6; turn++) await respond();
    expect(ports).toHaveLength(6);
    expect(new Set(ports).size).toBeLessThan(6);
  });
});

describe('a server that refuses an optional part', () => {
  const QUIRKS = [
    ['prompt_cache_breakpoint', 400, "Unknown parameter: 'input[0].content[0].prompt_cache_breakpoint'."],
    ['prompt_cache_key', 422, 'Extra inputs are not permitted: prompt_cache_key'],
    ['"include"', 400, 'Encrypted content is not supported with this model.'],
    ['tool_choice', 400, "Only 'auto' tool_choice is supported."],
    ['"strict":true', 400, 'tools[0].strict is not supported'],
    ['"phase"', 400, "Unknown parameter: 'input[3].phase'."],
    ['"effort"', 400, "Unsupported parameter: 'reasoning.effort' is not supported with this model."],
    ['thoughts', 400, "item['content'] is not an array"],
    ['fc_1', 400, "Invalid 'input[4].id': expected another prefix."],
    ['"developer"', 500, 'Jinja Exception: System message must be at the beginning.'],
    [`${IMAGE}TOOL`, 400, "Output of tool call should be 'Input text'"],
    [`${IMAGE}USER`, 500, 'image input is not supported'],
  ];
  const refusing = (quirks) => ({
    refuse(_request, body) {
      const [, status, message] = quirks.find(([mark]) => JSON.stringify(body).includes(mark)) ?? [];
      return status && faults.http(status, { message });
    },
  });

  test.each(QUIRKS.slice(0, -1))('such as %s loses that part alone, for good', async (...quirk) => {
    const { respond, model } = await connect(() => say('Fine.'), undefined, refusing([quirk]));
    await respond();
    await respond();
    expect(model.requests).toHaveLength(3);
    const body = JSON.stringify(model.requests[2]);
    expect(QUIRKS.filter(([mark]) => !body.includes(mark))).toEqual([quirk]);
    expect(model.problems).toEqual([]);
  });

  const tool = {
    name: 'find',
    description: 'Finds.',
    parameters: { type: 'object', minProperties: 1 },
    external: true,
  };
  test.each([
    ['chat', '"stream_options"', 'Unrecognized request argument supplied: stream_options', '"reasoning_effort"'],
    ['chat', '"minProperties"', 'Invalid JSON payload at tools[1].function_declarations[0].parameters', 'Arguments: '],
    ['chat', '"Seen."},{"role":"user"', "Unexpected role 'user' after role 'tool'", 'Noted.'],
    ['messages', '"adaptive"', 'adaptive thinking is not supported on this model', '"budget_tokens"'],
    ['messages', '"cache_control"', 'system.0.cache_control: Extra inputs are not permitted', '"adaptive"'],
    ['messages', '"max_tokens":32000', 'max_tokens: 32000 > 8192, which is the maximum allowed', '"max_tokens":4096'],
  ])('such as, in %s, %s gets a request without it', async (api, mark, message, kept) => {
    const preamble = { tools: [...PREAMBLE.tools, tool] };
    const { respond, model } = await connect(
      [say('Fine.')],
      () => ({ api }),
      refusing([[mark, 400, message]]),
      preamble,
    );
    expect(await respond()).toMatchObject(answer);
    expect(model.requests).toHaveLength(2);
    expect(JSON.stringify(model.received[1].body)).toContain(kept);
  });

  test('or all of them still answers, and the losses that matter are told', async () => {
    const { respond, events } = await connect([say('Fine.')], undefined, refusing(QUIRKS));
    expect(await respond()).toMatchObject(answer);
    expect(events.map(({ text }) => text)).toEqual(
      ['`effort`', 'image from a tool', 'attached image'].map((words) => expect.stringContaining(words)),
    );
  });
});
