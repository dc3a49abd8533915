// The fake model's Chat Completions API, as strict as the strictest of the servers that offer it.
import { isJsonObject } from './model-rules.ts';

function callViolation({ id, function: { name, arguments: json } }) {
  if (!id || !/^[\w-]{1,64}$/.test(name)) return 'A tool call has no id, or an invalid name.';
  return isJsonObject(json) ? undefined : `Failed to parse the arguments of ${id} as JSON.`;
}

function findViolation({ model, stream, messages }) {
  if (!model || !stream || !messages?.length) return "Missing required parameter: 'model', 'stream' or 'messages'.";
  let open = [];
  for (const [index, { role, content, tool_calls = [], tool_call_id }] of messages.entries()) {
    if (role === 'system' && index > 0) return 'System message must be at the beginning.';
    if (!content && tool_calls.length === 0 && role !== 'tool') return `messages[${index}] has no content.`;
    if (role === 'tool') {
      if (!open.includes(tool_call_id)) return "A message with role 'tool' must answer a preceding tool call.";
      if (Array.isArray(content) && content.some((part) => part.image_url)) return 'Only a user may send images.';
      open = open.filter((id) => id !== tool_call_id);
      continue;
    }
    if (open.length > 0) break;
    const violation = tool_calls.map(callViolation).find(Boolean);
    if (violation) return violation;
    open = tool_calls.map(({ id }) => id);
  }
  return open.length > 0 ? `These tool calls have no response: ${open}.` : undefined;
}

const partsOf = (content) =>
  typeof content === 'string'
    ? [{ text: content }]
    : content.map(({ text, image_url }) => (image_url ? { image_url: image_url.url } : { text }));

function itemsOf({ role, content, reasoning_content, tool_calls = [], tool_call_id }) {
  if (role === 'tool') return { type: 'function_call_output', call_id: tool_call_id, output: partsOf(content) };
  return [
    ...(reasoning_content ? [{ type: 'reasoning', encrypted_content: reasoning_content }] : []),
    ...(content ? [{ role: role === 'system' ? 'developer' : role, content: partsOf(content) }] : []),
    ...tool_calls.map(({ id, function: written }) => ({ type: 'function_call', call_id: id, ...written })),
  ];
}

const normalise = ({ model, messages, tools = [], reasoning_effort, prompt_cache_key, tool_choice }) => ({
  model,
  tools: tools.map((tool) => tool.function),
  reasoning: { effort: reasoning_effort },
  prompt_cache_key,
  tool_choice,
  input: messages.flatMap(itemsOf),
});

function deltasOf(item, index) {
  if (item.type === 'reasoning') return { role: 'assistant', reasoning_content: item.encrypted_content };
  if (item.type === 'message') return { content: item.content[0].text };
  const { call_id: id, name, arguments: json } = item;
  return [
    { tool_calls: [{ index, id, type: 'function', function: { name, arguments: json.slice(0, 1) } }] },
    { tool_calls: [{ index, function: { arguments: json.slice(1) } }] },
  ];
}

function eventsOf(output, { body, bill }, cutOff) {
  const { input_tokens, input_tokens_details, output_tokens, total_tokens } = bill(output);
  const usage = {
    prompt_tokens: input_tokens,
    prompt_tokens_details: input_tokens_details,
    completion_tokens: output_tokens,
    total_tokens,
  };
  const finished = output.some(({ type }) => type === 'function_call') ? 'tool_calls' : 'stop';
  const finish_reason = cutOff === 'max_output_tokens' ? 'length' : (cutOff ?? finished);
  return [
    ...output.flatMap(deltasOf).map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage: body.stream_options?.include_usage ? usage : null },
    '[DONE]',
  ];
}

export const chat = {
  name: 'chat',
  findViolation,
  normalise,
  eventsOf,
  closingEvents: 3,
  frame: (event) => `data: ${event === '[DONE]' ? event : JSON.stringify(event)}\n\n`,
  errorBody: (error) => ({ error }),
  errorEvent: (code, message) => ({ error: { code, message } }),
  overflow: (tokens, window) => ({
    code: 400,
    message: `This model's maximum context length is ${window} tokens. However, you requested ${tokens} tokens.`,
  }),
};
