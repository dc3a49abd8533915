import { type Toolbox, type ToolCall, ToolRefusal, type ToolResult } from '../agent/toolbox.ts';
import { UserError } from '../contract/errors.ts';
import { SandboxRefusal } from '../sandbox/types.ts';
import { addFinding } from './add-finding.ts';
import { applyPatch } from './apply-patch.ts';
import { Approvals, type Block } from './approvals.ts';
import { BlockedHosts } from './blocked-hosts.ts';
import { ciLog } from './ci-log.ts';
import type { ToolContext } from './context.ts';
import { execCommand } from './exec-command.ts';
import { FileChanges } from './file-changes.ts';
import { git } from './git.ts';
import { githubRead } from './github-read.ts';
import { workspacePath } from './paths.ts';
import { readFile } from './read-file.ts';
import { reply } from './reply.ts';
import { runTests } from './run-tests.ts';
import { Sessions } from './sessions.ts';
import { submit } from './submit.ts';
import { parseArguments, specOf, type Tool, type ToolScope } from './tool.ts';
import { writeStdin } from './write-stdin.ts';

/** Every request lists all of these, in this order: the list is part of the cached prefix. */
const TOOLS: readonly Tool[] = [
  execCommand,
  writeStdin,
  readFile,
  applyPatch,
  runTests,
  git,
  githubRead,
  ciLog,
  submit,
  addFinding,
  reply,
];

export interface RunToolbox extends Toolbox {
  /** Set once an approval went unanswered: the turn has ended, and the run's outcome is `blocked`. */
  readonly blockedBy: Block | undefined;
  /** Ends running commands and emits the last `file.changed` events. Call it before the workspace closes. */
  close(): Promise<void>;
}

export function createToolbox(context: ToolContext, mcpTools: readonly Tool[] = []): RunToolbox {
  const tools = [...TOOLS, ...mcpTools];
  const { settings, workspace } = context;
  const approvals = new Approvals(context);
  const blockedHosts = new BlockedHosts(context);
  const fileChanges = new FileChanges(context);
  const sessions = new Sessions();
  const seenFiles = new Set<string>();
  const allowed = tools.filter(({ group }) => !group || settings.allowedTools.includes(group));

  function resolve({ name, arguments: json }: ToolCall) {
    const tool = allowed.find((candidate) => candidate.name === name);
    if (tool) return { tool, input: parseArguments(tool, json) };
    const isKnown = tools.some((candidate) => candidate.name === name);
    const problem = isKnown ? `allowedTools leaves ${name} out of this run` : `There is no tool called ${name}`;
    throw new ToolRefusal(`${problem}. Use: ${allowed.map((candidate) => candidate.name).join(', ')}.`);
  }

  async function carryOut(call: ToolCall, scope: ToolScope): Promise<ToolResult> {
    if (approvals.blockedBy) throw new ToolRefusal('Not run: an earlier call is still without approval.');
    const { tool, input } = resolve(call);
    const result = await tool.run(input, scope);
    if (tool.acts) fileChanges.expect();
    return result;
  }

  return {
    specs: tools.map(specOf),

    isIndependent(call) {
      try {
        const { tool, input } = resolve(call);
        // A person is asked one thing at a time.
        return tool.isIndependent(input) && !(tool.acts && settings.approvalPolicy === 'always');
      } catch (error) {
        return isRefusal(error);
      }
    },

    async call(call, signal) {
      signal.throwIfAborted();
      let touched: readonly string[] = [];
      const touch = (paths: readonly string[]) => {
        touched = touched.concat(paths);
      };
      const scope = { ...context, signal, approvals, blockedHosts, fileChanges, sessions, seenFiles, touch };
      const result = await carryOut(call, scope).catch((error: unknown): ToolResult => {
        if (!isRefusal(error)) throw error;
        return { ok: false, text: error.message };
      });
      signal.throwIfAborted();
      const paths = touched.flatMap((path) => workspacePath(workspace.sandbox.root, path) ?? []);
      const instructions = [...(result.instructions ?? []), ...(await context.instructions.forPaths(paths))];
      return {
        ...result,
        text: [
          result.text,
          ...blockedHosts.report(workspace.sandbox.takeBlockedHosts()),
          ...(context.takeNews?.() ?? []),
        ].join('\n'),
        ...(instructions.length > 0 && { instructions }),
        ...(approvals.blockedBy && { endsTurn: true }),
      };
    },

    get blockedBy() {
      return approvals.blockedBy;
    },

    async close() {
      await sessions.close();
      await fileChanges.flush();
    },
  };
}

const isRefusal = (error: unknown): error is Error =>
  error instanceof ToolRefusal || error instanceof SandboxRefusal || error instanceof UserError;
