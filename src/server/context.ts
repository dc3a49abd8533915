import type { Logger } from 'pino';
import type { Store } from '../store/store.ts';
import type { GitHubApp } from './app/app.ts';
import type { Config } from './config.ts';
import type { DataFolder } from './disk/data-folder.ts';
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
