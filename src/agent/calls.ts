import type { Emit } from '../contract/events.ts';
import type { Call, CallResult, Item } from '../model/items.ts';
import { note } from './prompts.ts';
import type { Toolbox, ToolCall, ToolResult } from './toolbox.ts';

const MOST_AT_ONCE = 8;
const REPEATS_BEFORE_WARNING = 3;
const INTERRUPTED =
  'The run was interrupted before this call answered. Check whether it took effect before repeating it.';

const answer = (call_id: string, { text, images }: Pick<ToolResult, 'text' | 'images'>): CallResult => ({
  type: 'function_call_output',
  call_id,
  output: text,
  ...(images?.length && { images }),
});

/** Results for the calls that a stopped or killed run left open. The API refuses a call without one. */
export function missingResults(items: readonly Item[]): CallResult[] {
  const open: string[] = [];
  for (const item of items) {
    if (item.type === 'function_call') open.push(item.call_id);
    if (item.type === 'function_call_output') open.splice(open.indexOf(item.call_id), 1);
  }
  return open.map((callId) => answer(callId, { text: INTERRUPTED }));
}

/** Runs of independent calls, and every other call alone. */
function batches(calls: ToolCall[], toolbox: Toolbox): ToolCall[][] {
  const all: ToolCall[][] = [];
  let shared: ToolCall[] | undefined;
  for (const call of calls) {
    const isIndependent = toolbox.isIndependent(call);
    if (isIndependent && shared && shared.length < MOST_AT_ONCE) {
      shared.push(call);
    } else {
      const batch = [call];
      all.push(batch);
      shared = isIndependent ? batch : undefined;
    }
  }
  return all;
}

/** Answers one response's calls. Results go to `append` in order, as they come, so that an abort loses none. */
type CallRunner = (
  calls: Call[],
  append: (items: Item[]) => Promise<void>,
  signal: AbortSignal,
) => Promise<{ endsTurn: boolean; rules: string[] }>;

export function createCallRunner(toolbox: Toolbox, emit: Emit): CallRunner {
  const failures = new Map<string, number>();

  async function run(call: ToolCall, signal: AbortSignal) {
    emit('tool.requested', call);
    const startedAt = performance.now();
    let result: ToolResult | undefined;
    try {
      result = await toolbox.call(call, signal);
      return { call, result };
    } finally {
      const { ok = false, text: output = INTERRUPTED } = result ?? {};
      const durationMs = Math.round(performance.now() - startedAt);
      emit('tool.completed', { callId: call.callId, name: call.name, ok, output, durationMs });
    }
  }

  /** Whether the call keeps failing, with nothing done in between that could have changed its result. */
  function isStuck(call: ToolCall, { ok }: ToolResult) {
    const key = `${call.name} ${call.arguments}`;
    if (ok) {
      if (toolbox.isIndependent(call)) failures.delete(key);
      else failures.clear();
      return false;
    }
    const count = (failures.get(key) ?? 0) + 1;
    failures.set(key, count);
    return count % REPEATS_BEFORE_WARNING === 0;
  }

  return async (items, append, signal) => {
    const calls = items.map((item) => ({ callId: item.call_id, name: item.name, arguments: item.arguments }));
    let endsTurn = false;
    const rules: string[] = [];
    let stuckOn: string | undefined;
    for (const batch of batches(calls, toolbox)) {
      signal.throwIfAborted();
      const settled = await Promise.allSettled(batch.map((call) => run(call, signal)));
      const answered = settled.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
      await append(answered.map(({ call, result }) => answer(call.callId, result)));
      const rejected = settled.find((outcome) => outcome.status === 'rejected');
      if (rejected) throw rejected.reason;
      for (const { call, result } of answered) {
        endsTurn ||= result.endsTurn === true;
        rules.push(...(result.instructions ?? []));
        if (isStuck(call, result)) stuckOn = call.name;
      }
    }
    if (stuckOn) {
      const advice = 'Repeating it will not help. Try another way, or finish and say what blocks you.';
      await append([note(`The same ${stuckOn} call keeps failing. ${advice}`)]);
    }
    return { endsTurn, rules };
  };
}
