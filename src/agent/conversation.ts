import { messageOf, UserError } from '../contract/errors.ts';
import type { Emit } from '../contract/events.ts';
import type { Effort } from '../contract/settings.ts';
import { NO_USAGE } from '../contract/usage.ts';
import type { Reply, ToolSpec } from '../model/adapter.ts';
import { ContextOverflow, type ModelClient } from '../model/client.ts';
import { type Item, isFromModel, type OutputItem, textOf } from '../model/items.ts';
import type { Budget, LimitReached } from './budget.ts';
import { createCallRunner, missingResults } from './calls.ts';
import { compact } from './compaction.ts';
import { changedPrompts, newRules, note, openingPrompts, requestPrompt, type UserMessage } from './prompts.ts';
import instructions from './system.md';
import type { Toolbox } from './toolbox.ts';
import { type Context, startTranscript, type Transcript } from './transcript.ts';
import { createWindow } from './window.ts';

export type TurnEnd =
  /** `text` is the turn's last assistant message, or empty if a tool ended the turn before there was one. */
  | { kind: 'finished'; text: string }
  | LimitReached
  | { kind: 'cancelled' }
  /** `cause` is a `UserError`, unless the failure is a bug of ours. */
  | { kind: 'failed'; message: string; cause: unknown };

export interface ConversationOptions {
  client: ModelClient;
  model: string;
  effort: Effort;
  /** One for each installation or owner: runs share the cache only under the same key. */
  cacheKey: string;
  toolbox: Toolbox;
  budget: Budget;
  context: Context;
  /** The thread so far. */
  transcript?: Transcript;
  /** Awaited each time that the transcript changes. */
  save?(transcript: Transcript): Promise<void>;
  emit: Emit;
}

export interface Conversation {
  /** Lets the model work on the message until its turn ends. Never rejects. One turn at a time. */
  say(message: UserMessage, signal: AbortSignal): Promise<TurnEnd>;
  readonly transcript: Transcript;
}

const MAX_UNUSABLE_REPLIES = 4;

class BudgetSpent extends Error {}

export function openConversation(options: ConversationOptions): Conversation {
  const { client, model, effort, cacheKey, toolbox, budget, context, emit } = options;
  const session = client.open({ model, effort, cacheKey, instructions, tools: toolbox.specs }, emit);
  const window = createWindow(session, instructions + JSON.stringify(toolbox.specs));
  const runCalls = createCallRunner(toolbox, emit);
  let transcript = options.transcript ?? startTranscript(context);
  let saveHasFailed = false;

  async function update(next: Transcript) {
    transcript = next;
    await options.save?.(next).catch((error: unknown) => {
      if (!saveHasFailed) emit('run.notice', { text: `The conversation could not be saved: ${messageOf(error)}` });
      saveHasFailed = true;
    });
  }

  const append = (items: readonly Item[], changes?: Partial<Transcript>) =>
    update({ ...transcript, ...changes, items: transcript.items.concat(items) });

  /** Every call to the model goes through here, so that each is allowed and paid for. */
  async function ask(items: readonly Item[], signal: AbortSignal, textOnly = false): Promise<Reply> {
    await budget.reserve(signal);
    const limit = budget.reached();
    if (limit) throw new BudgetSpent(limit.message);
    const reply = await session.respond(items, { signal, textOnly });
    const costUsd = reply.tokens ? (await session.facts()).cost(reply.tokens) : null;
    if (costUsd === null && budget.total.costUsd !== null) {
      const text = reply.tokens
        ? `The price of ${model} is unknown, so \`limits.tokens\` bounds this run in place of dollars. Give it under \`prices\`, or on a server in PULLWRIGHT_PRICES.`
        : 'The model endpoint reports no usage, so the cost is unknown and only turns and time bound this run.';
      emit('run.notice', { text });
    }
    const usage = { ...NO_USAGE, ...reply.tokens, turns: 1, costUsd };
    budget.record(usage);
    emit('model.responded', { usage, total: budget.total });
    return reply;
  }

  /** Says whether it could shorten anything. */
  async function makeRoom(signal: AbortSignal) {
    const tokensBefore = await window.size(transcript);
    const shorter = await compact(transcript, window, (items) => ask(items, signal, true));
    const tokensAfter = await window.size(shorter);
    if (tokensAfter >= (await window.size({ ...transcript, measured: undefined }))) return false;
    await update(shorter);
    emit('context.compacted', { tokensBefore, tokensAfter });
    return true;
  }

  async function nextReply(signal: AbortSignal): Promise<Reply> {
    // Before the model has spoken there is nothing to compact, and so no need to load its facts.
    if (transcript.items.some(isFromModel) && (await window.isFull(transcript))) await makeRoom(signal);
    for (;;) {
      try {
        return await ask(transcript.items, signal);
      } catch (error) {
        if (!(error instanceof ContextOverflow)) throw error;
        await window.shrinkBelow(transcript, error.window);
        if (!(await makeRoom(signal))) throw error;
      }
    }
  }

  async function work(signal: AbortSignal): Promise<string> {
    let lastText = '';
    let complaint: string | undefined;
    for (let fruitless = 0; fruitless < MAX_UNUSABLE_REPLIES; ) {
      const reply = await nextReply(signal);
      const { items, tokens } = reply;
      complaint = reply.complaint ?? complaint;
      const size = tokens?.inputTokens && tokens.inputTokens + (items.length > 0 ? tokens.outputTokens : 0);
      await append(items, size ? { measured: { items: transcript.items.length + items.length, tokens: size } } : {});
      const wroteCall = isCallInText(items, toolbox.specs);
      for (const message of wroteCall ? [] : items.filter((item) => item.type === 'message')) {
        lastText = textOf(message);
        emit('agent.message', { text: lastText, phase: message.phase });
      }

      const calls = items.filter((item) => item.type === 'function_call');
      const { endsTurn, rules } = await runCalls(calls, append, signal);
      if (rules.length > 0) await append(newRules(rules, transcript.items));
      if (endsTurn) return lastText;
      const correction = correctionFor(reply, wroteCall);
      if (correction) await append([note(correction)]);
      else if (calls.length === 0) return lastText;
      fruitless = calls.length > 0 ? 0 : fruitless + 1;
    }
    throw new UserError(
      `The model gave ${MAX_UNUSABLE_REPLIES} cut-off or unusable responses in a row. Lower \`effort\`, or use another \`model\`.${complaint ? ` The server said: ${complaint}` : ''}`,
    );
  }

  return {
    get transcript() {
      return transcript;
    },
    async say(message, signal) {
      const news = transcript.items.length > 0 ? changedPrompts(transcript.context, context) : openingPrompts(context);
      await append([...missingResults(transcript.items), ...news, requestPrompt(message)], { context });
      try {
        return { kind: 'finished', text: await work(AbortSignal.any([signal, budget.deadline])) };
      } catch (cause) {
        if (signal.aborted) return { kind: 'cancelled' };
        const limit = cause instanceof BudgetSpent || budget.deadline.aborted ? budget.reached() : undefined;
        return limit ?? { kind: 'failed', message: messageOf(cause), cause };
      }
    },
  };
}

