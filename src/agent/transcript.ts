import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import { itemSchema } from '../model/items.ts';

const VERSION = 1;

/** What the model is told before the request, most stable first. An empty string says nothing. */
const contextSchema = z.object({
  instructions: z.string(),
  permissions: z.string(),
  agentsMd: z.string(),
  environment: z.string(),
});

export const transcriptSchema = z.object({
  version: z.literal(VERSION),
  /** As the model last heard it. */
  context: contextSchema,
  items: z.array(itemSchema).readonly(),
  /** The server's own count of the tokens up to the end of the first `items` items, system message and tools included. */
  measured: z.object({ items: z.int(), tokens: z.int() }).optional(),
});

export type Context = z.infer<typeof contextSchema>;
/** Never changed in place, so an item that is the same object has the same content. */
export type Transcript = z.infer<typeof transcriptSchema>;

export interface ThreadStore {
  load(threadId: string): Promise<Transcript | undefined>;
  save(threadId: string, transcript: Transcript): Promise<void>;
}

export const damagedTranscript = (): UserError =>
  new UserError("The thread's stored transcript is damaged. Start a new thread.");

/** For stores: checks what they read back. */
export function parseTranscript(stored: unknown): Transcript {
  const { data: header } = z.object({ version: z.int() }).safeParse(stored);
  if (header && header.version > VERSION) {
    throw new UserError('A newer Pullwright stored this thread. Upgrade, or start a new thread.');
  }
  const { data } = transcriptSchema.safeParse(stored);
  if (!data) throw damagedTranscript();
  return data;
}

export const startTranscript = (context: Context): Transcript => ({ version: VERSION, context, items: [] });
