import type { Proof } from '../../contract/proof.ts';
import type { Links } from '../../github/links.ts';
import type { Pull } from '../../github/pulls.ts';
import { details, inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { counted } from '../../proof/wording.ts';
import {
  answerReport,
  endingLine,
  foldedPatch,
  modelText,
  paragraphs,
  receiptOf,
  reportOf,
  verdictOf,
} from '../report/parts.ts';
import { verdictLine } from '../report/receipt.ts';
import type { Report } from '../task.ts';
import { FINISH_THE_DRAFT, isReady, READY_FOR_REVIEW } from './pull-body.ts';
import type { PullWork } from './pull-work.ts';
import type { RepliesOutcome } from './replies.ts';

interface OnBranch {
  branch: string;
  commit: string;
}

/** What became of a run's work, and of its answers to review threads. */
export type Delivery = ChangeOutcome & { replies?: RepliesOutcome };

type ChangeOutcome =
  | { kind: 'no-change' }
  /** No change either, but a draft of ours got a new receipt. */
  | { kind: 'proved-again'; pull: Pull; receipt: Proof }
  /** It stays a patch, and that is no failure. */
  | { kind: 'offered'; because: 'dry-run' | 'not-ready' | 'default-branch' | 'fork'; suggestionsUrl?: string }
  /** It should have been pushed. `why` is Markdown. */
  | { kind: 'withheld'; why: string }
  /** Someone else pushed to the branch that was `meant`. */
  | ({ kind: 'side-branch'; meant: string } & OnBranch)
  | ({ kind: 'without-pull'; base: string; why: string } & OnBranch)
  /** `foreign`: someone else had opened a pull request from the branch. */
  | ({ kind: 'proposed'; how: 'created' | 'updated' | 'foreign'; pull: Pull } & OnBranch)
  /** One more commit on the pull request that the run was about. */
  | ({ kind: 'committed'; pull: Pull; wasDraft: boolean } & OnBranch);

/** Says what became of the work, and what the reader should do. */
export function reportDelivery(delivery: Delivery, work: PullWork, links: Links): Report {
  const report = reportChange(delivery, work, links);
  const { replies } = delivery;
  if (replies?.kind === 'failed') {
    const error = `Not every review thread got its answer. ${replies.why}`;
    return { ...report, status: 'failed', error, report: paragraphs(`❌ ${safeMarkdown(error)}`, report.report) };
  }
  // The count joins the first line only where that is good news.
  return delivery.kind === 'committed' ? report : { ...report, report: paragraphs(report.report, countOf(replies)) };
}

function countOf(replies: RepliesOutcome | undefined): string {
  if (replies?.kind !== 'posted') return '';
  const { answered, resolved, unanswered } = replies;
  const rest = unanswered > 0 ? ` ${counted(unanswered, 'thread')} got no answer.` : '';
  return `Answered ${counted(answered, 'review thread')}${resolved > 0 ? ` and resolved ${resolved}` : ''}.${rest}`;
}

function reportChange(delivery: Delivery, work: PullWork, links: Links): Report {
  const onBranch = (lead: string, { branch, commit }: OnBranch): Report => {
    const receipt = receiptOf(work.proof, { links, commit });
    return {
      ...reportOf(work, paragraphs(lead, endingLine(work), verdictOf(work), modelText(work.summary), receipt)),
      branch,
    };
  };
  switch (delivery.kind) {
    case 'no-change':
      return answerReport(work);
    case 'proved-again': {
      const { pull, receipt } = delivery;
      const lead = `${verdictLine(receipt)} ${pull.draft ? 'It stays a draft.' : READY_FOR_REVIEW}`;
      const answer = answerReport(work);
      return { ...answer, ...pullFields(pull), proof: receipt, report: paragraphs(lead, answer.report) };
    }
    case 'offered':
      return patchReport(work, whyOffered(delivery, work));
    case 'withheld': {
      const [reason, ...quoted] = delivery.why.split('\n\n');
      const refusal = quoted.length > 0 ? details('The refusal', paragraphs(...quoted)) : undefined;
      const error = work.error ?? `The change was not pushed. ${delivery.why}`;
      return { ...patchReport(work, `❌ **The change was not pushed.** ${reason}`, refusal), status: 'failed', error };
    }
    case 'side-branch': {
      const { meant, branch } = delivery;
      const lead =
        `**Someone else has pushed to ${inlineCode(meant)}, so the change is on ${inlineCode(branch)}.** ` +
        `[Merge it from there](${links.compare(meant, branch)}), or ask again to work on top of their commits.`;
      return onBranch(lead, delivery);
    }
    case 'without-pull': {
      const { base, branch, why } = delivery;
      const lead = `❌ **The change is on ${inlineCode(branch)}, with no pull request.** [Open it yourself](${links.compare(base, branch)}). ${safeMarkdown(why)}`;
      return { ...onBranch(lead, delivery), status: 'failed', error: why };
    }
    case 'proposed': {
      const { how, pull } = delivery;
      const link = `[${pull.draft ? 'draft ' : ''}pull request #${pull.number}](${pull.url})`;
      const lead = `**${how === 'created' ? 'Opened' : 'Updated'} ${link}.** ${isReady(work) ? READY_FOR_REVIEW : FINISH_THE_DRAFT}`;
      // Someone else's pull request keeps their description, so the receipt stays in the comment.
      const comment = how === 'foreign' ? undefined : paragraphs(lead, endingLine(work), verdictOf(work));
      return { ...onBranch(lead, delivery), ...pullFields(pull), comment };
    }
    case 'committed': {
      const { pull, wasDraft, commit } = delivery;
      const link = `[${inlineCode(commit.slice(0, 7))}](${links.commit(commit)})`;
      const pushed = `**Pushed ${link}${work.merged ? `, which merges ${inlineCode(pull.baseRef)}` : ''}.**`;
      const news = pull.draft ? DRAFT_AGAIN : READY_FOR_REVIEW;
      const lead = [pushed, pull.draft !== wasDraft && news, countOf(delivery.replies)].filter(Boolean).join(' ');
      return { ...onBranch(lead, delivery), ...pullFields(pull) };
    }
  }
}

export const DRAFT_AGAIN = 'The pull request is a draft again: see its receipt.';

const pullFields = ({ number, url, draft }: Pull) => ({ pullRequest: { number, url, draft } });

function whyOffered({ because, suggestionsUrl }: Extract<Delivery, { kind: 'offered' }>, work: PullWork): string {
  const form = suggestionsUrl ? `[suggestions](${suggestionsUrl}), or as the patch below` : 'the patch below';
  const shortfall = isReady(work)
    ? 'a commit that nobody asked for must be proven'
    : `the change is ${work.proof?.verdict === 'unproven' ? 'unproven' : 'unfinished'}`;
  return {
    'dry-run': '**Dry run:** nothing was published.',
    'not-ready': `**Nothing was pushed:** ${shortfall}. Read the patch and apply it yourself, or comment \`/agent fix\` with a hint.`,
    'default-branch': `**Apply the change as ${form}.** Pullwright does not push to the default branch.`,
    fork: `**Apply the change as ${form}.** Pullwright does not push to forks.`,
  }[because];
}

/** A change that is on no branch, offered as a patch. `lead` is Markdown that says why. */
export function patchReport(work: PullWork, lead: string, detail?: string): Report {
  // A patch cannot say that it has a second parent.
  const howToMerge =
    work.merged &&
    `To make the merge, run ${inlineCode(`git merge --strategy=ours --no-commit ${work.merged}`)}, apply the patch with \`git apply --index\`, and commit.`;
  const parts = [lead, endingLine(work), verdictOf(work), modelText(work.summary), detail, howToMerge];
  return reportOf(work, paragraphs(...parts, foldedPatch(work.patch), receiptOf(work.proof)));
}
