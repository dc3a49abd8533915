// Chat Completions, as OpenAI and the many servers that copy it speak it.
import type * as Api from 'openai/resources/chat/completions';
import { z } from 'zod';
import {
  type Adapter,
  type Connection,
  eventsOf,
  imageLabel,
  inTurns,
  type ModelRequest,
  type Reply,
  type TokenCounts,
  unfinishedStream,
} from './adapter.ts';
import { Fault } from './faults.ts';
import { type Call, type Item, isFromModel, messageItem, type OutputItem, textOf } from './items.ts';
import { breakpointOf, cacheKeyOf, openAiClient } from './openai.ts';

export function connect(connection: Connection): Adapter<Api.ChatCompletionCreateParamsStreaming> {
  const { completions } = openAiClient(connection).chat;
  return {
    encode,
    send: async (body, signal) => readReply(await eventsOf(completions.create(body, { signal })), body.model),
  };
}

type Part = Api.ChatCompletionContentPartText | Api.ChatCompletionContentPartImage;
type Draft = { role: 'system' | 'user' | 'tool'; content: Part[]; tool_call_id?: string };

const textPart = (text: string): Api.ChatCompletionContentPartText => ({ type: 'text', text });
const imagePart = (url: string): Part => ({ type: 'image_url', image_url: { url } });

function promptParts(item: Item, request: ModelRequest): Part[] {
  if (item.type !== 'prompt') return [];
  const breakpoint = item.endsSharedPrefix && breakpointOf(request);
  return [
    { ...textPart(item.text), ...(breakpoint && { prompt_cache_breakpoint: breakpoint }) },
    ...(item.images ?? []).flatMap(({ name, dataUrl }) => [textPart(imageLabel(name)), imagePart(dataUrl)]),
  ];
}

/** A tool's message holds only text, so its images follow as the user's. */
function hostMessages(turn: Item[], request: ModelRequest): Draft[] {
  const results = turn.filter((item) => item.type === 'function_call_output');
  const said = [
    ...results.map(({ images = [] }) => images.flatMap((url) => [textPart('From a tool, as data:'), imagePart(url)])),
    ...turn.map((item) => promptParts(item, request)),
  ].filter((parts) => parts.length > 0);
  const merged = said.length > 1 && !request.sends('roleOrder') ? [said.flat()] : said;
  return [
    ...results.map(
      ({ call_id, output }): Draft => ({ role: 'tool', tool_call_id: call_id, content: [textPart(output)] }),
    ),
    ...merged.map((content): Draft => ({ role: 'user', content })),
  ];
}

function assistantMessage(turn: Item[], { model, sends }: ModelRequest): object {
  const text = turn.flatMap((item) => (item.type === 'message' ? textOf(item) : [])).join('\n\n');
  const calls = turn.filter((item) => item.type === 'function_call');
  const { thinking, ...reasoning } = turn.find((item) => item.type === 'reasoning')?.providerData?.value ?? {};
  // These demand the field beside every call, even one that another model made.
  const needsReasoning = calls.length > 0 && /deepseek|kimi/i.test(model) && sends('reasoningItems');
  return {
    role: 'assistant',
    content: thinking ? [{ type: 'thinking', thinking: [textPart(String(thinking))] }, textPart(text)] : text || null,
    ...(needsReasoning && { reasoning_content: '' }),
    ...reasoning,
    ...(calls.length > 0 && {
      tool_calls: calls.map(({ call_id: id, name, arguments: json, providerData }) => ({
        id,
        type: 'function',
        function: { name, arguments: json },
        ...providerData?.value,
      })),
    }),
  };
}

