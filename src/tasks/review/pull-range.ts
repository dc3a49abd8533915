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

export async function pullRange(run: Run, subject: PullSubject): Promise<PullRange> {
  const pull = await getPull(hostedOf(run).github, subject.number);
  const code = await fetchPullHead(run, subject);
  // A closed pull request's base branch may be gone, or may hold the change by now.
  const target = pull.state === 'open' ? `refs/heads/${pull.baseRef}` : pull.baseSha;
  return { pull, code, head: code.commit, base: await mergeBaseWith(run, code.commit, target) };
}

/** Where a fetched commit left `target`, a ref or a commit of the remote. */
export async function mergeBaseWith(run: Run, head: string, target: string): Promise<string> {
  const { mirror } = hostedOf(run);
  const { signal } = run;
  const base = await mirror.mergeBase(head, await mirror.fetch(target, { signal }), signal);
  if (!base) throw new UserError(`${head.slice(0, 7)} shares no history with ${target}. Rebase it onto that.`);
  return base;
}
