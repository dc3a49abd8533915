import type { Logger } from 'pino';
import type { GitHubAccess } from '../contract/github-access.ts';
import type { Repository, RunRequest } from '../contract/request.ts';
import type { RunResult } from '../contract/result.ts';
import type { Store } from '../store/store.ts';
import type { Delivery } from '../store/types.ts';
import type { Config } from './config.ts';
import type { DataFolder } from './disk/data-folder.ts';
import type { Route } from './http/route.ts';
import type { RunTokens } from './http/tokens.ts';
import type { Metrics } from './metrics.ts';
import type { Subprocess } from './subprocess/subprocess.ts';

/** What the parts of one `serve` or `worker` process share. */
export interface ServerContext {
  config: Config;
  /** Masks every secret of the configuration. */
  log: Logger;
  metrics: Metrics;
  store: Store;
  folder: DataFolder;
  runTokens: RunTokens;
  /** For short jobs. A run has a subprocess of its own. */
  subprocess: Subprocess;
  app: GitHubApp | undefined;
}

/** What one attempt at a run on GitHub needs. */
export interface RunAccess {
  github: GitHubAccess;
  runUrl?: string;
  /** Called before the result is stored, so again after a restart. A failure is logged, and changes nothing. */
  finished?(result: RunResult): Promise<void>;
}

export interface GitHubApp {
  /** Mounted by `serve` alone. */
  routes: Route[];
  /** Fetches the deliveries that did not arrive, now and every few minutes, until the signal aborts. */
  recoverMissed(signal: AbortSignal): Promise<void>;
  /** Called in any process. A failure that is no `UserError` is tried again, so it must be safe to repeat. */
  handle(delivery: Delivery): Promise<void>;
  /** For a run that the API asks for. Rejects with a `UserError` where the App may not work. */
  installationOf(repository: Repository): Promise<number>;
  accessTo(repository: Repository): Promise<GitHubAccess>;
  /** Called at the start of each attempt at a run on GitHub. A `UserError` fails the run; other failures are retried. */
  startRun(request: RunRequest, stop: AbortSignal): Promise<RunAccess>;
}
