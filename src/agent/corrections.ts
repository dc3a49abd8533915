// What to tell a model whose reply neither calls a tool nor ends the turn.
import { UserError } from '../contract/errors.ts';
import type { Reply, ToolSpec } from '../model/adapter.ts';
import { type OutputItem, textOf } from '../model/items.ts';

/** How the chat templates of open models mark a call. It reaches us as text when the server fails to parse it. */
const CALL_MARKUP =
  /<(?:\w+:)?(?:tool_calls?|function_calls?|tool_use)>|<function=|<invoke name=|\[TOOL_(?:CALLS|REQUEST)\]|<[|｜](?:python_tag|tool[_▁]call)|\bto=functions\./;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
const ONE_FENCE = /^```\w*\n((?:(?!```)[\s\S])*)```$/;
/** The start of a call as JSON, or as a line of Python. */
const BARE_CALL =
  /^(?:\[\s*)?(?:\{\s*(?:"type":\s*"function",\s*)?(?:"function":\s*\{\s*)?"name":\s*"([\w-]+)",\s*"(?:arguments|parameters|input)":|(\w+)\((?:\w+=|\{))/;

/** Whether the model meant to call a tool and wrote the call as its message. An answer may quote one as code. */
export function isCallInText(items: readonly OutputItem[], tools: readonly ToolSpec[]): boolean {
  if (items.some(({ type }) => type === 'function_call')) return false;
  const text = items.flatMap((item) => (item.type === 'message' ? textOf(item).trim() : [])).join('\n');
  const unfenced = ONE_FENCE.exec(text)?.[1] ?? text;
  if (CALL_MARKUP.test(unfenced.replace(CODE, ''))) return true;
  // A few words may lead up to the call.
  const lastBlock = /\n\s*```\w*\n([^`]*)```$/.exec(text.slice(-4000))?.[1] ?? text.split('\n\n').at(-1) ?? '';
  const names = [unfenced, lastBlock].flatMap((part) => BARE_CALL.exec(part.trim())?.slice(1) ?? []);
  return tools.some(({ name }) => names.includes(name));
}

export function correctionFor({ items, cutOff, filtered, strayCall }: Reply, wroteCall: boolean): string | undefined {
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
