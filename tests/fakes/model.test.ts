import { expect, onTestFinished, test } from 'vitest';
import { extendsPrevious, MODEL_KEY, say, startModel } from './model.ts';

const user = { role: 'user', content: 'Hi.' };
const base = { model: 'm', stream: true, store: false, input: [user] };
const strictTool = (parameters) => ({ tools: [{ type: 'function', name: 'f', strict: true, parameters }] });

test.each([
  [{ input: [user, { type: 'function_call', call_id: 'c' }] }, /No tool output/],
  [{ input: [user, { type: 'function_call_output', call_id: 'c' }] }, /No tool call/],
  [{ input: [{ type: 'reasoning', encrypted_content: 'x' }, user] }, /required following item/],
  [{ input: [{ type: 'reasoning', id: 'rs' }, say('Hi.')] }, /not found/],
  [strictTool({ type: 'object' }), /additionalProperties/],
  [strictTool({ type: 'object', additionalProperties: false, properties: { a: {} } }), /must include 'a'/],
  [{}, /no reply for request 1/],
])('the fake model refuses and records %j', async (fields, problem) => {
  const model = await startModel();
  onTestFinished(model.close);
  const headers = { authorization: `Bearer ${MODEL_KEY}` };
  const body = JSON.stringify({ ...base, ...fields });
  expect((await fetch(`${model.url}/responses`, { method: 'POST', headers, body })).status).toBe(400);
  expect(model.problems).toEqual([expect.stringMatching(problem)]);
});

test('a request extends another only by adding input', () => {
  expect(extendsPrevious([base, { ...base, input: [user, user] }])).toBe(true);
  expect(extendsPrevious([base, { ...base, input: [say('Hi.'), user] }])).toBe(false);
  expect(extendsPrevious([base, { ...base, instructions: 'New.' }])).toBe(false);
});
