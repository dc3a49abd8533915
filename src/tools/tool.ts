import { z } from 'zod';
import { ToolRefusal, type ToolResult, type ToolSpec } from '../agent/toolbox.ts';
import type { ToolGroup } from '../contract/settings.ts';
import type { Approvals } from './approvals.ts';
import type { BlockedHosts } from './blocked-hosts.ts';
import type { ToolContext } from './context.ts';
import type { FileChanges } from './file-changes.ts';
import type { Sessions } from './sessions.ts';

/** What one call works with. */
export interface ToolScope extends ToolContext {
  signal: AbortSignal;
  approvals: Approvals;
  blockedHosts: BlockedHosts;
  fileChanges: FileChanges;
  sessions: Sessions;
  /** The files that the model has read or patched in this run, from the workspace's root. */
  seenFiles: Set<string>;
  /** Names files or folders that the call concerns, so that its result carries the team's instructions for them. */
  touch(paths: readonly string[]): void;
}

export interface Tool<Input = unknown> {
  name: string;
  /** Its name in `allowedTools`. Without one, the tool is always offered. */
  group?: ToolGroup;
  description: string;
  input: z.ZodType<Input>;
  /** What the model is shown in place of `input`, for a tool that checks its own arguments. */
  externalSchema?: Record<string, unknown>;
  /** It can change files or reach for the network, and so needs a person's word under `approvalPolicy: always`. */
  acts?: boolean;
  isIndependent(input: Input): boolean;
  run(input: Input, scope: ToolScope): Promise<ToolResult>;
}

export const defineTool = <Input>(tool: Tool<Input>): Tool<Input> => tool;

/** The host checks these itself, so the model need not pay for them in every request. */
const OMITTED_KEYWORDS = ['minimum', 'exclusiveMinimum', 'maximum', 'minLength', 'minItems', 'pattern', 'default'];

/** Not strict: a strict schema must list every optional argument as required and nullable, and so must every call. */
export function specOf({ name, description, input, externalSchema }: Tool): ToolSpec {
  if (externalSchema) return { name, description, parameters: externalSchema, strict: false, external: true };
  const { $schema: _, ...parameters } = z.toJSONSchema(input, {
    io: 'input',
    override: ({ jsonSchema }) => {
      for (const keyword of OMITTED_KEYWORDS) delete jsonSchema[keyword];
    },
  });
  return { name, description, parameters, strict: false };
}

/** Models write null for an argument that they leave out, and nothing at all for no arguments. A tool server's nulls are its own. */
export function parseArguments<Input>(tool: Tool<Input>, json: string): Input {
  let value: unknown;
  try {
    value = JSON.parse(json.trim() || '{}', (_key, item) => (tool.externalSchema ? item : (item ?? undefined)));
  } catch (error) {
    throw new ToolRefusal(`The arguments are not valid JSON (${error}). Call ${tool.name} again with one JSON object.`);
  }
  const parsed = tool.input.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `- ${path.join('.') || 'arguments'}: ${message}`);
  throw new ToolRefusal(`Mend these arguments and call ${tool.name} again:\n${problems.join('\n')}`);
}
