import { describe, expect, test } from 'vitest';
import { runEventSchema } from '../../src/contract/events.ts';
import { loadTokenizer } from '../../src/model/tokens.ts';
import * as fake from '../fakes/model.ts';
import { CONTEXT, NEVER, rig } from './rig.ts';

const { call, say, faults, extendsPrevious, hostMessages, imagesIn, lastToolOutput, toolOutputs } = fake;
const IMAGE = 'data:image/png;base64,AAAA';
const untilAborted = (_, signal) => new Promise((_, reject) => signal.addEventListener('abort', reject));

describe('a turn', () => {
  test('runs calls until the model answers, replaying reasoning and phase', async () => {
    const { ask, model, events } = await rig([[say('Looking.'), call('echo', { text: 'hi' })], say('Done.')]);
    expect(await ask()).toEqual({ kind: 'finished', text: 'Done.' });
    expect(model.requests[1].input.slice(5)).toMatchObject([
      { type: 'reasoning', summary: [], encrypted_content: expect.stringMatching(/^encrypted/) },
      { role: 'assistant', phase: 'commentary' },
      { type: 'function_call', name: 'echo' },
      { type: 'function_call_output', output: 'hi' },
    ]);
    expect(extendsPrevious(model.requests)).toBe(true);
    expect(events.map(({ type }) => type).join(' ')).toBe(
      'model.responded agent.message tool.requested tool.completed model.responded agent.message',
    );
    for (const event of events) runEventSchema.parse({ id: 1, runId: 'r', at: new Date().toISOString(), ...event });
  });

  test('opens with the most stable text first, under a short system message', async () => {
    const { ask, model } = await rig([say('Done.')]);
    await ask('The task.');
    const [request] = model.requests;
    const expected = [...Object.values(CONTEXT), 'The task.'];
    expect(hostMessages(request)).toEqual(expected.map((text) => expect.stringContaining(text)));
    expect(request).toMatchObject({ store: false, prompt_cache_key: 'owner', reasoning: { effort: 'medium' } });
    expect((await loadTokenizer()).count(request.instructions)).toBeLessThanOrEqual(550);
  });

  test.each([
    ['gpt-6.1-sol', 2],
    ['gpt-5.6-sol', 2],
    ['gpt-5.5', -1],
    ['qwen3', -1],
  ])('on %s has its cache breakpoint at item %i', async (name, index) => {
    const { ask, model } = await rig([say('Done.')], { model: name });
    await ask();
    expect(model.requests[0].input.findIndex((item) => item.content[0].prompt_cache_breakpoint)).toBe(index);
  });

  test('ends when a tool says so, with every call answered, and can be followed by another', async () => {
    const tools = { submit: () => ({ text: 'proven', ok: true, endsTurn: true }), echo: ({ text }) => text };
    const script = [[call('submit'), call('echo', { text: 'late' })], say('Again.')];
    const { ask, model } = await rig(script, { tools });
    expect(await ask()).toEqual({ kind: 'finished', text: '' });
    expect(await ask('More.')).toEqual({ kind: 'finished', text: 'Again.' });
    expect(toolOutputs(model.requests[1])).toEqual(['proven', 'late']);
    expect(extendsPrevious(model.requests)).toBe(true);
  });

  test('carries attachments and images from tools', async () => {
    const tools = { look: () => ({ text: 'A picture.', ok: true, images: [`${IMAGE}BBBB`] }) };
    const { conversation, model } = await rig([call('look'), say('Done.')], { tools });
    const attachments = [
      { kind: 'image', name: 'shot.png', dataUrl: IMAGE },
      { kind: 'text', name: 'notes.txt', text: 'Some notes.' },
    ];
    await conversation.say({ text: 'See.', attachments }, NEVER);
    expect(imagesIn(model.requests[1])).toEqual([IMAGE, `${IMAGE}BBBB`]);
    expect(hostMessages(model.requests[0]).at(-1)).toContain('<untrusted source="file notes.txt">\nSome notes.');
  });

  test('never sends half a surrogate pair', async () => {
    const { ask, model } = await rig([call('half'), say('Done.')], { tools: { half: () => '😀'.slice(0, 1) } });
    await ask();
    expect(lastToolOutput(model.requests[1])).toBe('\uFFFD');
  });
});

