import type { PullSubject } from '../../contract/request.ts';
import type { Task } from '../task.ts';

export function fixPull(_: PullSubject): Task<unknown> {
  throw new Error('Not built yet.');
}
