// Streams recorded from real servers, each played as the first response of a turn.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { replay, say } from '../fakes/model.ts';
import { hasPublicData, PUBLIC_DATA } from '../support/folders.ts';
import { rig } from './rig.ts';

const FOLDER = join(PUBLIC_DATA, 'streams');

/** Input, cached and output tokens; the calls that run; what the next request gains; the turn's last message. */
const EXPECTED = {
  'azure-function-call': [[45, 0, 24], ['weather'], 'function_call function_call_output'],
  'azure-text': [[11, 0, 11], [], 'assistant', 'Hello'],
  'copilot-id-rotation': [[19, 0, 105], [], 'final_answer', 'There are **3**'],
  'lmstudio-function-call': [[182, 2, 61], ['weather'], 'reasoning assistant function_call function_call_output'],
  'openai-apply-patch': [[642, 0, 67], [], 'user'],
  'openai-compaction': [[51_097, 49_792, 2505], [], 'assistant', '### Testing strategies'],
  'openai-custom-tool': [[81, 0, 69], [], 'user'],
  'openai-incomplete-mid-call': [[83, 0, 16], [], 'user'],
  'openai-incomplete-reasoning': [[20, 0, 32], [], 'user'],
  'openai-parallel-calls': [
    [160, 0, 49],
    ['lookup_harbor_label', 'lookup_orchard_label'],
    'function_call function_call function_call_output function_call_output',
  ],
  'openai-phase-commentary-call': [
    [63, 0, 69],
    ['get_capital'],
    'reasoning commentary function_call function_call_output',
  ],
  'openai-phase-final-text': [[147, 0, 16], [], 'final_answer', '**Potato City**'],
  'openai-reasoning-encrypted-call': [[134, 0, 28], ['calculator'], 'reasoning function_call function_call_output'],
  'openrouter-raw-reasoning': [[78, 0, 37], [], 'reasoning assistant', '4'],
};

const WEATHER = ['weather {"location":"San Francisco"}'];

/** The tokens; the calls that run; the turn's last message. */
const OTHER_APIS = {
  'chat/alibaba-tool-call': [[295, 0, 22], WEATHER],
  'chat/azure-model-router.1': [[15, 0, 78], [], 'Denmark'],
  'chat/deepseek-tool-call': [[339, 320, 83], WEATHER],
  'chat/groq-tool-call': [[210, 0, 15], ['weather {}']],
  'chat/mistral-incremental-tool-call': [[171, 128, 14], ['webSearchTool {"query":"current Berlin weather"}']],
  'chat/mistral-reasoning': [[10, 0, 46], [], '2 + 2 = 4'],
  'chat/mistral-tool-call': [[124, 0, 22], WEATHER],
  'messages/anthropic-clear-thinking.1': [[69, 0, 53], [], '925 ÷ 5 = 185'],
  'messages/anthropic-json-tool.2': [[849, 0, 47], [expect.stringMatching(/^json .*"temperature":58/)]],
  'messages/anthropic-message-delta-input-tokens': [[61, 0, 2], [], 'pong'],
  'messages/anthropic-text': [[12, 0, 30], [], "Hello! I'm doing well"],
  'messages/anthropic-tool-no-args': [[565, 0, 48], ['updateIssueList {}']],
  'messages/anthropic_model_thinking_part_redacted_stream': [[92, 0, 189], [], 'I notice that'],
};

const exchangesOf = (name) => parse(readFileSync(join(FOLDER, `${name}.yaml`), 'utf8')).interactions;

