import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from '../../src/model/reply.ts';
import { createEncoder } from '../../src/model/request.ts';
import { findViolation } from '../fakes/model-rules.ts';

const read = (output, type = 'response.completed') => readReply([{ type, response: { output } }]);

test('a refusal is a message, and a server may send items only at the end and no usage', async () => {
  const reply = await read([{ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }]);
  expect(reply).toEqual({ items: [{ type: 'message', content: [{ refusal: 'No.' }] }], strayCall: false });
});

test('any output, however it ends, can be replayed once its calls are answered', async () => {
  const item = fc.constantFrom(
    { type: 'reasoning', encrypted_content: 'x' },
    { type: 'reasoning', encrypted_content: null, content: [] },
    { type: 'message', content: [{ text: 'Hi.' }], phase: null },
    { type: 'message', content: [{ text: '\n' }] },
    { type: 'function_call', name: 'f', arguments: '{}' },
    { type: 'function_call', name: 'f', arguments: '{', status: 'incomplete' },
    { type: 'custom_tool_call' },
    { type: 'compaction' },
  );
  const encode = createEncoder({ model: 'm', cacheKey: '', tools: [] }, new Set());
  const prompt = { type: 'prompt', role: 'user', text: 'Go.' };
  const ending = fc.constantFrom('response.completed', 'response.incomplete');
  const property = fc.asyncProperty(fc.array(item), ending, async (output, type) => {
    const numbered = output.map((raw, index) => ({ ...raw, id: `id${index}`, call_id: `call${index}` }));
    const { items } = await read(numbered, type);
    const calls = items.filter((kept) => kept.type === 'function_call');
    for (const kept of calls) expect([type, kept.arguments]).toEqual(['response.completed', '{}']);
    const results = calls.map(({ call_id }) => ({ type: 'function_call_output', call_id, output: '' }));
    expect(findViolation(JSON.parse(encode([prompt, ...items, ...results, prompt], {})))).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
