import type { RunRequest } from '../../contract/request.ts';
import type { Task } from '../task.ts';

/** The proof for anyone's change, with no model. A folder's run does not pay for loading GitHub's client. */
export async function verify(origin: RunRequest['origin']): Promise<Task<unknown>> {
  if (origin.kind === 'folder') return (await import('./in-folder.ts')).verifyFolder(origin);
  return (await import('./on-github.ts')).verifyOnGitHub(origin);
}
