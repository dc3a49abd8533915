import { z } from 'zod';
import { proofSchema } from './proof.ts';
import { usageSchema } from './usage.ts';

export const outcomeSchema = z.enum([
  'changed',
  'answered',
  'no_change_needed',
  'cannot_reproduce',
  'needs_information',
  'blocked',
]);

/** Whose fault a CI failure is. */
export const ciVerdictSchema = z.enum(['caused_by_change', 'already_failing', 'flaky', 'infrastructure', 'unknown']);

export const endStatusSchema = z.enum(['succeeded', 'failed', 'cancelled']);

/** Something wrong at a place in the head commit, in plain text. */
const findingSchema = z.object({
  path: z.string(),
  line: z.int(),
  endLine: z.int().optional(),
  level: z.enum(['notice', 'warning', 'failure']),
  title: z.string().optional(),
  message: z.string(),
});

export const runResultSchema = z.object({
  status: endStatusSchema,
  outcome: outcomeSchema.optional(),
  /** The model's final words, or the host's where no model spoke. */
  summary: z.string(),
  /** Why the run failed or stopped early, with the remedy. */
  error: z.string().optional(),
  nextActions: z.array(z.string()),
  usage: usageSchema,
  durationMs: z.number(),
  proof: proofSchema.optional(),
  ciVerdict: ciVerdictSchema.optional(),
  findings: z.array(findingSchema).optional(),
  /** The whole result as Markdown that is safe to post, receipt included. */
  report: z.string(),
  patch: z.string().optional(),
  branch: z.string().optional(),
  pullRequest: z.object({ number: z.int(), url: z.string(), draft: z.boolean() }).optional(),
});

export type Outcome = z.infer<typeof outcomeSchema>;
export type CiVerdict = z.infer<typeof ciVerdictSchema>;
export type RunResult = z.infer<typeof runResultSchema>;
