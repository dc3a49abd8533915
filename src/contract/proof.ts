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
  /** It left no report of its tests, so only its exit code was judged. */
  exitCodeOnly: z.boolean().optional(),
});

/** A run on a tree that is neither end of the change. It is no step, since released clients know every stage. */
export const probeSchema = proofStepSchema.extend({ stage: z.enum(['old-tests', 'edited-tests', 'mutant']) });

/** How many tests ended one way, and the first of them. One with no name is a whole file. */
const testGroupSchema = z.object({
  count: z.int(),
  tests: z.array(z.object({ file: z.string().optional(), name: z.string(), message: z.string().optional() })),
});

const testSummarySchema = z.object({
  /** Fail without the change and pass with it. */
  fixed: testGroupSchema,
  /** Passed without the change, or are new, and do not pass with it. */
  broken: testGroupSchema,
  stillPassing: z.int(),
  /** Their old form fails with the change, and their new form without it. */
  changed: testGroupSchema,
  /** Their fakes or data gained what the new code needs. */
  adapted: testGroupSchema,
  /** New, and pass without the rest of the change. */
  passAnyway: testGroupSchema,
  alreadyFailing: testGroupSchema,
  flaky: testGroupSchema,
  notRun: testGroupSchema,
  /** Removed as `removedFor` asked. */
  removed: testGroupSchema,
  removedFor: z.string().optional(),
});

export const guardFindingSchema = z.object({
  rule: z.enum(['deleted-test', 'skipped-test', 'loosened-test', 'edited-check', 'protected-path', 'too-large']),
  path: z.string(),
  line: z.int().optional(),
  detail: z.string(),
  /** The name of the test, where it is about one. */
  test: z.string().optional(),
});

const hunkPlaceSchema = z.object({ path: z.string(), line: z.int(), endLine: z.int() });

export const proofSchema = z.object({
  verdict: verdictSchema,
  /** One sentence that explains the verdict. */
  reason: z.string(),
  base: z.string(),
  tree: z.string(),
  steps: z.array(proofStepSchema),
  probes: z.array(probeSchema).optional(),
  /** From the runners' own reports. Absent where no command left one. */
  tests: testSummarySchema.optional(),
  guard: z.array(guardFindingSchema),
  /** What limits the proof, such as "before" failing only on a missing import. */
  notes: z.array(z.string()),
  /** Source hunks reverted one at a time: those that no test noticed, and how many the time did not reach. */
  hunks: z.object({ tried: z.int(), skipped: z.int(), unnoticed: z.array(hunkPlaceSchema) }).optional(),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type ProofStep = z.infer<typeof proofStepSchema>;
export type Probe = z.infer<typeof probeSchema>;
export type TestGroup = z.infer<typeof testGroupSchema>;
export type TestSummary = z.infer<typeof testSummarySchema>;
export type GuardFinding = z.infer<typeof guardFindingSchema>;
export type Proof = z.infer<typeof proofSchema>;
