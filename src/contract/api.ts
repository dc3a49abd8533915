// What the run API takes and gives. The OpenAPI document and the client both come from here.
import { z } from 'zod';
import { approvalRequestSchema } from './approval.ts';
import { verdictSchema } from './proof.ts';
import { overridesSchema, taskNameSchema } from './request.ts';
import { endStatusSchema, outcomeSchema, runResultSchema } from './result.ts';
import { permissionModeSchema } from './settings.ts';
import { usageSchema } from './usage.ts';

export const MAX_TASK_LENGTH = 200_000;

const line = (maxLength: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .refine((text) => !/\p{Cc}/u.test(text), 'must be one line, with no control characters');

export const nameSchema = line(255);

/** The rules of `git check-ref-format --branch`. */
const NOT_A_BRANCH = /[ ~^:?*[\\]|\.\.|@\{|\/\/|^[-/]|[/.]$|(^|\/)\.|\.lock(\/|$)|^(@|HEAD)$/;

export const runStatusSchema = z.enum(['queued', 'running', 'waiting', ...endStatusSchema.options]);

const actor = nameSchema.default('api').describe('Who asked. Kept for audit, and never checked.');

export const newRunSchema = z.strictObject({
  task: z.string().trim().min(1).max(MAX_TASK_LENGTH).describe('What to do, in words.'),
  projectId: nameSchema.optional().describe('Your own name for the project, to list its runs by.'),
  workdir: line(4096).optional().describe('A folder inside `PULLWRIGHT_WORKDIR_ROOTS`.'),
  repository: z
    .string()
    .regex(/^\w[\w-]{0,99}\/(?!\.\.?$)[\w.-]{1,100}$/, 'must be "owner/name"')
    .optional()
    .describe('A repository on GitHub, in place of `workdir`.'),
  branch: nameSchema
    .refine((name) => !NOT_A_BRANCH.test(name), 'is not a valid name for a branch')
    .optional()
    .describe('Work in a clone of this branch.'),
  threadId: nameSchema.optional().describe('Continues that conversation, or starts one of that name.'),
  actor,
  ...overridesSchema.shape,
  permissionMode: permissionModeSchema.default('read-only'),
  outputSchema: z.record(z.string(), z.unknown()).optional().describe('A JSON Schema that `summary` must match.'),
});

export const cancellationSchema = z.strictObject({ actor });
export const approvalAnswerSchema = z.strictObject({ decision: z.enum(['approved', 'denied']), actor });

export const runQuerySchema = z.strictObject({
  status: runStatusSchema.optional(),
  verdict: verdictSchema.optional(),
  repository: line(4096).optional().describe('`owner/name`, or the `workdir` of a run in a folder.'),
  search: z.string().max(200).optional().describe('Words that must all occur in the run, in any case.'),
  projectId: nameSchema.optional(),
  threadId: nameSchema.optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "must be an earlier page's nextCursor")
    .optional(),
});

export const spendQuerySchema = z.strictObject({ days: z.coerce.number().int().min(1).max(366).default(30) });

export const usageQuerySchema = z.strictObject({
  months: z.coerce.number().int().min(1).max(12).default(12).describe('This month counts as the first.'),
  format: z.enum(['json', 'csv']).default('json'),
});

export const artifactKindSchema = z.enum(['patch', 'receipt', 'report', 'transcript', 'pull-request']);

const time = z.iso.datetime();

export const runSchema = z.object({
  id: z.string(),
  threadId: z.string(),
  status: runStatusSchema,
  kind: taskNameSchema.describe('`prompt` for a run that this API started.'),
  task: z.string(),
  actor: z.string(),
  projectId: z.string().optional(),
  workdir: z.string().optional(),
  repository: z.string().optional(),
  subject: z
    .object({ kind: z.enum(['issue', 'pull']), number: z.int(), title: z.string(), url: z.string() })
    .optional(),
  branch: z.string().optional(),
  permissionMode: permissionModeSchema,
  createdAt: time,
  startedAt: time.optional(),
  finishedAt: time.optional(),
  restarts: z.int().describe('How often its worker died.'),
  approval: approvalRequestSchema.optional().describe('The question that a `waiting` run has asked.'),
  audit: z.array(z.object({ action: z.enum(['cancelled', 'approved', 'denied']), actor: z.string(), at: time })),
  outcome: outcomeSchema.optional(),
  verdict: verdictSchema.optional(),
  summary: z.string().optional(),
  error: z.string().optional(),
  findings: runResultSchema.shape.findings,
  pullRequest: runResultSchema.shape.pullRequest,
  artifacts: z.array(z.object({ kind: artifactKindSchema, mediaType: z.string(), url: z.string() })),
  nextActions: z.array(z.string()),
  usage: usageSchema,
});

export const runPageSchema = z.object({ runs: z.array(runSchema), nextCursor: z.string().optional() });

export const spendSchema = z.object({
  usdPerDay: z.number().optional().describe("The operator's limit."),
  days: z.array(
    z.object({
      day: z.iso.date(),
      group: z.string().describe('A repository or a folder.'),
      costUsd: z.number(),
      inputTokens: z.int(),
      cachedTokens: z.int(),
      outputTokens: z.int(),
    }),
  ),
});

const monthlyUsageSchema = z.object({
  month: z.string().describe('As `2026-12`, in UTC.'),
  repository: z.string().describe('`owner/name` in lower case, or a folder.'),
  costUsd: z.number(),
  runs: z.int().describe('Those that called the model.'),
  proven: z.int(),
  checked: z.int(),
  unproven: z.int(),
  pullRequests: z.int().describe('Those that Pullwright opened in the month.'),
  merged: z.int().describe('How many of those have been merged since.'),
  mergedShare: z.number().nullable().describe('From 0 to 1, or null where none was opened.'),
});

export const usageReportSchema = z.object({ rows: z.array(monthlyUsageSchema) });

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});

export type RunStatus = z.infer<typeof runStatusSchema>;
export type NewRun = z.input<typeof newRunSchema>;
export type RunQuery = Partial<z.infer<typeof runQuerySchema>>;
export type ArtifactKind = z.infer<typeof artifactKindSchema>;
export type RunView = z.infer<typeof runSchema>;
export type RunPage = z.infer<typeof runPageSchema>;
export type Spend = z.infer<typeof spendSchema>;
export type MonthlyUsage = z.infer<typeof monthlyUsageSchema>;
export type UsageReport = z.infer<typeof usageReportSchema>;
export type ProblemDetails = z.infer<typeof problemSchema>;

export const hasEnded = (status: RunStatus): boolean => endStatusSchema.safeParse(status).success;
