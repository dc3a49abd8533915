import { z } from 'zod';
import { pullWorkSchema } from '../delivery/pull-work.ts';
import { diagnosisSchema } from './diagnosis.ts';
import { memoSchema } from './memo.ts';

/** Nothing to diagnose. `text` is Markdown. Without a memo, the pull request's comment stays as it was. */
const remarkSchema = z.object({ kind: z.literal('remark'), text: z.string(), memo: memoSchema.optional() });

const onPullSchema = z.object({
  kind: z.enum(['pull', 'queue']),
  commit: z.string(),
  diagnosis: diagnosisSchema,
  /** `capped` when `ci.maxAttempts` stood in its way. */
  repair: z.union([pullWorkSchema, z.literal('capped')]).optional(),
  /** Before the repair is counted. */
  memo: memoSchema,
});

const onBranchSchema = z.object({
  kind: z.enum(['default-branch', 'other']),
  commit: z.string(),
  failedAt: z.string(),
  /** One a fingerprint. */
  diagnoses: z.array(diagnosisSchema),
  /** The fingerprints that have an open issue already. */
  known: z.array(z.string()),
});

export const conclusionSchema = z.discriminatedUnion('kind', [remarkSchema, onPullSchema, onBranchSchema]);

export type OnPull = z.infer<typeof onPullSchema>;
export type OnBranch = z.infer<typeof onBranchSchema>;
export type Conclusion = z.infer<typeof conclusionSchema>;