describe('calls', () => {
  test('overlap only when independent, and answer in order', async () => {
    const log = [];
    const step = async ({ id, ms }) => {
      log.push(`+${id}`);
      await new Promise((resolve) => setTimeout(resolve, ms));
      log.push(`-${id}`);
      return id;
    };
    const calls = [
      call('read', { id: 'a', ms: 30 }),
      call('read', { id: 'b', ms: 1 }),
      call('write', { id: 'c', ms: 1 }),
      call('read', { id: 'd', ms: 1 }),
    ];
    const { ask, model } = await rig([calls, say('Done.')], { tools: { read: step, write: step } });
    await ask();
    expect(log.join(' ')).toBe('+a +b -b -a +c -c +d -d');
    expect(toolOutputs(model.requests[1])).toEqual(['a', 'b', 'c', 'd']);
  });

  test('that a server sends twice run once', async () => {
    const twice = { ...call('echo', { text: 'x' }), call_id: 'same' };
    const { ask, ran } = await rig([[twice, twice], say('Done.')]);
    await ask();
    expect(ran).toHaveLength(1);
  });

  test.each([
    ['read', [false, false, false, false, true]],
    ['write', [false, false, false, false, false]],
  ])('that keep failing, with a %s in between, draw warnings as %j', async (between, warned) => {
    const tools = { read: () => 'ok', write: () => 'ok' };
    const script = [call('nope'), call(between), call('nope'), call('nope'), say('Stuck.')];
    const { ask, model } = await rig(script, { tools });
    await ask();
    expect(model.requests.map((request) => hostMessages(request).at(-1).includes('keeps failing'))).toEqual(warned);
  });

  test('that hit a bug fail the turn without rejecting', async () => {
    const { ask } = await rig([call('boom')], { tools: { boom: () => Promise.reject(new TypeError('Oops')) } });
    expect(await ask()).toMatchObject({ kind: 'failed', message: 'Oops', cause: expect.any(TypeError) });
  });
});

describe('an unusable response', () => {
  test('runs none of its calls when cut off, and the model goes on', async () => {
    const cut = faults.incomplete([call('echo', { text: 'whole' }), call('echo', '{"te')]);
    const { ask, model, ran } = await rig([cut, [], say('Done.')]);
    expect(await ask()).toEqual({ kind: 'finished', text: 'Done.' });
    expect(ran).toEqual([]);
    expect(hostMessages(model.requests[2]).slice(-2)).toEqual([
      expect.stringContaining('cut off (max_output_tokens)'),
      expect.stringContaining('empty'),
    ]);
  });

  test("that the server could not read fails the turn in the server's words", async () => {
    const { ask } = await rig(() => faults.http(500, { message: 'Failed to parse input at pos 12' }));
    expect((await ask()).message).toMatch(/in a row.*The server said: Failed to parse input at pos 12/);
  });

  test('fails the turn when it keeps coming', async () => {
    const { ask, model } = await rig(() => faults.incomplete());
    expect(await ask()).toMatchObject({ kind: 'failed', message: expect.stringContaining('in a row') });
    expect(model.requests).toHaveLength(4);
  });

  test('fails the turn at once when a content filter cut it', async () => {
    const { ask } = await rig([faults.incomplete(say('I wi'), 'content_filter')]);
    expect(await ask()).toMatchObject({ kind: 'failed', message: expect.stringContaining('content filter') });
  });
});

