// Whatever a model wrote, and whichever model wrote it, the history that goes back must be one that a server takes.
import { hash, randomUUID } from 'node:crypto';
import type { Reply } from './adapter.ts';
import type { Sends } from './features.ts';
import { type Call, type CallResult, type Item, type OutputItem, type Prompt, textOf } from './items.ts';

const NO_IMAGE = '[An image is left out: the model endpoint refused it.]';

/** The part of a reply that is kept. Every call in it is whole and safe to run. */
export function usableItems({ items, cutOff, filtered }: Reply): OutputItem[] {
  const callsSeen = new Set<string>();
  const usable = items.map((item) => {
    if (item.type === 'message') return textOf(item).trim() ? item : undefined;
    if (item.type === 'reasoning') return item;
    const call = item.call_id ? item : { ...item, call_id: `call_${randomUUID().slice(0, 8)}` };
    const identity = `${call.call_id} ${call.name} ${call.arguments}`;
    // The calls that survive a cut may depend on one that did not, so none of them runs.
    if (cutOff || filtered || callsSeen.has(identity)) return undefined;
    callsSeen.add(identity);
    return call;
  });
  // Servers refuse reasoning that comes without the item that it led to.
  const leadsToItem = (index: number) => usable[items.findIndex((item, at) => at > index && item.type !== 'reasoning')];
  return usable.flatMap((item, index) => (item && (item.type !== 'reasoning' || leadsToItem(index)) ? item : []));
}

/** Servers parse the arguments of past calls. The call's result has told the model what was wrong with them. */
function validArguments(json: string): string {
  try {
    const value: unknown = JSON.parse(json);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return '{}';
    const holdsSurrogate = /\\ud[89a-f]/i.test(json) || !json.isWellFormed();
    return holdsSurrogate ? JSON.stringify(value, wellFormed) : json;
  } catch {
    return '{}';
  }
}

// JSON would carry half a surrogate pair as an escape, which servers refuse.
const wellFormed = (_key: string, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value);

/** Nine letters and digits, which is all that Mistral takes and which every other server takes too. */
export const plainId = (id: string): string => hash('sha1', id).slice(0, 9);

function repairPrompt({ images = [], ...prompt }: Prompt, sends: Sends): Prompt {
  const text = prompt.text.trim() ? prompt.text.toWellFormed() : '(empty)';
  if (sends('images')) return { ...prompt, text, images };
  return { ...prompt, text: [text, ...images.map(() => NO_IMAGE)].join('\n') };
}

function repairResult({ images = [], ...result }: CallResult, call_id: string, sends: Sends): CallResult {
  const output = result.output.toWellFormed();
  if (images.length === 0 || sends('toolImages')) return { ...result, call_id, output, images };
  return { ...result, call_id, output: `${output}\n${NO_IMAGE}` };
}

export interface Recipient {
  api: string;
  model: string;
  sends: Sends;
  /** Items whose reasoning the server has refused. */
  refused: ReadonlySet<Item>;
}

/** Each item comes out the same in every request, so that the prompt only grows. */
export function repairHistory(items: readonly Item[], { api, model, sends, refused }: Recipient): Item[] {
  const ids = new Set<string>();
  const unanswered: { written: string; sent: string }[] = [];

  function keepsReasoning(item: Exclude<OutputItem, { type: 'message' }>) {
    const { providerData: data } = item;
    const isOwn = data ? data.api === api && data.model === model : api === 'responses';
    return isOwn && sends('reasoningItems') && !refused.has(item);
  }

  /** Some servers number each response's items from zero. */
  function ownId({ id }: OutputItem) {
    if (!id || ids.has(`item ${id}`) || !sends('itemIds')) return undefined;
    ids.add(`item ${id}`);
    return id;
  }

  function repairCall(call: Call, index: number): Call {
    const isUsable = call.call_id && !ids.has(call.call_id) && sends('callIds');
    const call_id = isUsable ? call.call_id : plainId(`${index} ${call.call_id}`);
    ids.add(call_id);
    unanswered.push({ written: call.call_id, sent: call_id });
    return {
      type: call.type,
      id: ownId(call),
      call_id,
      name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
      arguments: validArguments(call.arguments),
      providerData: keepsReasoning(call) ? call.providerData : undefined,
    };
  }

  return items.flatMap((item, index): Item | Item[] => {
    if (item.type === 'prompt') return repairPrompt(item, sends);
    if (item.type === 'function_call') return repairCall(item, index);
    if (item.type === 'reasoning') return keepsReasoning(item) ? { ...item, id: ownId(item) } : [];
    if (item.type === 'message') return { ...item, id: ownId(item), content: [{ text: textOf(item).toWellFormed() }] };
    const at = unanswered.findIndex(({ written }) => written === item.call_id);
    return at < 0 ? [] : unanswered.splice(at, 1).map(({ sent }) => repairResult(item, sent, sends));
  });
}
