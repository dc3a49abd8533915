import { UserError } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { getPull, type Pull } from '../../github/pulls.ts';
import { hostedOf, type Run } from '../run.ts';
import type { CheckoutChoice } from '../session/checkout.ts';
import { fetchPullHead } from '../thread/pull-head.ts';

/** The two commits between which a pull request's own change lies. */
export interface PullRange {
  /** As it stands now. */
  pull: Pull;
  code: CheckoutChoice;
  head: string;
  /** The merge base. */
  base: string;
}

/** With `pinned`, the head is the commit that the request names, wherever the branch has moved since. */
export async function pullRange(run: Run, subject: PullSubject, { pinned = false } = {}): Promise<PullRange> {
  const { github, mirror } = hostedOf(run);
  const { signal } = run;
  const { number, fork, headSha } = subject;
  const pull = await getPull(github, number);
  const code = pinned
    ? { mirror, fork, ref: `refs/pull/${number}/head`, commit: await mirror.fetch(headSha, { signal }) }
    : await fetchPullHead(run, subject);
  // A closed pull request's base branch may be gone, or may hold the change by now.
  const target = await mirror.fetch(pull.state === 'open' ? `refs/heads/${pull.baseRef}` : pull.baseSha, { signal });
  const base = await mirror.mergeBase(code.commit, target, signal);
  if (!base) throw new UserError(`#${number} shares no history with ${pull.baseRef}. Rebase it onto that branch.`);
  return { pull, code, head: code.commit, base };
}
