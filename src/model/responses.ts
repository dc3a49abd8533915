// OpenAI's Responses API.
import type { ResponseCreateParamsStreaming, ResponseInputItem } from 'openai/resources/responses/responses';
import { z } from 'zod';
import {
  type Adapter,
  type Connection,
  eventsOf,
  imageLabel,
  type ModelRequest,
  type Reply,
  type TokenCounts,
  unfinishedStream,
} from './adapter.ts';
import { Fault, faultFrom } from './faults.ts';
import { type Item, type OutputItem, outputItemSchema, textOf } from './items.ts';
import { breakpointOf, cacheKeyOf, openAiClient } from './openai.ts';

export function connect(connection: Connection): Adapter<ResponseCreateParamsStreaming> {
  const { responses } = openAiClient(connection);
  return { encode, send: async (body, signal) => readReply(await eventsOf(responses.create(body, { signal }))) };
}

const textPart = (text: string) => ({ type: 'input_text', text }) as const;
const imagePart = (image_url: string) => ({ type: 'input_image', image_url, detail: 'auto' }) as const;

function encodeItem(item: Item, request: ModelRequest): object {
  const { sends } = request;
  switch (item.type) {
    case 'prompt': {
      const content = [
        { ...textPart(item.text), prompt_cache_breakpoint: item.endsSharedPrefix ? breakpointOf(request) : undefined },
        ...(item.images ?? []).flatMap(({ name, dataUrl }) => [textPart(imageLabel(name)), imagePart(dataUrl)]),
      ];
      return { type: 'message', role: sends('developerRole') ? item.role : 'user', content };
    }
    case 'function_call_output': {
      const { type, call_id, output, images = [] } = item;
      return { type, call_id, output: images.length > 0 ? [textPart(output), ...images.map(imagePart)] : output };
    }
    case 'function_call':
      return item;
    case 'reasoning':
      return { ...item, summary: item.summary ?? [] };
    case 'message': {
      const content = [{ type: 'output_text', text: textOf(item), annotations: [] }];
      const phase = sends('phase') ? item.phase : undefined;
      return { type: 'message', role: 'assistant', id: item.id, status: 'completed', phase, content };
    }
  }
}

function encode(request: ModelRequest): ResponseCreateParamsStreaming {
  const { model, effort, instructions, tools, items, textOnly, sends } = request;
  return {
    model,
    stream: true,
    store: false,
    instructions,
    tools: tools.map(({ name, description, parameters, strict }) => ({
      type: 'function',
      name,
      description,
      parameters,
      strict,
    })),
    reasoning: sends('effort') ? { effort } : undefined,
    include: sends('include') ? ['reasoning.encrypted_content'] : undefined,
    prompt_cache_key: cacheKeyOf(request),
    // The SDK's types demand an id on each of the model's items, which the API does not.
    input: items.map((item) => encodeItem(item, request) as ResponseInputItem),
    tool_choice: textOnly ? 'none' : undefined,
  };
}

const count = z.int().nonnegative();
const usageSchema = z
  .object({
    input_tokens: count,
    output_tokens: count,
    input_tokens_details: z.object({ cached_tokens: count.catch(0), cache_write_tokens: count.catch(0) }).nullish(),
  })
  .transform(
    (usage): TokenCounts => ({
      inputTokens: usage.input_tokens,
      cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
      cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens ?? 0,
      outputTokens: usage.output_tokens,
    }),
  );

const rawItemSchema = z.looseObject({ type: z.string(), status: z.string().nullish() });
const responseSchema = z.object({
  status: z.string().nullish(),
  output: z.array(rawItemSchema).nullish(),
  usage: usageSchema.optional().catch(undefined),
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
});
const eventSchema = z.object({ type: z.string().optional() });
const itemDoneSchema = z.object({ output_index: z.number().nullish(), item: rawItemSchema });
const terminalSchema = z.object({ response: responseSchema });

type RawItem = z.infer<typeof rawItemSchema>;

/** Stands for output that we have no use for, so that the reasoning which led to it is dropped with it. */
const UNUSABLE: OutputItem = { type: 'message', content: [] };

function itemOf(raw: RawItem): OutputItem[] {
  const item = outputItemSchema.safeParse({ call_id: '', arguments: '', ...raw, providerData: undefined }).data;
  if (raw.type !== 'reasoning') return [item ?? UNUSABLE];
  // An id alone refers to something stored, and nothing is.
  return item?.type === 'reasoning' && (item.encrypted_content || item.content?.length) ? [item] : [];
}

function replyFrom(response: z.infer<typeof responseSchema>, streamed: RawItem[], ending: string): Reply {
  const output = streamed.length > 0 ? streamed : (response.output ?? []);
  const isCutOff =
    ending === 'response.incomplete' || [response, ...output].some(({ status }) => status === 'incomplete');
  const reason = isCutOff ? (response.incomplete_details?.reason ?? 'no reason given') : undefined;
  return {
    items: output.flatMap(itemOf),
    tokens: response.usage,
    [reason === 'content_filter' ? 'filtered' : 'cutOff']: reason,
    strayCall: output.some(({ type }) => type.endsWith('_call') && type !== 'function_call'),
  };
}

async function readReply(events: AsyncIterable<unknown>): Promise<Reply> {
  const done: { index: number; item: RawItem }[] = [];
  let failedSilently = false;
  for await (const event of events) {
    const { type } = eventSchema.parse(event);
    if (type === 'error') throw faultFrom(event);
    if (type === 'response.output_item.done') {
      const { output_index, item } = itemDoneSchema.parse(event);
      done.push({ index: output_index ?? done.length, item });
    } else if (type === 'response.failed') {
      const { error } = terminalSchema.parse(event).response;
      if (error) throw faultFrom(error);
      // Azure gives the reason in the next event.
      failedSilently = true;
    } else if (type === 'response.completed' || type === 'response.incomplete') {
      const streamed = done.sort((a, b) => a.index - b.index).map(({ item }) => item);
      return replyFrom(terminalSchema.parse(event).response, streamed, type);
    }
  }
  throw failedSilently ? new Fault('passing', 'The response failed.') : unfinishedStream();
}
