import type { Proof } from '../../contract/proof.ts';
import type { Outcome } from '../../contract/result.ts';
import type { Links } from '../../github/links.ts';
import { codeBlock, details } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import type { Answer } from '../session/answer.ts';
import type { Work } from '../session/work.ts';
import type { Report } from '../task.ts';
import { renderReceipt, verdictLine } from './receipt.ts';

const MAX_SUMMARY_LENGTH = 20_000;
const MAX_POSTED_PATCH_LENGTH = 30_000;

const OUTCOME_LINES = {
  changed: '',
  answered: '',
  no_change_needed: '**No change is needed.**',
  cannot_reproduce: '**The problem could not be reproduced.** Which steps show it?',
  needs_information: '**More information is needed.**',
  blocked: '⛔ **Blocked.**',
} satisfies Record<Outcome, string>;

type Part = string | false | undefined;

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');

export const modelText = (text: string): string =>
  safeMarkdown(text.length > MAX_SUMMARY_LENGTH ? `${text.slice(0, MAX_SUMMARY_LENGTH)}\n\n(cut short)` : text);

/** Says first what went wrong, or what the model concluded. Empty for an ordinary answer or change. */
export function endingLine({ status, error, outcome }: Pick<Answer, 'status' | 'error' | 'outcome'>): string {
  const label = {
    failed: '❌ **Failed.**',
    cancelled: '⏹️ **Cancelled.**',
    succeeded: outcome && OUTCOME_LINES[outcome],
  };
  const [first = '', ...rest] = (error ?? '').trim().split('\n');
  const line = `${label[status] ?? ''} ${safeMarkdown(first)}`.trim();
  return paragraphs(line, rest.length > 0 && codeBlock(rest.join('\n').trim()));
}

export const nextSteps = (actions: readonly string[]): Part =>
  actions.length > 0 && `**Next**\n\n${modelText(actions.map((action) => `- ${action}`).join('\n'))}`;

export function foldedPatch(patch: string | undefined, label = 'The change, for git apply'): string {
  if (patch !== undefined && patch.length <= MAX_POSTED_PATCH_LENGTH) return details(label, codeBlock(patch, 'diff'));
  return "The patch is too long to post. It is kept whole in the job's log or the run's artifacts, up to 8 MiB.";
}

/** The receipt, with links into the commit where the change has one. */
export function receiptOf(proof: Proof | undefined, at?: { links: Links; commit: string }): Part {
  return proof && renderReceipt(proof, at ? { linkTo: (...place) => at.links.blob(at.commit, ...place) } : {});
}

/** Below a run that broke off, a bare "Proven" would read as a contradiction. */
export function verdictOf({ proof, status, outcome }: Work): string {
  if (!proof) return '⚠️ **Unproven.** The run ended before the proof did.';
  const brokeOff = status !== 'succeeded' || outcome === 'blocked';
  return `${brokeOff ? 'The work so far: ' : ''}${verdictLine(proof)}`;
}

/** The result's plain fields, with the text to show. */
export function reportOf(work: Work, report: string): Report {
  const { status, error, summary, nextActions, notes, proof, patch } = work;
  const outcome = work.outcome ?? (status === 'succeeded' ? 'answered' : undefined);
  return { status, outcome, error, summary, nextActions, notes, proof, patch, report };
}

/** For work with nothing to push. */
export function answerReport(work: Work): Report {
  const text = paragraphs(
    endingLine(work),
    work.proof && verdictOf(work),
    modelText(work.summary),
    nextSteps(work.nextActions),
    receiptOf(work.proof),
    work.patch && work.outcome !== 'changed' && foldedPatch(work.patch, 'Edits left in the workspace'),
  );
  return reportOf(work, text || 'The model ended its turn without a word. Ask again with more detail.');
}
