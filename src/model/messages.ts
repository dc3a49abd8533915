// Anthropic's Messages API.
import { Anthropic, type ClientOptions } from '@anthropic-ai/sdk';
import { oidcFederationProvider } from '@anthropic-ai/sdk/lib/credentials/oidc-federation';
import type * as Api from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import {
  type Adapter,
  type Connection,
  eventsOf,
  imageLabel,
  inTurns,
  type ModelRequest,
  NO_KEY,
  type Reply,
  sdkOptions,
  unfinishedStream,
} from './adapter.ts';
import { Fault } from './faults.ts';
import { plainId } from './history.ts';
import { type Item, isFromModel, messageItem, type OutputItem, textOf } from './items.ts';

export function connect(connection: Connection): Adapter<Api.MessageCreateParamsStreaming> {
  const options = {
    ...sdkOptions(connection),
    openTelemetry: false,
    streamIdleTimeout: null,
    authToken: null,
  } as const;
  const { messages } = new Anthropic({ ...options, ...credentialOf(connection) });
  return {
    encode,
    send: async (body, signal) => readReply(await eventsOf(messages.create(body, { signal })), body.model),
  };
}

function credentialOf({ apiKey, identity, baseURL, fetch }: Connection): ClientOptions {
  if (!apiKey && identity?.vendor === 'anthropic') {
    return {
      apiKey: null,
      credentials: oidcFederationProvider({ ...identity, identityTokenProvider: identity.idToken, baseURL, fetch }),
    };
  }
  // The SDK sends the key as a bearer token, and many gateways know only the older header.
  const isGateway = new URL(baseURL).host !== 'api.anthropic.com';
  return { apiKey: apiKey ?? NO_KEY, defaultHeaders: isGateway ? { 'x-api-key': apiKey } : {} };
}

const OUTPUT_TOKENS = { long: 32_000, short: 4096 };
/** Shares of the output, for models that take a budget in place of an effort. */
const THINKING_SHARE = { minimal: 0.25, low: 0.25, medium: 0.4, high: 0.5, xhigh: 0.75, max: 0.75 };
const BEFORE_ADAPTIVE_THINKING = /claude-(3|[a-z]+-4(?![-.]([6-9]|\d\d)\b))/;
const CACHED = { cache_control: { type: 'ephemeral' } } as const;

const textBlock = (text: string): Api.TextBlockParam => ({ type: 'text', text });

function imageBlock(dataUrl: string): Api.ImageBlockParam {
  const media_type = dataUrl.slice('data:'.length, dataUrl.indexOf(';')) as Api.Base64ImageSource['media_type'];
  return { type: 'image', source: { type: 'base64', media_type, data: dataUrl.slice(dataUrl.indexOf(',') + 1) } };
}

const toolUseId = (id: string) => (/^[\w-]+$/.test(id) ? id : plainId(id));

function blocksOf(item: Item, marker: object): Api.ContentBlockParam[] {
  switch (item.type) {
    case 'prompt':
      return [
        { ...textBlock(item.text), ...(item.endsSharedPrefix && marker) },
        ...(item.images ?? []).flatMap(({ name, dataUrl }) => [textBlock(imageLabel(name)), imageBlock(dataUrl)]),
      ];
    case 'function_call_output': {
      const { call_id, output, images = [] } = item;
      const content = images.length > 0 ? [textBlock(output || 'An image.'), ...images.map(imageBlock)] : output;
      return [{ type: 'tool_result', tool_use_id: toolUseId(call_id), content }];
    }
    case 'function_call':
      return [{ type: 'tool_use', id: toolUseId(item.call_id), name: item.name, input: JSON.parse(item.arguments) }];
    case 'reasoning':
      return [item.providerData?.value as unknown as Api.ThinkingBlockParam];
    case 'message':
      return [textBlock(textOf(item))];
  }
}

/** The API takes text after a call for the end of the turn, and the call for unanswered. */
function withTextBeforeCalls(turn: Item[]): Item[] {
  const firstCall = turn.findIndex(({ type }) => type === 'function_call');
  const isLate = (item: Item, index: number) => firstCall >= 0 && index > firstCall && item.type === 'message';
  return turn.filter((item, index) => !isLate(item, index)).toSpliced(firstCall, 0, ...turn.filter(isLate));
}

function thinkingOf({ model, effort, sends }: ModelRequest, outputTokens: number) {
  if (!sends('effort')) return {};
  if (effort === 'none') return { thinking: { type: 'disabled' } } as const;
  if (sends('adaptiveThinking') && !BEFORE_ADAPTIVE_THINKING.test(model)) {
    return {
      thinking: { type: 'adaptive' },
      output_config: { effort: effort === 'minimal' ? 'low' : effort },
    } as const;
  }
  return { thinking: { type: 'enabled', budget_tokens: Math.floor(outputTokens * THINKING_SHARE[effort]) } } as const;
}

