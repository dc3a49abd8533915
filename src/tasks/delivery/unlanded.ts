import type { Links } from '../../github/links.ts';
import { details, inlineCode } from '../../github/text/format.ts';
import { endingLine, foldedPatch, modelText, paragraphs, receiptOf, reportOf, verdictOf } from '../report/parts.ts';
import type { Work } from '../session/work.ts';
import type { Report } from '../task.ts';

/** A change that is on no branch, offered as a patch. `lead` is Markdown that says why. */
export function patchReport(work: Work, lead: string, howToApply?: string): Report {
  const parts = [lead, endingLine(work), verdictOf(work), modelText(work.summary), howToApply];
  return reportOf(work, paragraphs(...parts, foldedPatch(work.patch), receiptOf(work.proof)));
}

export function withheldReport(work: Work, why: string, howToApply?: string): Report {
  const error = work.error ?? `The change was not pushed. ${why}`;
  const [reason, ...quoted] = why.split('\n\n');
  const rest = paragraphs(quoted.length > 0 && details('The refusal', paragraphs(...quoted)), howToApply);
  return { ...patchReport(work, `❌ **The change was not pushed.** ${reason}`, rest), status: 'failed', error };
}

/** A change that is on a branch with no pull request. */
export function branchReport(work: Work, lead: string, at: { links: Links; branch: string; commit: string }): Report {
  const parts = [lead, endingLine(work), verdictOf(work), modelText(work.summary), receiptOf(work.proof, at)];
  return { ...reportOf(work, paragraphs(...parts)), branch: at.branch };
}

export function sideBranchReport(work: Work, meant: string, at: { links: Links; branch: string; commit: string }) {
  const lead =
    `**Someone else has pushed to ${inlineCode(meant)}, so the change is on ${inlineCode(at.branch)}.** ` +
    `[Merge it from there](${at.links.compare(meant, at.branch)}), or ask again to work on top of their commits.`;
  return branchReport(work, lead, at);
}
