// The entries of a conversation, whichever API carries it. This is the stored format, so its field names stay.
import { z } from 'zod';

/** A message from the host. */
const promptSchema = z.object({
  type: z.literal('prompt'),
  role: z.enum(['developer', 'user']),
  /** Standing context, what a caller asked for, a folder's rules, or a remark of the loop's own. */
  purpose: z.enum(['context', 'request', 'rules', 'note']),
  text: z.string(),
  images: z.array(z.object({ name: z.string(), dataUrl: z.string() })).optional(),
  /** Other runs are likely to share everything up to here. */
  endsSharedPrefix: z.boolean().optional(),
});

const resultSchema = z.object({
  type: z.literal('function_call_output'),
  call_id: z.string(),
  output: z.string(),
  images: z.array(z.string()).readonly().optional(),
});

/** Servers differ in whether they leave a field out or send null. */
const absent = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? undefined, schema.optional());

const textParts = z.array(z.object({ type: z.string(), text: z.string() }));

/** What a provider added for its own use, such as signed thinking. It goes back unchanged, and only to that model. */
const providerDataSchema = z.object({ api: z.string(), model: z.string(), value: z.record(z.string(), z.unknown()) });

const messageSchema = z.object({
  type: z.literal('message'),
  id: absent(z.string()),
  phase: z.enum(['commentary', 'final_answer']).optional().catch(undefined),
  content: z.array(z.object({ text: absent(z.string()), refusal: absent(z.string()) })),
});

/** Without `providerData`, it is the Responses API's. */
const reasoningSchema = z.object({
  type: z.literal('reasoning'),
  id: absent(z.string()),
  summary: absent(textParts),
  content: absent(textParts),
  encrypted_content: absent(z.string()),
  providerData: providerDataSchema.optional(),
});

const callSchema = z.object({
  type: z.literal('function_call'),
  id: absent(z.string()),
  call_id: z.string(),
  name: z.string(),
  arguments: z.string(),
  providerData: providerDataSchema.optional(),
});

export const outputItemSchema = z.discriminatedUnion('type', [messageSchema, reasoningSchema, callSchema]);
export const itemSchema = z.discriminatedUnion('type', [promptSchema, resultSchema, ...outputItemSchema.options]);

export type Prompt = z.infer<typeof promptSchema>;
export type CallResult = z.infer<typeof resultSchema>;
export type Message = z.infer<typeof messageSchema>;
export type Call = z.infer<typeof callSchema>;
export type Reasoning = z.infer<typeof reasoningSchema>;
export type OutputItem = z.infer<typeof outputItemSchema>;
export type Item = z.infer<typeof itemSchema>;

export const textOf = (message: Message): string =>
  message.content.map((part) => part.text ?? part.refusal ?? '').join('');

export const isFromModel = (item: Item): item is OutputItem =>
  item.type !== 'prompt' && item.type !== 'function_call_output';

export const messageItem = (text: string): Message => ({ type: 'message', content: [{ text }] });

/** Messages signs its thinking together with all that came before, so it is void once that is rewritten. */
export const isBoundToHistory = (item: Item): boolean =>
  item.type === 'reasoning' && item.providerData?.api === 'messages';

const ITEM_OVERHEAD = 8;
/** Only the server knows what an image or hidden reasoning costs. These hold until it has said. */
const IMAGE_TOKENS = 2500;
const HIDDEN_CHARACTERS_A_TOKEN = 6;

function weigh(item: Item, count: (text: string) => number): number {
  if (item.type === 'message') return count(textOf(item));
  if (item.type === 'function_call') return count(item.name + item.arguments);
  if (item.type === 'reasoning') {
    const hidden = item.providerData ? JSON.stringify(item.providerData.value) : (item.encrypted_content ?? '');
    const plain = (item.content ?? []).map((part) => part.text).join('');
    return Math.ceil(hidden.length / HIDDEN_CHARACTERS_A_TOKEN) + count(plain);
  }
  return count(item.type === 'prompt' ? item.text : item.output) + (item.images?.length ?? 0) * IMAGE_TOKENS;
}

export const tokensIn = (items: readonly Item[], count: (text: string) => number): number =>
  items.reduce((sum, item) => sum + ITEM_OVERHEAD + weigh(item, count), 0);
