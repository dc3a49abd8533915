import { messageOf } from '../../contract/errors.ts';
import { type EnsuredPull, ensurePull } from '../../github/pulls.ts';
import { inlineCode } from '../../github/text/format.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { noteCiWillWait } from '../delivery/ci-start.ts';
import { commitMessage, titleOf } from '../delivery/commit.ts';
import { land } from '../delivery/land.ts';
import { describeWork, FINISH_THE_DRAFT, isReady, pullBody } from '../delivery/pull-body.ts';
import { branchReport, patchReport, sideBranchReport, withheldReport } from '../delivery/unlanded.ts';
import { answerReport, endingLine, paragraphs, verdictOf } from '../report/parts.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Work } from '../session/work.ts';
import type { Report } from '../task.ts';
import type { FixSubject, StartingPoint } from './starting-point.ts';

/** Pushes the work and leaves one pull request for it. */
export async function propose(run: Run, subject: FixSubject, start: StartingPoint, work: Work): Promise<Report> {
  if (!work.change) return answerReport(work);
  if (run.request.dryRun) return patchReport(work, '**Dry run:** nothing was published.');
  const { github } = hostedOf(run);
  const fallbackTitle = subject.kind === 'issue' ? subject.title : run.request.text;
  const message = commitMessage(run, work, fallbackTitle);
  const { branch, baseBranch, replaces } = start;
  const landing = await land(run, { change: work.change, message, branch, replaces, mayMerge: baseBranch });
  if (landing.kind === 'withheld') return withheldReport(work, landing.why);
  const at = { ...landing, links: github.links };
  if (landing.kind === 'side-branch') return sideBranchReport(work, branch, at);

  const issue = subject.kind === 'issue' ? subject.number : undefined;
  const content = pullBody(run, { requester: run.request.actor, issue, description: describeWork(work) }, work, at);
  const withoutPull = (why: string): Report => {
    const link = github.links.compare(baseBranch, at.branch);
    const lead = `❌ **The change is on ${inlineCode(at.branch)}, with no pull request.** [Open it yourself](${link}). ${safeMarkdown(why)}`;
    return { ...branchReport(work, lead, at), status: 'failed', error: why };
  };

  let ensured: EnsuredPull;
  try {
    const title = titleOf(run, work, fallbackTitle);
    ensured = await ensurePull(github, {
      ...content,
      title,
      head: at.branch,
      base: baseBranch,
      draft: !isReady(work),
    });
  } catch (error) {
    if (isWorthRetrying(run.host, error)) throw error;
    return withoutPull(messageOf(error));
  }
  if (ensured.kind === 'forbidden') return withoutPull(`To let Pullwright open it, switch on ${ensured.setting}.`);

  const { number, url, draft } = ensured.pull;
  await noteCiWillWait(run);
  const done = `**${ensured.kind === 'created' ? 'Opened' : 'Updated'} [${draft ? 'draft ' : ''}pull request #${number}](${url}).**`;
  const lead = `${done} ${isReady(work) ? 'It is ready for review.' : FINISH_THE_DRAFT}`;
  const report = branchReport(work, lead, at);
  // Someone else's pull request keeps their description, so the receipt stays in the comment.
  const comment = ensured.kind === 'foreign' ? undefined : paragraphs(lead, endingLine(work), verdictOf(work));
  return { ...report, comment, pullRequest: { number, url, draft } };
}
