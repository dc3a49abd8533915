// What must hold whichever API carries the conversation. The rig fails a test whose request a server would refuse.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTranscript } from '../../src/agent/transcript.ts';
import * as fake from '../fakes/model.ts';
import { CONTEXT, NEVER, rig } from './rig.ts';

const { call, say, faults, extendsPrevious, hostMessages, imagesIn, isSummaryRequest, promptText, toolOutputs } = fake;
const MODELS = { responses: 'gpt-6.1-sol', messages: 'claude-sonnet-5-5', chat: 'gemini-3.8-flash' };
const DONE = { kind: 'finished', text: 'Done.' };
const IMAGE = 'data:image/png;base64,AAAA';
const reasoningIn = ({ input }) => input.filter(({ type }) => type === 'reasoning');
const stored = ({ transcript }) => parseTranscript(JSON.parse(JSON.stringify(transcript)));

describe.each(Object.keys(MODELS))('%s', (api) => {
  const start = (script, options) => rig(script, { api, model: MODELS[api], ...options });

  test('carries calls, images and reasoning, only grows, and pays for the cache', async () => {
    const tools = { echo: ({ text }) => text, look: () => ({ text: 'Seen.', ok: true, images: [`${IMAGE}BBBB`] }) };
    const script = [[say('Looking.'), call('look'), call('echo', { text: 'hi' })], say('Done.'), say('Done.')];
    const context = { ...CONTEXT, agentsMd: 'A rule. '.repeat(2000) };
    const { conversation, open, model, emitted } = await start(script, { tools, context });
    const attachments = [{ kind: 'image', name: 'shot.png', dataUrl: IMAGE }];
    expect(await conversation.say({ text: 'See.', attachments }, NEVER)).toEqual(DONE);
    expect(await open({ transcript: stored(conversation) }).say({ text: 'More.' }, NEVER)).toEqual(DONE);

    expect(model.received.map((request) => request.api)).toEqual([api, api, api]);
    expect(toolOutputs(model.requests[1])).toEqual(['Seen.', 'hi']);
    expect(imagesIn(model.requests[1])).toEqual([IMAGE, `${IMAGE}BBBB`]);
    expect(reasoningIn(model.requests[2])).toHaveLength(2);
    expect(extendsPrevious(model.requests)).toBe(true);
    const [first, second, third] = emitted('model.responded').map(({ usage }) => usage);
    expect(first).toMatchObject({ cachedTokens: 0, cacheWriteTokens: first.inputTokens });
    expect([second.cachedTokens, third.cachedTokens]).toEqual([first.inputTokens, second.inputTokens]);
    expect(third.costUsd).toBeLessThan(first.costUsd / 2);
  });

  const tooLarge = faults.http(429, {
    code: 'rate_limit_exceeded',
    message: 'Request too large for m on tokens per min (TPM): Limit 6000, Requested 6500.',
  });
  test.each([
    ['the window', { window: 6000 }],
    ["a minute's allowance", { refuse: (request) => (JSON.stringify(request).length > 24_000 ? tooLarge : undefined) }],
  ])('compacts a conversation that outgrows %s', async (_, server) => {
    let steps = 0;
    const work = () => (++steps > 14 ? say('Done.') : call('echo', { text: ' the'.repeat(300) }));
    const script = (request) => (isSummaryRequest(request) ? say('My notes.') : work());
    const { ask, model, emitted } = await start(script, { server });
    expect(await ask('The task.')).toEqual(DONE);
    expect(promptText(model.requests.at(-1))).toMatch(/The task\..*My notes\./s);
    expect(emitted('model.retrying')).toEqual([]);
  });

  test.each([
    '<tool_call><function=echo><parameter=text>hi</parameter></function></tool_call>',
    'I will look.\n<tool_call>[{"name": "echo", "arguments": {}}]</tool_call>',
    '[TOOL_CALLS]echo[ARGS]{}',
    '{"name": "echo", "parameters": {"text": "hi"}}',
    'Let me see.\n\n```json\n{\n  "name": "echo",\n  "arguments": {}\n}\n```',
    '[echo(text="hi")]',
  ])('tells a model that wrote %j as its message', async (text) => {
    const { ask, model, emitted } = await start([say(text), say('Done.')]);
    expect(await ask()).toEqual(DONE);
    expect(hostMessages(model.requests[1]).at(-1)).toContain('tool call as text');
    expect(emitted('agent.message')).toMatchObject([{ text: 'Done.' }]);
  });

  test('runs no call of a response that was cut off, and stops at a content filter', async () => {
    const cut = faults.incomplete([call('echo', { text: 'whole' }), call('echo', '{"te')]);
    const { ask, ran, model } = await start([cut, faults.incomplete(say('I wi'), 'content_filter')]);
    expect(await ask()).toMatchObject({ kind: 'failed', message: expect.stringContaining('content filter') });
    expect(hostMessages(model.requests[1]).at(-1)).toContain('cut off');
    expect(ran).toEqual([]);
  });

  test('sends a valid history, whatever the model wrote', async () => {
    const written = fc.record({
      type: fc.constant('function_call'),
      call_id: fc.constantFrom('same', '', 'functions.echo:0', 'other'),
      name: fc.constantFrom('echo', 'no such.tool', ''),
      arguments: fc.constantFrom(
        '{"text":"hi"}',
        '{"cmd": "grep "sum" index.js"}',
        '',
        '[]',
        'null',
        '{"text":"\\ud83d"}',
      ),
    });
    const items = fc.array(fc.oneof(written, fc.constantFrom(say('Hi.'), say('\n'))), { maxLength: 4 });
    const reply = fc.oneof(items, items, items.map(faults.incomplete));
    const { open, model } = await start(() => say('Done.'), { limits: { turns: 1000, usd: 100, usdPerThread: 100 } });
    const property = fc.asyncProperty(fc.array(reply, { maxLength: 3 }), async (replies) => {
      model.push(...replies);
      const conversation = open();
      do expect(await conversation.say({ text: 'Go.' }, NEVER)).toMatchObject({ kind: 'finished' });
      while (model.remaining() > 0);
    });
    await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
  });

  test.each(Object.keys(MODELS).filter((other) => other !== api))('takes a thread over from %s', async (other) => {
    const script = [[call('echo', { text: 'kept' }), say('And then.')], say('Done.')];
    const before = await rig(script, { api: other, model: MODELS[other] });
    await before.ask();
    const { ask, model } = await start([say('Done.')], { transcript: stored(before.conversation) });
    expect(await ask('More.')).toEqual(DONE);
    expect([toolOutputs(model.requests[0]), reasoningIn(model.requests[0])]).toEqual([['kept'], []]);
  });

  test('resumes a thread that version 1.0.0 stored, broken arguments and all', async () => {
    const items = [
      { type: 'prompt', role: 'user', purpose: 'request', text: 'Go.' },
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' },
      { type: 'message', id: 'msg_1', phase: 'commentary', content: [{ text: 'Looking.' }] },
      { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'echo', arguments: '{"text": "a "b""}' },
      { type: 'function_call_output', call_id: 'call_1', output: 'Not JSON.' },
    ];
    const transcript = parseTranscript({ version: 1, context: CONTEXT, items, measured: { items: 4, tokens: 90 } });
    const { ask, model } = await start([say('Done.')], { transcript });
    expect(await ask('More.')).toEqual(DONE);
    expect(toolOutputs(model.requests[0])).toEqual(['Not JSON.']);
    expect(reasoningIn(model.requests[0])).toHaveLength(api === 'responses' ? 1 : 0);
  });

  test('holds a model that the price list lacks to its dollars', async () => {
    const client = { prices: { ours: { input: 0, output: 1e6 } } };
    const { ask, model, emitted } = await start(() => call('echo', { text: 'hi' }), { model: 'ours', client });
    expect(await ask()).toMatchObject({ kind: 'limit', which: 'usd' });
    expect([model.requests.length, emitted('run.notice')]).toEqual([1, []]);
  });
});

