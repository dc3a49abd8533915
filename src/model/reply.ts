import { z } from 'zod';
import { Fault, faultFrom } from './faults.ts';
import { type OutputItem, outputItemSchema, textOf } from './items.ts';

export interface TokenCounts {
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
}

export interface Reply {
  /** What may be replayed, in order. Every call here is whole and safe to run. */
  items: OutputItem[];
  /** Absent when the server does not say. */
  tokens?: TokenCounts;
  /** Why the response stopped short, if it did. */
  cutOff?: string;
  /** The model called a kind of tool that it was not offered, such as a built-in one. */
  strayCall: boolean;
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

function replayable(output: RawItem[], isCutOff: boolean): OutputItem[] {
  const callsSeen = new Set<string>();
  const usable = output.map((raw) => {
    const item = outputItemSchema.safeParse(raw).data;
    if (item?.type === 'message') return textOf(item).trim() ? item : undefined;
    if (item?.type !== 'function_call') return item?.encrypted_content || item?.content?.length ? item : undefined;
    const identity = `${item.call_id} ${item.name} ${item.arguments}`;
    // The calls that survive a cut may depend on one that did not, so none of them runs.
    if (isCutOff || callsSeen.has(identity)) return undefined;
    callsSeen.add(identity);
    return item;
  });
  // The API refuses reasoning that comes without the item that it led to.
  const leadsToItem = (index: number) => usable[output.findIndex((raw, at) => at > index && raw.type !== 'reasoning')];
  return usable.flatMap((item, index) => (item && (item.type !== 'reasoning' || leadsToItem(index)) ? item : []));
}

function replyFrom(response: z.infer<typeof responseSchema>, streamed: RawItem[], ending: string): Reply {
  const output = streamed.length > 0 ? streamed : (response.output ?? []);
  const isCutOff =
    ending === 'response.incomplete' || [response, ...output].some(({ status }) => status === 'incomplete');
  return {
    items: replayable(output, isCutOff),
    tokens: response.usage,
    cutOff: isCutOff ? (response.incomplete_details?.reason ?? 'no reason given') : undefined,
    strayCall: output.some(({ type }) => type.endsWith('_call') && type !== 'function_call'),
  };
}

/** Nothing of a response counts until its terminal event has come, so a retry can never repeat a call. */
export async function readReply(events: AsyncIterable<unknown>): Promise<Reply> {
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
  throw new Fault('passing', failedSilently ? 'The response failed.' : 'The stream ended before the response did.');
}
