// The fake model's Messages API.
import { hash } from 'node:crypto';
import { isJsonObject } from './model-rules.ts';

const blocksOf = (content = []) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const unmarked = (value) => JSON.stringify(value, (key, part) => (key === 'cache_control' ? undefined : part));
const markersIn = (value) => JSON.stringify(value).split('"cache_control":').length - 1;

/** Thinking is signed together with the model and all that came before it. */
const signatureOf = ({ model, system, tools }, before) => hash('sha1', unmarked([model, system, tools, before]));

function blockViolation(block, signature) {
  if (block.type === 'text' && !block.text.trim()) return 'text content blocks must contain non-whitespace text';
  // Recorded streams bring signatures of their own.
  if (block.type === 'thinking' && block.thinking === 'Hm.' && block.signature !== signature) {
    return 'Invalid `signature` in `thinking` block';
  }
  if (block.type !== 'tool_use') return undefined;
  if (!/^[\w-]+$/.test(block.id) || !/^[\w-]{1,64}$/.test(block.name)) return 'tool_use: String should match pattern';
  return block.input?.constructor === Object ? undefined : 'tool_use.input: Input should be a valid dictionary';
}

function findViolation(body) {
  const { model, max_tokens, messages, thinking, tools = [] } = body;
  if (!model || !max_tokens || !body.stream) return 'model, max_tokens and stream: Field required';
  if (thinking?.budget_tokens >= max_tokens) return '`max_tokens` must be greater than `thinking.budget_tokens`';
  if (markersIn(body) > 4) return 'A maximum of 4 blocks with cache_control may be provided.';
  if (tools.some(({ name, input_schema }) => !/^[\w-]{1,64}$/.test(name) || input_schema.type !== 'object')) {
    return 'tools: Invalid name or input_schema';
  }
  if (messages[0]?.role !== 'user' || messages.at(-1).role !== 'user') return 'The first and last role must be user.';
  const idsIn = (message) => blocksOf(message?.content).flatMap(({ type, id }) => (type === 'tool_use' ? id : []));
  const ids = messages.flatMap(idsIn);
  if (new Set(ids).size < ids.length) return '`tool_use` ids must be unique';
  for (const [index, { content }] of messages.entries()) {
    const blocks = blocksOf(content);
    if (blocks.length === 0) return `messages.${index}: all messages must have non-empty content`;
    const signature = signatureOf(body, messages.slice(0, index));
    const violation = blocks.map((block) => blockViolation(block, signature)).find(Boolean);
    if (violation) return `messages.${index}: ${violation}`;
    const open = idsIn(messages[index - 1]);
    const results = blocks.filter(({ type }, at) => type === 'tool_result' || at < open.length);
    if (String(results.map(({ tool_use_id }) => tool_use_id).sort()) !== String(open.sort())) {
      return `messages.${index}: each \`tool_use\` must have its \`tool_result\` block immediately after`;
    }
  }
  return undefined;
}

const partOf = ({ text, source }) =>
  source ? { type: 'input_image', image_url: `data:${source.media_type};base64,${source.data}` } : { text };

function itemOf(role, block) {
  if (block.type.endsWith('thinking')) return { type: 'reasoning', encrypted_content: block.signature ?? block.data };
  if (block.type === 'tool_use') {
    return { type: 'function_call', call_id: block.id, name: block.name, arguments: JSON.stringify(block.input) };
  }
  if (block.type !== 'tool_result') return { role, content: [partOf(block)] };
  return { type: 'function_call_output', call_id: block.tool_use_id, output: blocksOf(block.content).map(partOf) };
}

function normalise({ model, system, tools = [], messages, thinking, output_config, tool_choice }) {
  const [instructions, ...standing] = blocksOf(system);
  return {
    model,
    instructions: instructions?.text,
    tools: tools.map(({ input_schema, ...tool }) => ({ ...tool, parameters: input_schema })),
    reasoning: { ...thinking, ...output_config },
    tool_choice: tool_choice?.type,
    input: [{ role: 'developer', content: standing }, ...messages].flatMap(({ role, content }) =>
      blocksOf(content).map((block) => itemOf(role, block)),
    ),
  };
}

/** How a block begins, and its deltas. */
function streamOf(item, { body }) {
  if (item.type === 'reasoning') {
    return [
      { type: 'thinking', thinking: '', signature: '' },
      { type: 'thinking_delta', thinking: 'Hm.' },
      { type: 'signature_delta', signature: signatureOf(body, body.messages) },
    ];
  }
  if (item.type === 'message')
    return [
      { type: 'text', text: '' },
      { type: 'text_delta', text: item.content[0].text },
    ];
  const pieces = isJsonObject(item.arguments)
    ? [item.arguments.slice(0, 1), item.arguments.slice(1)]
    : [item.arguments];
  return [
    { type: 'tool_use', id: item.call_id, name: item.name, input: {} },
    ...pieces.map((partial_json) => ({ type: 'input_json_delta', partial_json })),
  ];
}

function eventsOf(output, exchange, cutOff) {
  const { body, model, bill } = exchange;
  // Nothing is cached past the last marker.
  const {
    input_tokens,
    input_tokens_details: cache,
    output_tokens,
  } = bill(output, markersIn(body.messages.at(-1)) > 0);
  const usage = {
    input_tokens: input_tokens - cache.cached_tokens - cache.cache_write_tokens,
    cache_read_input_tokens: cache.cached_tokens,
    cache_creation_input_tokens: cache.cache_write_tokens,
    output_tokens: 1,
  };
  const finished = output.some(({ type }) => type === 'function_call') ? 'tool_use' : 'end_turn';
  const stop_reason = { max_output_tokens: 'max_tokens', content_filter: 'refusal' }[cutOff] ?? finished;
  return [
    { type: 'message_start', message: { id: 'msg_1', type: 'message', role: 'assistant', model, content: [], usage } },
    ...output.flatMap((item, index) => {
      const [content_block, ...deltas] = streamOf(item, exchange);
      return [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens } },
    { type: 'message_stop' },
  ];
}

export const messages = {
  name: 'messages',
  findViolation,
  normalise,
  eventsOf,
  closingEvents: 1,
  frame: (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
  errorBody: (error) => ({ type: 'error', error }),
  errorEvent: (type, message) => ({ type: 'error', error: { type, message } }),
  overflow: (tokens, window) => ({
    type: 'invalid_request_error',
    message: `prompt is too long: ${tokens} tokens > ${window} maximum`,
  }),
};
