import { bumpsPackages } from '../../ci/watched.ts';
import { UserError } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { hostedOf, type Run } from '../run.ts';
import type { CheckoutChoice } from '../session/checkout.ts';

/**
 * Fetches a pull request's head by its own ref, since a fork's branch can have any name. A branch of this repository
 * is taken as it stands, because only writers and earlier runs can have moved it; a fork's must be what was pinned.
 */
export async function fetchPullHead(run: Run, subject: PullSubject): Promise<CheckoutChoice> {
  const { number, fork, headSha, author } = subject;
  const { mirror } = hostedOf(run);
  const ref = `refs/pull/${number}/head`;
  const commit = await mirror.fetch(ref, { signal: run.signal });
  if (fork && commit !== headSha) {
    throw new UserError(
      `The fork's head moved from ${headSha.slice(0, 7)} to ${commit.slice(0, 7)} after the request. Read the new commits, then ask again.`,
    );
  }
  return { mirror, commit, ref, fork: fork || bumpsPackages(run.settings.ci, author) };
}
