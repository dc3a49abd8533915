import { hash } from 'node:crypto';
import type { ResponseCreateParamsStreaming, ResponseInputContent } from 'openai/resources/responses/responses';
import type { Effort } from '../contract/settings.ts';
import type { Feature } from './features.ts';
import { type CallResult, type Item, type Prompt, textOf } from './items.ts';

/** What every request of a conversation has in common. */
export interface Preamble {
  model: string;
  effort: Effort;
  cacheKey: string;
  instructions: string;
  tools: readonly { name: string; description: string; parameters: Record<string, unknown>; strict: boolean }[];
}

type Sends = (feature: Feature) => boolean;

const LONGEST_CACHE_KEY = 64;
const NO_IMAGE = '[An image is left out: the model endpoint refused it.]';

// JSON would carry half a surrogate pair as an escape, which servers refuse.
const textPart = (text: string) => ({ type: 'input_text', text: text.toWellFormed() }) as const;
const imagePart = (image_url: string) => ({ type: 'input_image', image_url, detail: 'auto' }) as const;

function wirePrompt({ role, text, images = [], endsSharedPrefix }: Prompt, sends: Sends) {
  const marked = endsSharedPrefix && sends('breakpoint');
  const content: ResponseInputContent[] = [
    { ...textPart(text), prompt_cache_breakpoint: marked ? { mode: 'explicit' } : undefined },
    ...images.flatMap(({ name, dataUrl }) => [
      textPart(`Attached image: ${JSON.stringify(name)}`),
      sends('images') ? imagePart(dataUrl) : textPart(NO_IMAGE),
    ]),
  ];
  return { type: 'message', role: sends('developerRole') ? role : 'user', content };
}

function wireOutput({ output, images = [] }: CallResult, sends: Sends) {
  if (images.length === 0) return output.toWellFormed();
  return sends('toolImages') ? [textPart(output), ...images.map(imagePart)] : `${output.toWellFormed()}\n${NO_IMAGE}`;
}

function wireItem(item: Item, sends: Sends): object | undefined {
  if (item.type === 'prompt') return wirePrompt(item, sends);
  if (item.type === 'function_call_output') {
    return { type: item.type, call_id: item.call_id, output: wireOutput(item, sends) };
  }
  const id = sends('itemIds') ? item.id : undefined;
  if (item.type === 'function_call') return { ...item, id };
  if (item.type === 'reasoning') {
    return sends('reasoningItems') ? { ...item, id, summary: item.summary ?? [] } : undefined;
  }
  const content = [{ type: 'output_text', text: textOf(item), annotations: [] }];
  const phase = sends('phase') ? item.phase : undefined;
  return { type: 'message', role: 'assistant', id, status: 'completed', phase, content };
}

function wirePreamble({ model, effort, cacheKey, instructions, tools }: Preamble, sends: Sends) {
  const key = cacheKey.length > LONGEST_CACHE_KEY ? hash('sha256', cacheKey) : cacheKey;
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
      strict: strict && sends('strict'),
    })),
    reasoning: sends('effort') ? { effort } : undefined,
    include: sends('include') ? ['reasoning.encrypted_content'] : undefined,
    prompt_cache_key: sends('cacheKey') ? key : undefined,
  } satisfies ResponseCreateParamsStreaming;
}

export type Encoder = (items: readonly Item[], options: { textOnly?: boolean }) => Buffer;

/** Writes request bodies. Each item is serialised once, so a turn late in a long run costs little more than a copy. */
export function createEncoder(preamble: Preamble, without: ReadonlySet<Feature>): Encoder {
  const sends: Sends = (feature) => !without.has(feature);
  const opening = Buffer.from(`${JSON.stringify(wirePreamble(preamble, sends)).slice(0, -1)},"input":[`);
  const encoded = new WeakMap<Item, Buffer>();

  function withLeadingComma(item: Item) {
    let bytes = encoded.get(item);
    if (!bytes) {
      const wire = wireItem(item, sends);
      bytes = Buffer.from(wire ? `,${JSON.stringify(wire)}` : '');
      encoded.set(item, bytes);
    }
    return bytes;
  }

  return (items, { textOnly }) => {
    const input = items.map(withLeadingComma).filter((bytes) => bytes.length > 0);
    if (input[0]) input[0] = input[0].subarray(1);
    const closing = Buffer.from(textOnly && sends('toolChoice') ? '],"tool_choice":"none"}' : ']}');
    return Buffer.concat([opening, ...input, closing]);
  };
}
