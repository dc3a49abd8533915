import type { RunRequest } from '../../contract/request.ts';
import type { Task } from '../task.ts';

export function verify(_: RunRequest['origin']): Task<unknown> {
  throw new Error('Not built yet.');
}
