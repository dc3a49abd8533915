import { z } from 'zod';
import { pullWorkSchema } from '../delivery/pull-work.ts';
import { diagnosisSchema } from './diagnosis.ts';
import { pullStateSchema } from './state.ts';

/** Nothing to diagnose. `text` is Markdown. Without a `taskState`, the pull request's comment stays as it was. */
const remarkSchema = z.object({ kind: z.literal('remark'), text: z.string(), taskState: pullStateSchema.optional() });

const onPullSchema = z.object({
  kind: z.enum(['pull', 'queue']),
  commit: z.string(),
  diagnosis: diagnosisSchema,
  /** `capped` when `ci.maxAttempts` stood in its way. */
  repair: z.union([pullWorkSchema, z.literal('capped')]).optional(),
  /** Before the repair is counted. */
  taskState: pullStateSchema,
});

const onBranchSchema = z.object({
  /** The first is what an older version stored for `branch`. */
  kind: z.enum(['default-branch', 'branch', 'other']),
  commit: z.string(),
  failedAt: z.string(),
  /** One a fingerprint. */
  diagnoses: z.array(diagnosisSchema),
  /** The fingerprints that have an open issue already. */
  known: z.array(z.string()),
});

/** An older version stored `taskState` as `memo`. */
export const conclusionSchema = z.preprocess(
  (stored) =>
    stored && typeof stored === 'object' && 'memo' in stored ? { ...stored, taskState: stored.memo } : stored,
  z.discriminatedUnion('kind', [remarkSchema, onPullSchema, onBranchSchema]),
);

export type OnPull = z.infer<typeof onPullSchema>;
export type OnBranch = z.infer<typeof onBranchSchema>;
export type Conclusion = z.infer<typeof conclusionSchema>;
