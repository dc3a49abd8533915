import { messageOf } from '../../contract/errors.ts';
import { editComment } from '../../github/comments.ts';
import { hasStatus } from '../../github/errors.ts';
import { addLabels } from '../../github/issues.ts';
import { type EnsuredPull, ensurePull, type Pull, requestReview, setDraft, updatePull } from '../../github/pulls.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Work } from '../session/work.ts';
import { recordOf } from '../thread/record.ts';
import { titleOf } from './commit.ts';
import { DRAFT_AGAIN } from './outcome.ts';
import { FINISH_THE_DRAFT, isReady, type OwnPull, pullContent, READY_FOR_REVIEW } from './pull-body.ts';
import type { PullWork } from './pull-work.ts';
import { readTemplate } from './template.ts';

/** The head of the pull request. It has a `message` where this run made it. */
interface Head {
  commit: string;
  message?: string;
}

/** Opens a pull request from a branch that has none. */
export async function openOwnPull(
  run: Run,
  {
    branch,
    baseBranch,
    issue,
    fallbackTitle,
  }: { branch: string; baseBranch: string; issue?: number; fallbackTitle: string },
  work: Work,
  { commit }: Head,
): Promise<EnsuredPull> {
  const { github } = hostedOf(run);
  const { id, actor } = run.request;
  const own = { requester: actor, issue, description: '', openedBy: id, readyBy: isReady(work) ? id : undefined };
  const rewrite = { title: titleOf(run, work.title || fallbackTitle), template: await readTemplate(run) };
  const content = pullContent({ own, work, at: { links: github.links, commit }, rewrite }, run.redact);
  const ensured = await ensurePull(github, { ...content, head: branch, base: baseBranch, draft: !isReady(work) });
  if (ensured.kind === 'created') await introduce(run, ensured.pull, own);
  return ensured;
}

/** Brings a pull request of ours up to date with its head, for which `work.proof` is the proof of all of it. */
export async function renewOwnPull(run: Run, pull: Pull, stored: OwnPull, work: PullWork, head: Head): Promise<Pull> {
  const { github } = hostedOf(run);
  const own = { ...stored, readyBy: stored.readyBy ?? (isReady(work) ? run.request.id : undefined) };
  const rewrite = work.describesPull
    ? { title: titleOf(run, work.title), template: await readTemplate(run) }
    : undefined;
  const at = { links: github.links, commit: head.commit };
  const commitTitle = head.message?.split('\n')[0];
  const content = pullContent({ own, work, at, commitTitle, rewrite, current: pull }, run.redact);
  const renewed = await setDraft(github, await updatePull(github, pull.number, content), !isReady(work));
  await introduce(run, renewed, own);
  await asExtra(run, 'Earlier comments may hold outdated advice.', () => withdrawAdvice(run, renewed, isReady(work)));
  return renewed;
}

/** Each is done by one run only, so that a label or a reviewer that a person has taken off stays off. */
async function introduce(run: Run, pull: Pull, { openedBy, readyBy }: OwnPull): Promise<void> {
  const { github } = hostedOf(run);
  const { labels, reviewers } = run.settings.pullRequests;
  if (labels.length > 0 && openedBy === run.request.id) {
    await asExtra(run, '`pullRequests.labels` could not be added.', () => addLabels(github, pull.number, labels));
  }
  if (reviewers.length > 0 && readyBy === run.request.id) {
    // One at a time, since GitHub refuses a whole list for one name.
    for (const name of reviewers) {
      await asExtra(run, `\`${name}\` of \`pullRequests.reviewers\` could not be asked for a review.`, () =>
        requestReview(github, pull, name),
      );
    }
  }
}

/** Takes out of our earlier comments what they advised while the pull request was a draft, or was ready. */
async function withdrawAdvice(run: Run, pull: Pull, ready: boolean): Promise<void> {
  const { github, thread } = hostedOf(run);
  const outdated = ready ? [FINISH_THE_DRAFT, DRAFT_AGAIN] : [READY_FOR_REVIEW];
  const instead = ready ? 'A later run made it ready.' : 'A later run found it unfinished.';
  for (const comment of await thread.comments()) {
    const { marker, body, number } = comment;
    const record = recordOf(comment);
    const [lead = '', ...rest] = body.split('\n');
    const advice = outdated.find((sentence) => lead.includes(sentence));
    const isAboutIt = number === pull.number || lead.includes(`(${pull.url})`);
    if (!marker || record?.state !== 'done' || record.runId === run.request.id || !advice || !isAboutIt) continue;
    await editComment(github, comment.id, { ...marker, body: [lead.replace(advice, instead), ...rest].join('\n') });
  }
}

/** The pull request stands without it, so a failure is only a notice. */
async function asExtra(run: Run, failure: string, act: () => Promise<void>): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (isWorthRetrying(run.host, error) && !hasStatus(error, 404, 422)) throw error;
    run.emit('run.notice', { text: `${failure} ${messageOf(error)}` });
  }
}
