import type { RunStatus, RunView } from '../contract/api.ts';
import type { ApprovalRequest } from '../contract/approval.ts';
import type { RunRequest } from '../contract/request.ts';
import type { RunResult } from '../contract/result.ts';
import type { Usage } from '../contract/usage.ts';

/** Its priority comes from `request.automatic`, and its fairness group from the repository or the folder. */
export interface Submission {
  request: RunRequest;
  installationId?: number;
  projectId?: string;
  /** A digest of what the caller sent, to tell a repeat from another request under the same id. */
  fingerprint?: string;
}

export interface StoredRun extends Submission {
  /** Grows with each run stored. */
  sequence: number;
  group: string;
  status: RunStatus;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  /** Counts every time that a worker took the run up. Only the latest may write. */
  attempt: number;
  restarts: number;
  publishFailures: number;
  lastEventId: number;
  usage: Usage;
  approval?: ApprovalRequest;
  audit: RunView['audit'];
  /** The large parts are documents. */
  result?: Omit<RunResult, 'patch' | 'report' | 'proof'> & Pick<RunView, 'verdict'>;
  documents: DocumentName[];
}

export type DocumentName = 'conclusion' | 'transcript' | 'patch' | 'receipt' | 'report';

/** A verified webhook. */
export interface Delivery {
  /** As in `X-GitHub-Delivery`. */
  id: string;
  name: string;
  payload: unknown;
  /** Deliveries with one key, such as a repository's name, are handled one at a time and in order. */
  key: string;
}