/** How the chat templates of open models mark a call. It reaches us as text when the server fails to parse it. */
const CALL_MARKUP =
  /<(?:\w+:)?(?:tool_calls?|function_calls?|tool_use)>|<function=|<invoke name=|\[TOOL_(?:CALLS|REQUEST)\]|<[|｜](?:python_tag|tool[_▁]call)|\bto=functions\./;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
const ONE_FENCE = /^```\w*\n((?:(?!```)[\s\S])*)```$/;
/** The start of a call as JSON, or as a line of Python. */
const BARE_CALL =
  /^(?:\[\s*)?(?:\{\s*(?:"type":\s*"function",\s*)?(?:"function":\s*\{\s*)?"name":\s*"([\w-]+)",\s*"(?:arguments|parameters|input)":|(\w+)\((?:\w+=|\{))/;

/** Whether the model meant to call a tool and wrote the call as its message. An answer may quote one as code. */
function isCallInText(items: readonly OutputItem[], tools: readonly ToolSpec[]): boolean {
  if (items.some(({ type }) => type === 'function_call')) return false;
  const text = items.flatMap((item) => (item.type === 'message' ? textOf(item).trim() : [])).join('\n');
  const unfenced = ONE_FENCE.exec(text)?.[1] ?? text;
  if (CALL_MARKUP.test(unfenced.replace(CODE, ''))) return true;
  // A few words may lead up to the call.
  const lastBlock = /\n\s*```\w*\n([^`]*)```$/.exec(text.slice(-4000))?.[1] ?? text.split('\n\n').at(-1) ?? '';
  const names = [unfenced, lastBlock].flatMap((part) => BARE_CALL.exec(part.trim())?.slice(1) ?? []);
  return tools.some(({ name }) => names.includes(name));
}

/** What to tell a model whose reply neither calls a tool nor ends the turn. */
function correctionFor({ items, cutOff, filtered, strayCall }: Reply, wroteCall: boolean): string | undefined {
  if (filtered) {
    throw new UserError(
      `The provider's content filter stopped the model (${filtered}). Reword the request, or use another \`model\`.`,
    );
  }
  if (cutOff) {
    return `Your response was cut off (${cutOff}) and none of its calls ran. Go on in smaller steps. If it was your final answer, give all of it again, more briefly.`;
  }
  if (wroteCall) return 'You wrote a tool call as text, so it did not run. Make it again as a real tool call.';
  if (strayCall)
    return 'Your call was unreadable, or to a kind of tool that does not exist here. Use the listed function tools.';
  return items.length === 0 ? 'Your response was empty. Go on, or give your final answer.' : undefined;
}
