import type { ToolSpec } from '../model/adapter.ts';

export type { ToolSpec };

export interface ToolCall {
  callId: string;
  name: string;
  /** JSON as the model wrote it, which may be malformed. */
  arguments: string;
}

export interface ToolResult {
  text: string;
  ok: boolean;
  /** Data URLs. */
  images?: readonly string[];
  /** Trusted text, such as a nested `AGENTS.md`. It follows as a message, because tool output is only data. */
  instructions?: readonly string[];
  /** The turn is over once this response's calls are answered. */
  endsTurn?: boolean;
}

/** All that the loop knows of tools. */
export interface Toolbox {
  readonly specs: readonly ToolSpec[];
  /** Whether the call may overlap its neighbours. Any other call waits for those before it and holds those after. */
  isIndependent(call: ToolCall): boolean;
  /** Whatever the model can mend comes back as a result. Only an abort or a bug rejects. */
  call(call: ToolCall, signal: AbortSignal): Promise<ToolResult>;
}

/** A call that was not carried out. The message tells the model how to go on. */
export class ToolRefusal extends Error {
  override name = 'ToolRefusal';
}
