import { messageOf } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { getPull, type Pull, setDraft, updatePull } from '../../github/pulls.ts';
import { inlineCode } from '../../github/text/format.ts';
import { answerReport, paragraphs } from '../report/parts.ts';
import { verdictLine } from '../report/receipt.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Report } from '../task.ts';
import { noteCiWillWait } from './ci-start.ts';
import { commitMessage } from './commit.ts';
import { land } from './land.ts';
import { isReady, ownPullOf, pullBody } from './pull-body.ts';
import { deservesPush, type PullWork } from './pull-work.ts';
import { suggest } from './suggest.ts';
import { branchReport, patchReport, sideBranchReport, withheldReport } from './unlanded.ts';

export interface PullDelivery {
  report: Report;
  /** The commit, when the change is now on the pull request. */
  pushed?: string;
}

/** Commits the work to the pull request where it may, and otherwise offers it. Posts no comment. Safe to repeat. */
export async function deliverToPull(run: Run, subject: PullSubject, work: PullWork): Promise<PullDelivery> {
  const { change, merged } = work;
  if (!change) return { report: await leaveUnchanged(run, subject, work) };
  const offer = (lead: string) => ({ report: patchReport(work, lead, howToApply(work)) });
  const withhold = (why: string) => ({ report: withheldReport(work, why, howToApply(work)) });
  if (run.request.dryRun) return offer('**Dry run:** nothing was published.');
  if (!deservesPush(run, work)) return offer(`**Nothing was pushed:** ${shortfall(work)}`);
  if (subject.fork) {
    const review = await suggest(run, subject, work);
    const form = review ? `[suggestions](${review}), or as the patch below` : 'the patch below';
    return offer(`**Apply the change as ${form}.** Pullwright does not push to forks.`);
  }

  const { github, defaultBranch } = hostedOf(run);
  const branch = subject.headRef;
  if (branch === defaultBranch)
    return offer('**Apply the change as the patch below.** Pullwright does not push to the default branch.');
  let pull: Pull;
  try {
    pull = await getPull(github, subject.number);
  } catch (error) {
    if (isWorthRetrying(run.host, error)) throw error;
    return withhold(`The pull request could not be read: ${inlineCode(messageOf(error))}`);
  }
  // A push would bring a deleted branch back.
  if (pull.state === 'closed') return withhold(`The pull request was ${pull.merged ? 'merged' : 'closed'} meanwhile.`);

  const message = commitMessage(run, work, merged ? `Merge ${subject.baseRef} into ${branch}` : subject.title);
  const landing = await land(run, { change, merged, message, branch });
  if (landing.kind === 'withheld') return withhold(landing.why);
  const at = { ...landing, links: github.links };
  if (landing.kind === 'side-branch') return { report: sideBranchReport(work, branch, at) };

  await noteCiWillWait(run);
  const { number, url, draft } = await renewReceipt(run, pull, work, at.commit);
  const link = `[${inlineCode(at.commit.slice(0, 7))}](${github.links.commit(at.commit)})`;
  const lead = [
    merged ? `**Pushed ${link}, which merges ${inlineCode(subject.baseRef)}.**` : `**Pushed ${link}.**`,
    draft !== pull.draft && (draft ? 'The pull request is a draft again: see its receipt.' : 'It is ready for review.'),
  ];
  const report = branchReport(work, lead.filter(Boolean).join(' '), at);
  return { report: { ...report, pullRequest: { number, url, draft } }, pushed: at.commit };
}

/** A draft of ours that needs nothing more still gets its new receipt, if that is for the head as it stands. */
async function leaveUnchanged(run: Run, { number }: PullSubject, work: PullWork): Promise<Report> {
  const report = answerReport(work);
  const { receipt } = work;
  if (!receipt || run.request.dryRun) return report;
  const { github, mirror } = hostedOf(run);
  const pull = await getPull(github, number);
  if (pull.state === 'closed' || (await mirror.treeOf(await mirror.fetch(pull.headSha))) !== receipt.tree)
    return report;
  const { url, draft } = await renewReceipt(run, pull, { ...work, outcome: 'changed' }, pull.headSha);
  const lead = `${verdictLine(receipt)} ${draft ? 'It stays a draft.' : 'It is ready for review.'}`;
  return { ...report, proof: receipt, report: paragraphs(lead, report.report), pullRequest: { number, url, draft } };
}

function shortfall(work: PullWork): string {
  const remedy = 'Read the patch and apply it yourself, or comment `/agent fix` with a hint.';
  if (isReady(work)) return `a commit that nobody asked for must be proven. ${remedy}`;
  return `the change is ${work.proof?.verdict === 'unproven' ? 'unproven' : 'unfinished'}. ${remedy}`;
}

/** A patch cannot say that it has a second parent. */
const howToApply = ({ merged }: PullWork) =>
  merged &&
  `To make the merge, run ${inlineCode(`git merge --strategy=ours --no-commit ${merged}`)}, apply the patch with \`git apply --index\`, and commit.`;

/** Someone else's pull request keeps their description, and is a draft for their own reasons. */
async function renewReceipt(run: Run, pull: Pull, work: PullWork, commit: string): Promise<Pull> {
  const { github } = hostedOf(run);
  const own = ownPullOf(pull);
  if (!own) return pull;
  const stale = (why: string) => {
    run.emit('run.notice', { text: `The receipt in the description may be for an earlier commit. ${why}` });
    return pull;
  };
  if (!work.receipt) return stale('Comment `/agent verify` for a new one.');
  const whole = { ...work, proof: work.receipt };
  try {
    const renewed = await updatePull(
      github,
      pull.number,
      pullBody(run, own, whole, { links: github.links, commit }, pull.body),
    );
    return await setDraft(github, renewed, !isReady(whole));
  } catch (error) {
    if (isWorthRetrying(run.host, error)) throw error;
    return stale(messageOf(error));
  }
}