function encode(request: ModelRequest): Api.MessageCreateParamsStreaming {
  const { model, instructions, tools, items, textOnly, sends } = request;
  // Nothing is cached without a marker, and four are allowed: after what all runs share, after what this repository's
  // runs share, where the last request ended and where this one does.
  const marker = sends('breakpoint') ? CACHED : {};
  const { system, turns } = inTurns(items);
  const messages = turns.map((turn) => ({
    role: turn.some(isFromModel) ? ('assistant' as const) : ('user' as const),
    content: withTextBeforeCalls(turn).flatMap((item) => blocksOf(item, marker)),
  }));
  for (const { content } of messages.filter(({ role }) => role === 'user').slice(-2)) {
    Object.assign(content.at(-1) ?? {}, marker);
  }
  const max_tokens = sends('longOutput') ? OUTPUT_TOKENS.long : OUTPUT_TOKENS.short;
  return {
    model,
    stream: true,
    max_tokens,
    ...thinkingOf(request, max_tokens),
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: { ...parameters, type: 'object' },
    })),
    system: [
      { ...textBlock(instructions), ...marker },
      ...system.map(({ text, endsSharedPrefix }) => ({ ...textBlock(text), ...(endsSharedPrefix && marker) })),
    ],
    messages,
    tool_choice: textOnly ? { type: 'none' } : undefined,
  };
}

const text = z.string().catch('');
const count = z.int().nonnegative().optional().catch(undefined);
const usageSchema = z
  .object({
    input_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
    output_tokens: count,
  })
  .catch({});
const blockSchema = z.looseObject({ type: z.string() });
const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_start'), message: z.object({ usage: usageSchema }) }),
  z.object({ type: z.literal('content_block_start'), index: z.int(), content_block: blockSchema }),
  z.object({ type: z.literal('content_block_delta'), index: z.int(), delta: blockSchema }),
  z.object({
    type: z.literal('message_delta'),
    delta: z.object({ stop_reason: text, stop_details: z.object({ explanation: text }).nullish().catch(undefined) }),
    usage: usageSchema,
  }),
  z.object({ type: z.literal('message_stop') }),
]);

type Block = z.infer<typeof blockSchema>;

const STREAMED_FIELDS = ['text', 'thinking', 'signature', 'partial_json'];

function itemOf(block: Block, model: string): OutputItem[] {
  if (block.type === 'text') return [messageItem(text.parse(block.text))];
  if (block.type.endsWith('thinking')) {
    return [{ type: 'reasoning', providerData: { api: 'messages', model, value: block } }];
  }
  if (block.type !== 'tool_use') return [];
  // A call without arguments streams no JSON.
  const json = text.parse(block.partial_json) || JSON.stringify(block.input ?? {});
  return [{ type: 'function_call', call_id: text.parse(block.id), name: text.parse(block.name), arguments: json }];
}

function tokensOf(usage: z.infer<typeof usageSchema>): Reply['tokens'] {
  const { cache_read_input_tokens: cachedTokens = 0, cache_creation_input_tokens: cacheWriteTokens = 0 } = usage;
  const inputTokens = (usage.input_tokens ?? 0) + cachedTokens + cacheWriteTokens;
  return { inputTokens, cachedTokens, cacheWriteTokens, outputTokens: usage.output_tokens ?? 0 };
}

function endingOf(reason: string, explanation?: string): Pick<Reply, 'cutOff' | 'filtered'> {
  if (reason === 'refusal') return { filtered: explanation || reason };
  return ['', 'end_turn', 'tool_use', 'stop_sequence'].includes(reason) ? {} : { cutOff: reason };
}

/** The SDK's own accumulator parses arguments leniently, which would run a call that the model never finished. */
async function readReply(events: AsyncIterable<unknown>, model: string): Promise<Reply> {
  const blocks = new Map<number, Block>();
  const usage: z.infer<typeof usageSchema> = {};
  const revise = (counts: typeof usage) =>
    Object.assign(usage, Object.fromEntries(Object.entries(counts).filter(([, value]) => value)));
  let ending = {};
  for await (const raw of events) {
    const event = eventSchema.safeParse(raw).data;
    if (event?.type === 'message_start') {
      revise(event.message.usage);
    } else if (event?.type === 'content_block_start') {
      blocks.set(event.index, event.content_block);
    } else if (event?.type === 'content_block_delta') {
      const block = blocks.get(event.index);
      if (!block) throw new Fault('passing', 'The stream added to a block that it had not begun.');
      for (const field of STREAMED_FIELDS.filter((name) => name in event.delta)) {
        block[field] = text.parse(block[field]) + text.parse(event.delta[field]);
      }
    } else if (event?.type === 'message_delta') {
      revise(event.usage);
      ending = endingOf(event.delta.stop_reason, event.delta.stop_details?.explanation);
    } else if (event?.type === 'message_stop') {
      const items = [...blocks.values()].flatMap((block) => itemOf(block, model));
      const strayCall = blocks.values().some(({ type }) => type.endsWith('_tool_use'));
      return { items, tokens: tokensOf(usage), strayCall, ...ending };
    }
  }
  throw unfinishedStream();
}
