import { z } from 'zod';

export const verdictSchema = z.enum(['proven', 'checked', 'unproven']);

export const proofStepSchema = z.object({
  /**
   * `before` and `after` run the change's tests; `check` and `check-at-base` run a check on head and on base.
   * A build or a repeated setup is a step only when it fails.
   */
  stage: z.enum(['before', 'after', 'check', 'check-at-base', 'build', 'build-at-base', 'setup']),
  command: z.string(),
  result: z.enum(['passed', 'failed', 'timed-out', 'killed']),
  exitCode: z.int().nullable(),
  durationMs: z.number(),
  excerpt: z.string(),
});

export const guardFindingSchema = z.object({
  rule: z.enum(['deleted-test', 'skipped-test', 'loosened-test', 'edited-check', 'protected-path', 'too-large']),
  path: z.string(),
  line: z.int().optional(),
  detail: z.string(),
});

const hunkPlaceSchema = z.object({ path: z.string(), line: z.int(), endLine: z.int() });

export const proofSchema = z.object({
  verdict: verdictSchema,
  /** One sentence that explains the verdict. */
  reason: z.string(),
  base: z.string(),
  tree: z.string(),
  steps: z.array(proofStepSchema),
  guard: z.array(guardFindingSchema),
  /** What limits the proof, such as "before" failing only on a missing import. */
  notes: z.array(z.string()),
  /** Source hunks reverted one at a time: those that no test noticed, and how many the time did not reach. */
  hunks: z.object({ tried: z.int(), skipped: z.int(), unnoticed: z.array(hunkPlaceSchema) }).optional(),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type ProofStep = z.infer<typeof proofStepSchema>;
export type GuardFinding = z.infer<typeof guardFindingSchema>;
export type Proof = z.infer<typeof proofSchema>;
