import { UserError } from '../contract/errors.ts';
import type { RunRequest } from '../contract/request.ts';
import type { Task } from './task.ts';

/** Each task is loaded on demand, so that a run pays only for its own. */
export async function chooseTask({ task, origin, overrides }: RunRequest): Promise<Task<unknown>> {
  if (origin.kind === 'folder' && origin.commit) {
    const { verifyCommit, attemptCommit } = await import('./replay/replay.ts');
    return (task === 'verify' ? verifyCommit : attemptCommit)(origin.workdir, origin.commit);
  }
  if (origin.kind === 'folder') {
    if (task === 'verify') return (await import('./verify/in-folder.ts')).verifyFolder(origin);
    if (task !== 'prompt') throw new UserError(`"${task}" needs a repository on GitHub.`);
    if (origin.branch === undefined) return (await import('./prompt/in-place.ts')).promptInPlace(origin);
    return (await import('./prompt/on-branch.ts')).promptOnBranch(origin.workdir, origin.branch);
  }
  if (task === 'verify') return (await import('./verify/on-github.ts')).verifyOnGitHub(origin);
  if (task === 'setup') return (await import('./setup/setup.ts')).setup;
  const { subject } = origin;
  const changesCode = task === 'fix' || task === 'prompt';
  if (task === 'ask' || task === 'plan' || (changesCode && overrides.permissionMode === 'read-only')) {
    return (await import('./answer/answer.ts')).answer(subject);
  }
  if (task === 'reproduce' && overrides.permissionMode === 'read-only') {
    throw new UserError('"reproduce" writes a test, and the permission mode is read-only.');
  }
  if (task === 'investigate') return (await import('./investigate/investigate.ts')).investigate(origin);
  if (task === 'reproduce') {
    if (subject.kind !== 'issue') throw new UserError('"reproduce" needs an issue.');
    return (await import('./reproduce/reproduce.ts')).reproduce(subject);
  }
  if (task === 'review') {
    if (subject.kind !== 'pull') throw new UserError('"review" needs a pull request.');
    return (await import('./review/review.ts')).review(subject);
  }
  // A type error here means that a task has no branch above, and would run as a fix.
  task satisfies 'fix' | 'prompt';
  if (subject.kind === 'pull') return (await import('./fix/pull.ts')).fixPull(subject);
  return (await import('./fix/issue.ts')).fixIssue(subject);
}

export const needsModel = ({ task }: RunRequest): boolean => task !== 'verify';
