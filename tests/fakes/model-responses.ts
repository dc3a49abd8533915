// The fake model's Responses API. Its requests and items are the form in which tests see those of every API.
import { randomUUID } from 'node:crypto';
import { findViolation } from './model-rules.ts';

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

function eventsOf(output, { model, bill }, cutOff) {
  const ending = cutOff ? { status: 'incomplete', incomplete_details: { reason: cutOff } } : { status: 'completed' };
  const response = { id: `resp_${randomUUID()}`, object: 'response', model, error: null, incomplete_details: null };
  return [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
    ...output.flatMap(itemEvents),
    { type: `response.${ending.status}`, response: { ...response, output, usage: bill(output), ...ending } },
  ];
}

export const responses = {
  name: 'responses',
  findViolation,
  normalise: (body) => body,
  eventsOf,
  closingEvents: 1,
  frame: (event, sequence_number) => `event: ${event.type}\ndata: ${JSON.stringify({ sequence_number, ...event })}\n\n`,
  errorBody: (error) => ({ error }),
  errorEvent: (code, message) => ({ type: 'error', code, message }),
  overflow: () => ({
    type: 'invalid_request_error',
    code: 'context_length_exceeded',
    message: 'Your input exceeds the context window of this model.',
  }),
};
