import { z } from 'zod';
import type { ToolResult } from '../agent/toolbox.ts';
import type { Approver } from '../contract/approval.ts';
import type { Emit } from '../contract/events.ts';
import { outcomeSchema } from '../contract/result.ts';
import type { PermissionMode, Settings } from '../contract/settings.ts';
import type { GitHub } from '../github/client.ts';
import type { Instructions } from '../settings/instructions.ts';
import type { Workspace } from '../workspace/types.ts';

export const submissionSchema = z.object({
  outcome: outcomeSchema,
  title: z.string().trim().describe('Of the change'),
  commit_title: z.string().trim().optional().describe('If it differs'),
  summary: z.string().trim().min(1).describe('Markdown, for the person who asked'),
  next_actions: z.array(z.string()).default([]),
  notes: z.string().optional().describe('Briefly, for later runs: what you learned and tried'),
});

export const findingSchema = z.object({
  path: z.string().min(1),
  line: z.int().positive(),
  start_line: z.int().positive().optional(),
  severity: z.enum(['high', 'medium', 'low']),
  title: z.string().trim().min(1),
  body: z.string().trim().min(1),
  suggestion: z.string().optional().describe('Exact replacement for those lines'),
});

export const replySchema = z.object({
  thread_id: z.string().min(1),
  body: z.string().trim().min(1),
  resolve: z.boolean().default(false),
});

export type Submission = z.infer<typeof submissionSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Reply = z.infer<typeof replySchema>;

export interface CiLog {
  job: string;
  /** A path on the host. */
  file: string;
  /** Masks the secrets in a passage of it. */
  redact?(text: string): string;
}

/** The issue or pull request that the run is about, as it stood at the time when the person asked. */
export interface PinnedTopic {
  number: number;
  title: string;
  body: string;
  at: string;
}

/** What a task gives to the tools. A tool whose optional part is absent answers that this task has no use for it. */
export interface ToolContext {
  /** What the host has learnt since the last call. It follows the next result. */
  takeNews?(): string[];
  workspace: Workspace;
  settings: Settings;
  permissionMode: PermissionMode;
  approver?: Approver;
  emit: Emit;
  instructions: Pick<Instructions, 'forPaths' | 'onDemand'>;
  submit(submission: Submission, signal: AbortSignal): Promise<ToolResult>;
  github?: GitHub;
  pinned?: PinnedTopic;
  ciLogs?: readonly CiLog[];
  addFinding?(finding: Finding): Promise<ToolResult>;
  reply?(reply: Reply): Promise<ToolResult>;
}