test.each([
  'The parser drops `<tool_call>` tags.',
  'It fails on this:\n\n```\n<tool_call>{}</tool_call>\n```\n\nThe cause is in parse.js.',
  '{"name": "Ada", "arguments": []}',
])('the answer %j is not taken for a call', async (text) => {
  expect(await (await rig([say(text)])).ask()).toEqual({ kind: 'finished', text });
});

test('Chat Completions returns what Gemini and OpenRouter added, and keeps calls of one index apart', async () => {
  const extra_content = { google: { thought_signature: 'signed' } };
  const written = (id) => ({ index: 0, id, function: { name: 'echo', arguments: `{"text":"${id}"}` } });
  const detail = { type: 'reasoning.text', index: 0 };
  const deltas = [
    { reasoning_details: [{ ...detail, text: 'Let me ' }] },
    { reasoning_details: [{ ...detail, text: 'see.', signature: 'sealed' }] },
    { tool_calls: [{ ...written('a'), extra_content }, written('b')] },
  ];
  const chunks = [...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason: 'stop' }] }];
  const { ask, model } = await rig([fake.replay(chunks), say('<think>Hm.</think>\nDone.')], { api: 'chat' });
  expect(await ask()).toEqual(DONE);
  expect(model.received[1].body.messages.at(-3)).toMatchObject({
    reasoning_details: [{ ...detail, text: 'Let me see.', signature: 'sealed' }],
    tool_calls: [{ id: 'a', extra_content }, { id: 'b' }],
  });
});