function encodeMessages(request: ModelRequest): object[] {
  const { model, instructions, items, sends } = request;
  const { system, turns } = inTurns(items);
  // Claude behind a gateway caches only up to a marker.
  const takesMarkers = /claude/i.test(model) && sends('breakpoint');

  /** Plain text goes as a string, which is all that some servers take. */
  function finish(draft: Draft, endsPrefix: boolean) {
    if (takesMarkers && endsPrefix) Object.assign(draft.content.at(-1) ?? {}, { cache_control: { type: 'ephemeral' } });
    const texts = draft.content.flatMap((part) =>
      part.type === 'text' && !part.prompt_cache_breakpoint ? part.text : [],
    );
    return takesMarkers || texts.length < draft.content.length ? draft : { ...draft, content: texts.join('\n\n') };
  }

  const opening = [textPart(instructions), ...system.flatMap((prompt) => promptParts(prompt, request))];
  return [
    finish({ role: 'system', content: opening }, true),
    ...turns.flatMap((turn, index) => {
      if (turn.some(isFromModel)) return assistantMessage(turn, request);
      return hostMessages(turn, request).flatMap((draft, at, drafts) => {
        const message = finish(draft, index >= turns.length - 3 && at === drafts.length - 1);
        const needsBridge = !sends('roleOrder') && draft.role === 'user' && drafts[at - 1]?.role === 'tool';
        return needsBridge ? [{ role: 'assistant', content: 'Noted.' }, message] : message;
      });
    }),
  ];
}

function encode(request: ModelRequest): Api.ChatCompletionCreateParamsStreaming {
  const { model, effort, tools, textOnly, sends } = request;
  return {
    model,
    stream: true,
    stream_options: sends('usage') ? { include_usage: true } : undefined,
    reasoning_effort: sends('effort') ? effort : undefined,
    // Other vendors refuse the field, and cache without it.
    prompt_cache_key: /(^|\/)(gpt-\d|o\d)/.test(model) ? cacheKeyOf(request) : undefined,
    tools: tools.map(({ name, description, parameters, strict }) => ({
      type: 'function',
      function: { name, description, parameters, strict: strict || undefined },
    })),
    // The SDK's types know nothing of the fields that other vendors add.
    messages: encodeMessages(request) as Api.ChatCompletionMessageParam[],
    tool_choice: textOnly ? 'none' : undefined,
  };
}

const text = z.string().catch('');
const count = z.int().nonnegative().catch(0);
const record = z.record(z.string(), z.unknown());
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const usageSchema = z
  .object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: count,
    prompt_cache_hit_tokens: count,
    prompt_tokens_details: maybe(z.object({ cached_tokens: count, cache_write_tokens: count })),
    cache_creation_input_tokens: count,
  })
  .transform(
    (usage): TokenCounts => ({
      inputTokens: usage.prompt_tokens,
      cachedTokens: usage.prompt_tokens_details?.cached_tokens || usage.prompt_cache_hit_tokens,
      cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens || usage.cache_creation_input_tokens,
      // Gemini bills its thinking, but counts it only in the total.
      outputTokens: Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens),
    }),
  );

const fragmentSchema = z.object({
  index: maybe(z.int()),
  id: text,
  function: maybe(
    z.object({ name: text, arguments: maybe(z.string().or(record.transform((value) => JSON.stringify(value)))) }),
  ),
  extra_content: maybe(record),
});
/** Mistral's `content`. */
const partsSchema = z.array(z.object({ text, thinking: z.array(z.object({ text })).catch([]) }));
const deltaSchema = z.object({
  content: maybe(z.string().or(partsSchema)),
  refusal: text,
  tool_calls: maybe(z.array(fragmentSchema)),
  reasoning_content: text,
  reasoning: text,
  reasoning_details: maybe(z.array(record)),
  extra_content: maybe(record),
});
const chunkSchema = z.object({
  choices: maybe(z.array(z.object({ delta: maybe(deltaSchema), finish_reason: text }))),
  usage: maybe(usageSchema),
});

/** Puts an assistant message together from its fragments. */
class MessageBuilder {
  #text = '';
  readonly #thoughts = { reasoning_content: '', reasoning: '', thinking: '' };
  readonly #details: Record<string, unknown>[] = [];
  #extra: unknown;
  readonly #calls: (Call & { index?: number; extra?: unknown })[] = [];

