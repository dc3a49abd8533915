import { z } from 'zod';
import { ciVerdictSchema } from '../../contract/result.ts';
import { markerData, type Post } from '../../github/markers.ts';
import { recordOf, taskStateOf } from '../thread/record.ts';

// Both are stored in markers: add only optional fields.

const attemptSchema = z.object({ title: z.string(), pushed: z.string().optional() });

/** What a pull request's diagnosis keeps for the runs after it. */
export const pullStateSchema = z.object({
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

const issueStateSchema = z.object({
  source: z.string(),
  /** Absent for the default branch. */
  branch: z.string().optional(),
  /** When the latest failing run started. */
  failedAt: z.string(),
  automaticAt: z.array(z.string()),
});

export type PullState = z.infer<typeof pullStateSchema>;
export type IssueState = z.infer<typeof issueStateSchema>;

export const pullStateOf = (comment: Post | undefined): PullState =>
  taskStateOf(comment, pullStateSchema) ?? pullStateSchema.parse({});

/** The open failure, unless a run that failed or died has since written over its diagnosis. */
export function shownFailure(comment: Post | undefined): PullState['open'] {
  const { open } = pullStateOf(comment);
  return open?.runId === recordOf(comment)?.runId ? open : undefined;
}

export const issueKey = (fingerprint: string, branch: IssueState['branch']): string =>
  branch === undefined ? `ci:${fingerprint}` : `ci:${fingerprint}:${branch}`;

export const issueStateOf = (issue: Post | undefined): IssueState | undefined => markerData(issue, issueStateSchema);
