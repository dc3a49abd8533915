// The entries of a conversation. The model's own keep the API's shape, less the fields that need no replaying.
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

const messageSchema = z.object({
  type: z.literal('message'),
  id: absent(z.string()),
  phase: z.enum(['commentary', 'final_answer']).optional().catch(undefined),
  content: z.array(z.object({ text: absent(z.string()), refusal: absent(z.string()) })),
});

const reasoningSchema = z.object({
  type: z.literal('reasoning'),
  id: absent(z.string()),
  summary: absent(textParts),
  content: absent(textParts),
  encrypted_content: absent(z.string()),
});

const callSchema = z.object({
  type: z.literal('function_call'),
  id: absent(z.string()),
  call_id: z.string(),
  name: z.string(),
  arguments: z.string(),
});

export const outputItemSchema = z.discriminatedUnion('type', [messageSchema, reasoningSchema, callSchema]);
export const itemSchema = z.discriminatedUnion('type', [promptSchema, resultSchema, ...outputItemSchema.options]);

export type Prompt = z.infer<typeof promptSchema>;
export type CallResult = z.infer<typeof resultSchema>;
export type Message = z.infer<typeof messageSchema>;
export type Call = z.infer<typeof callSchema>;
export type OutputItem = z.infer<typeof outputItemSchema>;
export type Item = z.infer<typeof itemSchema>;

export const textOf = (message: Message): string =>
  message.content.map((part) => part.text ?? part.refusal ?? '').join('');

export const isFromModel = (item: Item): item is OutputItem =>
  item.type !== 'prompt' && item.type !== 'function_call_output';
