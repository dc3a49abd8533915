// What the server lends to the App and the run page, and what it takes from them.
import type { Logger } from 'pino';
import type { Repository } from '../contract/request.ts';
import type { RunResult } from '../contract/result.ts';
import type { GitHubAccess } from '../github/client.ts';
import type { Delivery, StoredRun, Submission } from '../store/types.ts';
import type { Config } from './config.ts';
import type { Route } from './http/route.ts';

export interface Services {
  config: Config;
  /** Masks every secret of the configuration. */
  log: Logger;
  inbox: {
    /** Stores and queues a webhook. False for an id that was stored before. */
    accept(delivery: Delivery): Promise<boolean>;
  };
  runs: {
    /** Stores and queues a run. An id that was stored before makes no second one. */
    submit(submission: Submission): Promise<{ run: StoredRun; created: boolean }>;
    /**
     * Stops the thread's unfinished runs, or answers its waiting one. Says how many it reached.
     * A delivery can come late, so an order reaches nothing that began after `givenAt`.
     */
    control(order: {
      threadId: string;
      action: 'stop' | 'approve' | 'deny';
      actor: string;
      givenAt?: string;
    }): Promise<number>;
  };
  /** A bearer token that reads one run, its events and its artifacts, until it expires. */
  runToken(runId: string): string;
}

/** What the App lends to one attempt at a run. */
export interface Attendance {
  github: GitHubAccess;
  runUrl?: string;
  /** Called before the result is stored, so again after a restart. A failure is logged, and changes nothing. */
  finished?(result: RunResult): Promise<void>;
}

export interface GitHubApp {
  /** Mounted by `serve` alone. */
  routes: Route[];
  /** Called once `serve` listens, for work such as fetching missed deliveries. The signal aborts when it drains. */
  listening?(signal: AbortSignal): void;
  /** Called in any process. A failure that is no `UserError` is tried again, so it must be safe to repeat. */
  handle(delivery: Delivery): Promise<void>;
  /** For a run that the API asks for. Rejects with a `UserError` where the App may not work. */
  installationOf(repository: Repository): Promise<number>;
  /** Called at the start of each attempt at a run on GitHub. A `UserError` fails the run; other failures are retried. */
  attend(run: StoredRun): Promise<Attendance>;
}
