import type { GitHubOrigin } from '../../contract/request.ts';
import type { Task } from '../task.ts';

export function investigate(_: GitHubOrigin): Task<unknown> {
  throw new Error('Not built yet.');
}
