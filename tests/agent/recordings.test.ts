// Streams recorded from real servers, each played as the first response of a turn.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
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

const eventsOf = (name) =>
  readFileSync(join(FOLDER, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe.skipIf(!hasPublicData)('recorded streams', () => {
  test('are all covered', () => {
    const names = readdirSync(FOLDER).flatMap((file) => /(.*)\.jsonl$/.exec(file)?.[1] ?? []);
    expect(names.sort()).toEqual([...Object.keys(EXPECTED), 'openai-error-quota'].sort());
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

  test('openai-error-quota', async () => {
    const { ask, model } = await rig([replay(eventsOf('openai-error-quota'))]);
    expect(await ask()).toMatchObject({ kind: 'failed', message: expect.stringContaining('out of quota') });
    expect(model.requests).toHaveLength(1);
  });
});