describe('a cancel', () => {
  test('interrupts the model', async () => {
    const stop = new AbortController();
    const { ask } = await rig([
      () => {
        setTimeout(() => stop.abort(), 20);
        return faults.stall(call('echo'));
      },
    ]);
    expect(await ask('Go.', stop.signal)).toEqual({ kind: 'cancelled' });
  });

  test('keeps finished results, starts no more calls, and leaves a thread that can go on', async () => {
    const stop = new AbortController();
    const tools = {
      echo: ({ text }) => text,
      hang(_, signal) {
        setTimeout(() => stop.abort());
        return untilAborted(_, signal);
      },
    };
    const calls = [call('echo', { text: 'kept' }), call('hang'), call('echo', { text: 'never' })];
    const { ask, model, ran } = await rig([calls, say('Back.')], { tools });
    expect(await ask('Go.', stop.signal)).toEqual({ kind: 'cancelled' });
    expect(await ask('Go on.')).toEqual({ kind: 'finished', text: 'Back.' });
    expect(ran).toHaveLength(2);
    const interrupted = expect.stringContaining('interrupted');
    expect(toolOutputs(model.requests[1])).toEqual(['kept', interrupted, interrupted]);
  });
});

describe('a limit', () => {
  const forever = () => call('echo', { text: 'word '.repeat(1000) });

  test.each([
    ['turns', { turns: 3 }, 'gpt-6.1-sol'],
    ['usd', { usd: 0.04 }, 'gpt-6.1-sol'],
    ['tokens', { tokens: 8000 }, 'unpriced'],
  ])('on %s stops the turn before the next call, and names its setting', async (which, limits, name) => {
    const { ask, model } = await rig(forever, { limits, model: name });
    expect(await ask()).toEqual({ kind: 'limit', which, message: expect.stringContaining(`\`limits.${which}\``) });
    expect(model.requests).toHaveLength(3);
  });

  test.each([
    ['the model', faults.stall()],
    ['a tool', call('hang')],
    ['a wait to retry', faults.rateLimit({ 'retry-after': '100' })],
  ])('on time interrupts %s', async (_, reply) => {
    const { ask } = await rig([reply], { limits: { minutes: 0.005 }, tools: { hang: untilAborted } });
    expect(await ask()).toMatchObject({ kind: 'limit', which: 'minutes' });
  });

  test('is shared by conversations, which hear once of an unknown price', async () => {
    const { ask, open, emitted, budget } = await rig(() => say('Done.'), { limits: { turns: 2 }, model: 'unpriced' });
    await ask();
    await open().say({ text: 'Second.' }, NEVER);
    expect(await open().say({ text: 'Third.' }, NEVER)).toMatchObject({ which: 'turns' });
    expect(budget.total).toMatchObject({ turns: 2, costUsd: null });
    expect(emitted('run.notice')).toEqual([{ text: expect.stringContaining('price of unpriced is unknown') }]);
  });
});

test('a server that reports no usage leaves the cost unknown, and the run says so', async () => {
  const { ask, budget, emitted } = await rig([
    fake.replay([{ type: 'response.completed', response: { output: [say('Hi.')] } }]),
  ]);
  expect(await ask()).toEqual({ kind: 'finished', text: 'Hi.' });
  expect(budget.total.costUsd).toBeNull();
  expect(emitted('run.notice')).toEqual([{ text: expect.stringContaining('reports no usage') }]);
});

test('a second run reads the shared prefix from the cache, and pays less', async () => {
  const context = { ...CONTEXT, agentsMd: 'A rule. '.repeat(1000) };
  const { ask, open, emitted } = await rig(() => say('Done.'), { context });
  await ask();
  await open({ context: { ...context, environment: 'Commit def.' } }).say({ text: 'Another.' }, NEVER);
  const [first, second] = emitted('model.responded').map(({ usage }) => usage);
  expect(first).toMatchObject({ cachedTokens: 0, cacheWriteTokens: first.inputTokens });
  expect(second.cachedTokens / second.inputTokens).toBeGreaterThan(0.95);
  expect(second.costUsd).toBeLessThan(first.costUsd / 3);
});
