import { z } from 'zod';
import { ciVerdictSchema } from '../../contract/result.ts';
import { markerData, type Post } from '../../github/markers.ts';
import { recordOf } from '../thread/record.ts';

// Both are stored in markers: add only optional fields.

const attemptSchema = z.object({ title: z.string(), pushed: z.string().optional() });

/** What a pull request's diagnosis keeps for the runs after it. */
export const memoSchema = z.object({
  /** On whose authority the last investigation worked. */
  actor: z.string().optional(),
  attemptCount: z.int().default(0),
  /** The latest automatic repairs. */
  attempts: z.array(attemptSchema).default([]),
  /** What the comment reports, until CI is green again. */
  open: z
    .object({
      runId: z.string(),
      commit: z.string(),
      /** For a failure in the merge queue: the pull request's head then. */
      queuedHead: z.string().optional(),
      /** Absent while CI has neither passed nor failed. */
      verdict: ciVerdictSchema.optional(),
      fingerprints: z.array(z.string()),
      sources: z.array(z.string()),
      /** The results that have been read. */
      seen: z.array(z.string()),
    })
    .optional(),
});

const issueMemoSchema = z.object({
  source: z.string(),
  /** When the latest failing run started. */
  failedAt: z.string(),
  automaticAt: z.array(z.string()),
});

export type Memo = z.infer<typeof memoSchema>;
export type IssueMemo = z.infer<typeof issueMemoSchema>;

export const memoOf = (comment: Post | undefined): Memo =>
  memoSchema.safeParse(recordOf(comment)?.memo).data ?? memoSchema.parse({});

/** The open failure, unless a run that failed or died has since written over its diagnosis. */
export function shownFailure(comment: Post | undefined): Memo['open'] {
  const { open } = memoOf(comment);
  return open?.runId === recordOf(comment)?.runId ? open : undefined;
}

export const issueKey = (fingerprint: string): string => `ci:${fingerprint}`;

export const issueMemoOf = (issue: Post | undefined): IssueMemo | undefined => markerData(issue, issueMemoSchema);
