import type { Reply } from '../model/adapter.ts';
import { ContextOverflow } from '../model/client.ts';
import { type Item, isBoundToHistory, isFromModel, textOf, tokensIn } from '../model/items.ts';
import { capTokens, loadTokenizer } from '../model/tokens.ts';
import summaryRequest from './compaction.md';
import { note, openingPrompts } from './prompts.ts';
import type { Transcript } from './transcript.ts';
import { asData } from './untrusted.ts';
import type { Window } from './window.ts';

/** Shares of the room that is left beside the standing context. Together they leave some for new work. */
const SHARE = { requests: 0.3, summary: 0.15, latestWork: 0.25 };
const NO_NOTES = 'No notes were written. Look at the state of the workspace before you go on.';

type Summarise = (items: Item[]) => Promise<Reply>;
type Weigh = (items: readonly Item[]) => number;

/** Where each response begins. A cut there parts no call from its result, and no reasoning from what it led to. */
const stepStarts = (items: readonly Item[]) =>
  items.flatMap((item, index) => {
    const before = items[index - 1];
    return isFromModel(item) && !(before && isFromModel(before)) ? index : [];
  });

const purposeOf = (item: Item) => (item.type === 'prompt' ? item.purpose : undefined);
const isRequest = (item: Item) => purposeOf(item) === 'request';

/** The last step stays whatever its size, and those before it while they fit. */
function startOfLatestWork(items: readonly Item[], budget: number, weigh: Weigh) {
  let start = items.length;
  let left = budget;
  for (const earlier of stepStarts(items).reverse()) {
    left -= weigh(items.slice(earlier, start));
    if (left < 0 && start < items.length) break;
    start = earlier;
  }
  return start;
}

/** The latest request stays whatever its size. Then, while they fit: the first, folders' rules, and the newest others. */
function requestsToKeep(items: readonly Item[], budget: number, weigh: Weigh) {
  const requests = items.filter(isRequest);
  const kept = new Set(requests.splice(-1));
  let left = budget - weigh([...kept]);
  const rules = items.filter((item) => purposeOf(item) === 'rules');
  for (const request of [...requests.splice(0, 1), ...rules, ...requests.reverse()]) {
    const tokens = weigh([request]);
    if (tokens > left) continue;
    left -= tokens;
    kept.add(request);
  }
  return kept;
}

/** Cuts tool output only when the last step alone is too much for the window. */
async function fitResults(items: Item[], budget: number, weigh: Weigh): Promise<Item[]> {
  if (weigh(items) <= budget) return items;
  const results = items.filter((item) => item.type === 'function_call_output');
  const others = items.filter((item) => item.type !== 'function_call_output');
  const each = Math.max(50, Math.floor((budget - weigh(others)) / results.length / 2));
  return Promise.all(
    items.map(async (item) => {
      if (item.type !== 'function_call_output') return item;
      const { images, ...result } = item;
      const { text } = await capTokens(item.output, each);
      return { ...result, output: images ? `${text}\n[An image is left out for lack of room.]` : text };
    }),
  );
}

/** The ends of the first half of the steps, the first quarter, and so on down to one step. */
function halvings(starts: number[], steps: number): number[] {
  const half = Math.floor(steps / 2);
  return half > 0 ? [...starts.slice(half, half + 1), ...halvings(starts, half)] : [];
}

/**
 * Asks for notes on the whole conversation, which the cache already holds. If the server has no room for that, it asks
 * again without the latest work, which stays anyway, and then about ever less of the rest. The notes replace the items
 * before `end`.
 */
async function notesOnOlderWork(transcript: Transcript, latestWork: number, window: Window, summarise: Summarise) {
  const starts = stepStarts(transcript.items);
  const olderSteps = starts.filter((start) => start < latestWork).length;
  if (olderSteps === 0) return undefined;
  let overflow: unknown;
  for (const end of [transcript.items.length, latestWork, ...halvings(starts, olderSteps)]) {
    const items = [...transcript.items.slice(0, end), note(summaryRequest)];
    const measured = end === transcript.items.length ? transcript.measured : undefined;
    try {
      const reply = await summarise(items);
      const text = reply.items.flatMap((item) => (item.type === 'message' ? textOf(item) : [])).join('\n\n');
      return { text: text || NO_NOTES, end: Math.min(end, latestWork) };
    } catch (error) {
      if (!(error instanceof ContextOverflow)) throw error;
      overflow = error;
      await window.shrinkBelow({ ...transcript, items, measured }, error.window);
    }
  }
  throw overflow;
}

/** One round of compaction. A conversation far past its window, as after a change of model, takes several. */
export async function compact(transcript: Transcript, window: Window, summarise: Summarise): Promise<Transcript> {
  const { count } = await loadTokenizer();
  const weigh: Weigh = (items) => tokensIn(items, count);
  const { version, context, items } = transcript;
  const opening = openingPrompts(context);
  // The room is read afresh each time, since a refused request for notes shrinks it.
  const roomAfter = async (head: Item[]) =>
    Math.max(0, (await window.room()) - (await window.size({ version, context, items: head })));
  const share = async (part: number) => Math.floor((await roomAfter(opening)) * part);
  const keptRequests = async () => requestsToKeep(items, await share(SHARE.requests), weigh);

  const staying = await keptRequests();
  const weighOthers: Weigh = (some) => weigh(some.filter((item) => !staying.has(item)));
  const latestWork = startOfLatestWork(items, await share(SHARE.latestWork), weighOthers);
  const notes = await notesOnOlderWork(transcript, latestWork, window, summarise);
  const end = notes?.end ?? latestWork;

  // Only a request that the notes cover may go because the room has shrunk meanwhile.
  const requests = await keptRequests();
  const staysInHead = (item: Item) => requests.has(item) || (!notes && purposeOf(item) === 'note');
  const head = [...opening, ...items.slice(0, end).filter(staysInHead)];
  if (notes) {
    const { text } = await capTokens(notes.text, await share(SHARE.summary));
    head.push(note(`Earlier steps were replaced by your notes. Carry on from them.\n${asData('your notes', text)}`));
  }
  const rest = items.slice(end).filter((item) => purposeOf(item) !== 'context' && !isBoundToHistory(item));
  // What the notes did not reach is left whole for the next round.
  if (end < latestWork) return { version, context, items: [...head, ...rest] };
  // An earlier request that was too large ever to be answered would otherwise block its thread for good.
  const lastAnswer = rest.findLastIndex(isFromModel);
  const latest = rest.filter((item, index) => index < lastAnswer || !isRequest(item) || staying.has(item));
  return { version, context, items: [...head, ...(await fitResults(latest, await roomAfter(head), weigh))] };
}
