import { z } from 'zod';
import { type RunStatus, runSchema } from '../contract/api.ts';
import { approvalDecisionSchema, approvalRequestSchema } from '../contract/approval.ts';
import { verdictSchema } from '../contract/proof.ts';
import { runRequestSchema } from '../contract/request.ts';
import { runResultSchema } from '../contract/result.ts';
import { NO_USAGE, usageSchema } from '../contract/usage.ts';

/** Its priority comes from `request.automatic`, and its fairness group from the repository or the folder. */
export const submissionSchema = z.object({
  request: runRequestSchema,
  projectId: z.string().optional(),
  /** A digest of what the caller sent, to tell a repeat from another request under the same id. */
  fingerprint: z.string().optional(),
});

export type Submission = z.infer<typeof submissionSchema>;

/** The large parts of a run, which are read only when asked for. */
const documentNameSchema = z.enum(['conclusion', 'transcript', 'patch', 'receipt', 'report']);

/** What changes as a run goes on. It is stored as JSON, so a new field needs a default. */
export const progressSchema = z.looseObject({
  /** Counts every time that a worker took the run up. Only the latest may write. */
  attempt: z.int().default(0),
  /** How many of those found that the worker before had died. */
  restarts: z.int().default(0),
  /** How many ended in a passing fault. */
  faults: z.int().default(0),
  startedAt: z.string().optional(),
  /** The time that its attempts have taken, each up to its last write. */
  workedMs: z.number().default(0),
  lastEventId: z.int().default(0),
  usage: usageSchema.default(NO_USAGE),
  /** Set aside for the model call under way. It lapses, since a dead worker cannot give it back. */
  reserved: z.object({ usd: z.number(), until: z.string() }).optional(),
  /** The questions whose answer the run has not yet taken, oldest first. */
  approvals: z
    .array(
      z.object({ question: approvalRequestSchema, askedAt: z.string(), decision: approvalDecisionSchema.optional() }),
    )
    .default([]),
  audit: runSchema.shape.audit.default([]),
  documents: z.array(documentNameSchema).default([]),
  result: runResultSchema
    .omit({ patch: true, report: true, proof: true })
    .extend({ verdict: verdictSchema.optional() })
    .optional(),
});

export type DocumentName = z.infer<typeof documentNameSchema>;
/** These may be stored in numbered parts. */
export type LargeDocumentName = Extract<DocumentName, 'conclusion' | 'transcript'>;
export type DocumentKey = DocumentName | `${LargeDocumentName}.${number}`;
export type Documents = Partial<Record<DocumentName, unknown>>;
export type Progress = z.infer<z.ZodObject<typeof progressSchema.shape>>;

export interface RunState extends Progress {
  id: string;
  group: string;
  status: RunStatus;
  /** Grows with every change. */
  revision: number;
}

export interface StoredRun extends Submission, RunState {
  /** Grows with each run stored. */
  sequence: number;
  createdAt: string;
  finishedAt?: string;
}

export const cancellerOf = ({ audit }: Progress): string | undefined =>
  audit.find(({ action }) => action === 'cancelled')?.actor;

export const openQuestionsOf = ({ approvals }: Progress) =>
  approvals.filter(({ decision }) => !decision).map(({ question }) => question);

/** A verified webhook. */
export interface Delivery {
  /** As in `X-GitHub-Delivery`. */
  id: string;
  name: string;
  payload: unknown;
  /** Deliveries with one key, such as a repository's name, are handled one at a time and in order. */
  key: string;
}
