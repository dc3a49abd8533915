import type { Toolbox, ToolCall, ToolResult } from '../agent/toolbox.ts';
import { SandboxRefusal } from '../sandbox/types.ts';
import { addFinding } from './add-finding.ts';
import { Approvals, type Block } from './approvals.ts';
import type { ToolContext } from './context.ts';
import { reply } from './reply.ts';
import { submit } from './submit.ts';
import { parseArguments, specOf, type Tool, ToolRefusal } from './tool.ts';

const TOOLS: readonly Tool[] = [submit, addFinding, reply];

export interface RunToolbox extends Toolbox {
  /** Set once an approval went unanswered: the turn has ended, and the run's outcome is `blocked`. */
  readonly blockedBy: Block | undefined;
  /** Ends running commands and emits the last `file.changed` events. Call it before the workspace closes. */
  close(): Promise<void>;
}

export function createToolbox(context: ToolContext): RunToolbox {
  const approvals = new Approvals(context);

  async function call({ name, arguments: json }: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    try {
      const tool = TOOLS.find((candidate) => candidate.name === name);
      if (!tool) throw new ToolRefusal(`There is no tool called ${name}.`);
      return await tool.run(parseArguments(tool, json), { ...context, signal, approvals });
    } catch (error) {
      if (error instanceof ToolRefusal || error instanceof SandboxRefusal) return { ok: false, text: error.message };
      throw error;
    }
  }

  return {
    specs: TOOLS.map(specOf),
    isIndependent: () => false,
    call,
    get blockedBy() {
      return approvals.blockedBy;
    },
    async close() {},
  };
}
