import type { Approver } from '../contract/approval.ts';
import type { TrustedReader } from '../settings/load.ts';
import type { Hosted } from '../tasks/run.ts';
import type { Report } from '../tasks/task.ts';

/** What surrounds a task and depends on where the request came from. */
export interface Surroundings {
  /** Announces the run, waits for its turn, and finds what it works on. */
  enter(): Promise<{ readTrusted: TrustedReader; hosted?: Hosted; threadSpentUsd?: number; approver?: Approver }>;
  /** Tells whoever asked how the run ended. Called even when `enter` failed. */
  announce(report: Report): Promise<void>;
  close(): void;
}
