import { expect, test } from 'vitest';
import { call, extendsPrevious, faults, isSummaryRequest, promptText, say, toolOutputs } from '../fakes/model.ts';
import { CONTEXT, NEVER, rig } from './rig.ts';

const TASK = 'Fix the parser, and keep "quotes" as they are.';
const dump = ({ step, words }) => `step ${step}:${' the'.repeat(words)}`;

/** A model that makes `steps` rounds of calls, each with about `words` tokens of output, and writes notes when asked. */
function worker(steps, words, callsAtOnce = 1) {
  let step = 0;
  return (request) => {
    if (isSummaryRequest(request)) return say(`Notes up to step ${step}.`);
    if (++step > steps) return say('Done.');
    return Array.from({ length: callsAtOnce }, () => call('dump', { step, words }));
  };
}

const small = (window, more) => ({ tools: { dump }, model: 'local', server: { window }, ...more });

test('near a known window it compacts, again and again, with no request refused', async () => {
  const options = {
    tools: { dump },
    model: 'gpt-4',
    server: { window: 8192 },
    limits: { usd: 100, usdPerThread: 100 },
  };
  const { ask, model, emitted, budget } = await rig(worker(20, 600), options);
  expect(await ask(TASK)).toEqual({ kind: 'finished', text: 'Done.' });
  expect(budget.total.turns).toBe(model.requests.length);

  const summaries = model.requests.flatMap((request, index) => (isSummaryRequest(request) ? index : []));
  expect(summaries.length).toBeGreaterThan(1);
  expect(emitted('context.compacted')).toHaveLength(summaries.length);
  for (const [round, index] of summaries.entries()) {
    const [asked, after] = model.requests.slice(index);
    expect(extendsPrevious(model.requests.slice((summaries[round - 1] ?? -1) + 1, index + 1))).toBe(true);
    expect(after.input.slice(0, 5)).toEqual(model.requests[0].input);
    expect(after.input.slice(-3)).toEqual(asked.input.slice(-4, -1));
    expect(promptText(after).match(/Notes up to step/g)).toHaveLength(1);
  }
  for (const { tokensBefore, tokensAfter } of emitted('context.compacted')) {
    expect(tokensAfter).toBeLessThan(tokensBefore / 2);
  }
});

test.each([6000, 12_000, 30_000])('it recovers from an overflow of an unknown window of %i', async (window) => {
  const { ask, model, ran, budget } = await rig(worker(50, window / 10), small(window));
  expect(await ask(TASK)).toEqual({ kind: 'finished', text: 'Done.' });
  expect(ran).toHaveLength(50);
  expect(promptText(model.requests.at(-1))).toContain(TASK);
  // It learns the window from the first refusals.
  expect(model.requests.length - budget.total.turns).toBeLessThanOrEqual(3);
});

test('one step that is larger than the window has its output cut', async () => {
  const { ask, model } = await rig(worker(2, 5000, 3), small(6000));
  expect(await ask(TASK)).toEqual({ kind: 'finished', text: 'Done.' });
  expect(toolOutputs(model.requests.at(-1)).slice(-3)).toEqual(Array(3).fill(expect.stringMatching(/^step 2:.*cut/s)));
});

test('a long thread resumed on a small model is summarised in parts, and keeps its requests and new context', async () => {
  const large = await rig(worker(30, 1000), { tools: { dump } });
  await large.ask(TASK);
  const context = { ...CONTEXT, environment: 'Commit def.' };
  const { ask, model } = await rig(worker(0), small(10_000, { transcript: large.conversation.transcript, context }));
  expect(await ask('Now the lexer.')).toEqual({ kind: 'finished', text: 'Done.' });
  const prompt = promptText(model.requests.at(-1));
  for (const text of [TASK, 'Now the lexer.', 'Commit def.']) expect(prompt).toContain(text);
  expect(prompt).not.toContain('Commit abc.');
});

test('every request of a long thread is kept or was read for the notes', async () => {
  const answered = [];
  const answer = (request) => {
    answered.push(request);
    return say('Done.');
  };
  const { ask } = await rig(answer, small(6000));
  const titles = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh'].map((word) => `${word} request`);
  for (const title of titles) expect(await ask(title + ' the'.repeat(900))).toMatchObject({ kind: 'finished' });
  const seen = [...answered.filter(isSummaryRequest), answered.at(-1)].map(promptText).join();
  expect(answered.some(isSummaryRequest)).toBe(true);
  expect(titles.filter((title) => !seen.includes(title))).toEqual([]);
});

test("a folder's instructions arrive once, as a message, and outlast compaction", async () => {
  const tools = { dump: (args) => ({ text: dump(args), ok: true, instructions: ['In lib/, use spaces.'] }) };
  const { ask, model, emitted } = await rig(worker(12, 400, 2), small(6000, { tools }));
  await ask(TASK);
  expect(model.requests[1].input.slice(-3).map((item) => item.role)).toEqual([undefined, undefined, 'user']);
  expect(emitted('context.compacted').length).toBeGreaterThan(0);
  expect(promptText(model.requests.at(-1)).match(/use spaces/g)).toHaveLength(1);
});

test('a summary that is only a tool call runs nothing, and the work goes on', async () => {
  const work = worker(15, 600);
  const script = (request) => (isSummaryRequest(request) ? call('dump', { step: 'never', words: 1 }) : work(request));
  const { ask, ran, model } = await rig(script, small(6000));
  expect(await ask(TASK)).toMatchObject({ kind: 'finished' });
  expect(ran).toHaveLength(15);
  expect(promptText(model.requests.at(-1))).toContain('No notes were written');
});

test('a request too large for any compaction fails with the remedy, and does not spoil the thread', async () => {
  const { conversation, model, ask } = await rig(worker(0), small(3000));
  const end = await conversation.say({ text: ' the'.repeat(5000) }, NEVER);
  expect(end).toMatchObject({ kind: 'failed', message: expect.stringContaining('Shorten it') });
  expect(model.requests).toHaveLength(1);
  expect(await ask('A shorter one.')).toMatchObject({ kind: 'finished' });
});

test('a server that calls everything too large is not asked for ever', async () => {
  const overflow = faults.http(400, { code: 'context_length_exceeded', message: 'Too long.' });
  const work = worker(100, 100);
  const script = (request) => (model.requests.length > 8 ? overflow : work(request));
  const { ask, model } = await rig(script, { tools: { dump } });
  expect(await ask(TASK)).toMatchObject({ kind: 'failed', message: expect.stringContaining('context window') });
  expect(model.requests.length).toBeLessThan(20);
});