function eventsOf(name) {
  const lines = name.endsWith('_stream')
    ? exchangesOf(name)[0].response.body.string.match(/(?<=^data: ).*/gm)
    : readFileSync(join(FOLDER, `${name}.jsonl`), 'utf8')
        .trim()
        .split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** For the exchanges that were recorded without streaming. */
const streamOf = ({ content, stop_reason, usage }) => [
  { type: 'message_start', message: { usage } },
  ...content.map((content_block, index) => ({ type: 'content_block_start', index, content_block })),
  { type: 'message_delta', delta: { stop_reason }, usage },
  { type: 'message_stop' },
];

describe.skipIf(!hasPublicData)('recorded streams', () => {
  test('are all covered', () => {
    const names = readdirSync(FOLDER, { recursive: true }).flatMap(
      (file) => /(.*)\.(jsonl|yaml)$/.exec(file)?.[1] ?? [],
    );
    const apart = ['anthropic-refusal', 'anthropic_tool_with_thinking', 'multiple_parallel_tool_calls'].map(
      (name) => `messages/${name}`,
    );
    expect(names.sort()).toEqual(
      [...Object.keys({ ...EXPECTED, ...OTHER_APIS }), ...apart, 'openai-error-quota'].sort(),
    );
  });

  test.each(Object.entries(EXPECTED))('%s', async (name, [tokens, calls, gained, answer]) => {
    const events = eventsOf(name);
    const { ask, model, ran, emitted } = await rig([replay(events), say('Scripted.')]);
    expect(await ask()).toEqual({ kind: 'finished', text: expect.stringContaining(answer ?? 'Scripted.') });
    if (answer) await ask('Thanks.');

    const { inputTokens, cachedTokens, outputTokens } = emitted('model.responded')[0].usage;
    expect([inputTokens, cachedTokens, outputTokens]).toEqual(tokens);
    expect(ran.map((call) => call.name)).toEqual(calls);
    const added = model.requests[1].input.slice(model.requests[0].input.length, answer && -1);
    expect(added.map((item) => item.phase ?? item.role ?? item.type).join(' ')).toBe(gained);
    for (const item of added.filter(({ role, id }) => id && !role)) {
      const done = events.find((event) => event.type === 'response.output_item.done' && event.item.id === item.id);
      expect({ ...item, status: undefined }).toEqual({ ...done.item, status: undefined });
    }
  });

  test.each(Object.entries(OTHER_APIS))('%s', async (name, [tokens, calls, answer]) => {
    const [api] = name.split('/');
    const { ask, model, ran, emitted } = await rig([replay(eventsOf(name)), say('Scripted.')], { api });
    expect(await ask()).toEqual({ kind: 'finished', text: expect.stringContaining(answer ?? 'Scripted.') });
    if (answer) await ask('Thanks.');

    const { inputTokens, cachedTokens, outputTokens } = emitted('model.responded')[0].usage;
    expect([inputTokens, cachedTokens, outputTokens]).toEqual(tokens);
    expect(ran.map((call) => `${call.name} ${JSON.stringify(JSON.parse(call.arguments))}`)).toEqual(calls);
    const sentBack = JSON.stringify(model.received[1].body.messages);
    const opaque = JSON.stringify(eventsOf(name)).match(/"(signature|data)":"[^"]+"/g) ?? [];
    for (const field of opaque) expect(sentBack).toContain(field);
    if (name.includes('deepseek')) expect(sentBack).toContain('"reasoning_content":"The user is asking');
  });

  test.each(['anthropic_tool_with_thinking', 'multiple_parallel_tool_calls'])(
    '%s goes back as Anthropic took it',
    async (name) => {
      const [first, second] = exchangesOf(`messages/${name}`);
      const { ask, model } = await rig([replay(streamOf(first.response.parsed_body)), say('Scripted.')], {
        api: 'messages',
      });
      await ask();
      const [, reply, results] = model.received[1].body.messages;
      const [, takenReply, takenResults] = second.request.parsed_body.messages;
      expect(reply).toEqual(takenReply);
      expect(results.content).toMatchObject(
        takenResults.content.map(({ type, tool_use_id }) => ({ type, tool_use_id })),
      );
    },
  );

  test('anthropic-refusal', async () => {
    const { ask } = await rig([replay(eventsOf('messages/anthropic-refusal'))], { api: 'messages' });
    expect(await ask()).toMatchObject({ kind: 'failed', message: expect.stringContaining("Anthropic's Usage Policy") });
  });

  test('openai-error-quota', async () => {
    const { ask, model } = await rig([replay(eventsOf('openai-error-quota'))]);
    expect(await ask()).toMatchObject({ kind: 'failed', message: expect.stringContaining('out of quota') });
    expect(model.requests).toHaveLength(1);
  });
});
