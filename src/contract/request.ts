import { z } from 'zod';
import {
  approvalPolicySchema,
  effortSchema,
  permissionModeSchema,
  sandboxModeSchema,
  taskNameSchema,
  toolGroupSchema,
} from './settings.ts';

export { taskNameSchema };

export const repositorySchema = z.object({ owner: z.string(), name: z.string() });

const pinnedText = { number: z.int(), title: z.string(), body: z.string(), author: z.string() };

export const issueSubjectSchema = z.object({ kind: z.literal('issue'), ...pinnedText });

export const pullSubjectSchema = z.object({
  kind: z.literal('pull'),
  ...pinnedText,
  headSha: z.string(),
  headRef: z.string(),
  baseRef: z.string(),
  fork: z.boolean(),
});

/** What a run is about, as it stood when the person asked. */
const subjectSchema = z.discriminatedUnion('kind', [
  issueSubjectSchema,
  pullSubjectSchema,
  z.object({ kind: z.literal('repository'), branch: z.string().optional() }),
]);

const githubOriginSchema = z.object({
  kind: z.literal('github'),
  repository: repositorySchema,
  subject: subjectSchema,
  /** The comment that asked. */
  comment: z.object({ kind: z.enum(['issue', 'inline', 'review']), id: z.int() }).optional(),
  /** The CI result that started the run. */
  ci: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.enum(['workflow_run', 'check_run']), id: z.int() }),
      z.object({ kind: z.literal('status'), id: z.int(), commit: z.string() }),
    ])
    .optional(),
  /** The commits to compare where no pull request names them, as in a merge queue. */
  range: z.object({ base: z.string(), head: z.string() }).optional(),
});

const folderOriginSchema = z.object({
  kind: z.literal('folder'),
  workdir: z.string(),
  /** Work in a clone of this branch, not in place. */
  branch: z.string().optional(),
  /** Replay this commit: `verify` proves it, and `prompt` makes it again from its parent. */
  commit: z.string().optional(),
  /** What `verify` compares with. */
  base: z.string().optional(),
  /** Lets `verify` use the folder's dependencies as they are. */
  skipSetup: z.boolean().optional(),
});

export const attachmentSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('image'), name: z.string(), dataUrl: z.string() }),
  z.object({ kind: z.literal('text'), name: z.string(), text: z.string() }),
]);

/** The caller's choices, laid over the repository's settings and under the operator's limits. */
export const overridesSchema = z
  .object({
    model: z.string(),
    effort: effortSchema,
    permissionMode: permissionModeSchema,
    sandboxMode: sandboxModeSchema,
    approvalPolicy: approvalPolicySchema,
    allowedTools: z.array(toolGroupSchema),
  })
  .partial();

export const runRequestSchema = z.object({
  id: z.string(),
  threadId: z.string(),
  task: taskNameSchema,
  /** The person's own words: a hint, a question or a whole prompt. */
  text: z.string(),
  /** On whose authority the run works. */
  actor: z.string(),
  /** No person asked for this run. */
  automatic: z.boolean().default(false),
  requestedAt: z.iso.datetime(),
  origin: z.discriminatedUnion('kind', [githubOriginSchema, folderOriginSchema]),
  overrides: overridesSchema.default({}),
  attachments: z.array(attachmentSchema).default([]),
  /** A JSON Schema that the final message must match. */
  outputSchema: z.record(z.string(), z.unknown()).optional(),
  /** Do the work and write nothing to GitHub. */
  dryRun: z.boolean().default(false),
});

export type TaskName = z.infer<typeof taskNameSchema>;
export type Repository = z.infer<typeof repositorySchema>;
export type IssueSubject = z.infer<typeof issueSubjectSchema>;
export type PullSubject = z.infer<typeof pullSubjectSchema>;
export type Subject = z.infer<typeof subjectSchema>;
export type GitHubOrigin = z.infer<typeof githubOriginSchema>;
export type FolderOrigin = z.infer<typeof folderOriginSchema>;
export type Attachment = z.infer<typeof attachmentSchema>;
export type Overrides = z.infer<typeof overridesSchema>;
export type RunRequest = z.infer<typeof runRequestSchema>;
export type RunRequestInput = z.input<typeof runRequestSchema>;
