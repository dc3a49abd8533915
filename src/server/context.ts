import type { Logger } from 'pino';
import type { Store } from '../store/store.ts';
import type { Config } from './config.ts';
import type { DataFolder } from './disk/data-folder.ts';
import type { Metrics } from './metrics.ts';
import type { GitHubApp } from './services.ts';

/** What the parts of one `serve` or `worker` process share. */
export interface Context {
  config: Config;
  log: Logger;
  metrics: Metrics;
  store: Store;
  folder: DataFolder;
  app: GitHubApp | undefined;
}
