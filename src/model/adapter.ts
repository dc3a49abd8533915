// What the client asks of each model API, and what the adapters share.
import type { WorkloadIdentity } from '../contract/model-access.ts';
import type { Effort } from '../contract/settings.ts';
import { Fault, faultFrom, parseErrorBody } from './faults.ts';
import type { Sends } from './features.ts';
import { type Item, isFromModel, type OutputItem, type Prompt } from './items.ts';

export interface ToolSpec {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  strict: boolean;
  /** Somebody else wrote its schema, which a server may therefore refuse. */
  external?: boolean;
}

/** What every request of a conversation has in common. */
export interface Preamble {
  model: string;
  effort: Effort;
  cacheKey: string;
  instructions: string;
  tools: readonly ToolSpec[];
}

export interface ModelRequest extends Preamble {
  /** Already valid: see `repairHistory`. */
  items: readonly Item[];
  /** The model is to call no tool. */
  textOnly: boolean;
  sends: Sends;
}

export interface TokenCounts {
  /** Cache reads and writes are both parts of this. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
}

export interface Reply {
  items: OutputItem[];
  /** Absent when the server does not say. */
  tokens?: TokenCounts;
  /** Why the response stopped short, if it did. */
  cutOff?: string;
  /** The provider's reason for withholding the response, if it did. */
  filtered?: string;
  /** The model called a kind of tool that it was not offered, or wrote a call that the server could not read. */
  strayCall?: boolean;
  /** What the server said of that call, with secrets masked. */
  complaint?: string;
}

export interface Connection {
  baseURL: string;
  query: Record<string, string>;
  apiKey?: string;
  identity?: WorkloadIdentity;
  fetch: typeof fetch;
}

export interface Adapter<Body = unknown> {
  encode(request: ModelRequest): Body;
  /** One attempt. Nothing of a response counts until it has ended whole, so a retry can never repeat a call. */
  send(body: Body, signal: AbortSignal): Promise<Reply>;
}

/** The client does its own retrying, and prints nothing. */
export const sdkOptions = ({ baseURL, query, fetch }: Connection) =>
  ({ baseURL, defaultQuery: query, fetch, maxRetries: 0, logLevel: 'off' }) as const;

/** A local server needs no key, but the SDKs do. */
export const NO_KEY = 'none';

/** A wrong address often answers 200 with a page, which an SDK would read as a stream with no events. */
export async function eventsOf<Events>(call: { withResponse(): Promise<{ data: Events; response: Response }> }) {
  const { data, response } = await call.withResponse();
  if (!/html|application\/json/.test(response.headers.get('content-type') ?? '')) return data;
  throw faultFrom(parseErrorBody(await response.text()), { status: response.status });
}

export const unfinishedStream = (): Fault => new Fault('passing', 'The stream ended before the response did.');

export const imageLabel = (name: string): string => `Attached image: ${JSON.stringify(name)}`;

/** For APIs that have one place for the developer's words: the prompts that go there, and then the rest in turns. */
export function inTurns(items: readonly Item[]): { system: Prompt[]; turns: Item[][] } {
  const system: Prompt[] = [];
  const turns: Item[][] = [];
  for (const item of items) {
    const [first] = turns.at(-1) ?? [];
    if (!first && item.type === 'prompt' && item.role === 'developer') system.push(item);
    else if (first && isFromModel(first) === isFromModel(item)) turns.at(-1)?.push(item);
    else turns.push([item]);
  }
  return { system, turns };
}