  add(delta: z.infer<typeof deltaSchema>): void {
    const { content = [] } = delta;
    for (const part of typeof content === 'string' ? [{ text: content, thinking: [] }] : content) {
      this.#text += part.text;
      for (const thought of part.thinking) this.#thoughts.thinking += thought.text;
    }
    this.#text += delta.refusal;
    this.#thoughts.reasoning_content += delta.reasoning_content;
    this.#thoughts.reasoning += delta.reasoning;
    this.#extra = delta.extra_content ?? this.#extra;
    for (const detail of delta.reasoning_details ?? []) this.#addDetail(detail);
    for (const fragment of delta.tool_calls ?? []) this.#addToCall(fragment);
  }

  /** OpenRouter streams each block's text in pieces, and its signature last. */
  #addDetail(detail: Record<string, unknown>): void {
    const last = this.#details.at(-1);
    if (!last || last.type !== detail.type || last.index !== detail.index || 'data' in detail) {
      this.#details.push(detail);
      return;
    }
    for (const [field, value] of Object.entries(detail)) {
      last[field] =
        field === 'text' || field === 'summary' ? text.parse(last[field]) + text.parse(value) : value || last[field];
    }
  }

  #addToCall({ index, id, function: written, extra_content }: z.infer<typeof fragmentSchema>): void {
    let call = this.#calls.findLast((earlier) => earlier.index === index);
    // Mistral and Gemini give all their calls one index, or none.
    const isAnother = call?.name && written?.name && (id ? id !== call.call_id : isWhole(call.arguments));
    if (!call || isAnother) {
      call = { type: 'function_call', index, call_id: '', name: '', arguments: '' };
      this.#calls.push(call);
    }
    call.call_id ||= id;
    call.name ||= written?.name ?? '';
    call.arguments += written?.arguments ?? '';
    call.extra ??= extra_content;
  }

  items(model: string): OutputItem[] {
    const own = (value: Record<string, unknown>) => ({ providerData: { api: 'chat', model, value } });
    const details = this.#details.length > 0 && this.#details;
    const added = Object.entries({ ...this.#thoughts, reasoning_details: details, extra_content: this.#extra });
    const reasoning = added.filter(([, value]) => value);
    // A server that does not part reasoning from the answer leaves it in front.
    const said = this.#text.replace(/^\s*<think>[\s\S]*?<\/think>\s*/, '');
    return [
      ...(reasoning.length > 0 ? [{ type: 'reasoning' as const, ...own(Object.fromEntries(reasoning)) }] : []),
      ...(said.trim() ? [messageItem(said)] : []),
      ...this.#calls.map(({ index: _, extra, ...call }) =>
        extra ? { ...call, ...own({ extra_content: extra }) } : call,
      ),
    ];
  }
}

function isWhole(json: string): boolean {
  try {
    return typeof JSON.parse(json) === 'object';
  } catch {
    return false;
  }
}

function endingOf(reason: string): Pick<Reply, 'cutOff' | 'filtered' | 'strayCall'> {
  if (/malformed/i.test(reason)) return { strayCall: true };
  if (reason.startsWith('content_filter')) return { filtered: reason };
  if (/error|resource|abort/.test(reason)) throw new Fault('passing', `The response failed (${reason}).`);
  return reason.endsWith('length') ? { cutOff: reason } : {};
}

async function readReply(chunks: AsyncIterable<unknown>, model: string): Promise<Reply> {
  const message = new MessageBuilder();
  let tokens: TokenCounts | undefined;
  let reason = '';
  // The usage comes after the reason, so only the stream's end is the end.
  for await (const chunk of chunks) {
    const { choices: [choice] = [], usage } = chunkSchema.parse(chunk);
    if (choice?.delta) message.add(choice.delta);
    reason = choice?.finish_reason || reason;
    tokens = usage ?? tokens;
  }
  if (!reason) throw unfinishedStream();
  return { items: message.items(model), tokens, ...endingOf(reason) };
}
