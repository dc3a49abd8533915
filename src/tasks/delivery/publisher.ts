// Takes finished work to GitHub: the push, the pull request and the answers to its review threads.
import { messageOf } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { editComment } from '../../github/comments.ts';
import { hasStatus } from '../../github/errors.ts';
import { addLabels } from '../../github/issues.ts';
import { ensurePull, getPull, type Pull, requestReview, setDraft, updatePull } from '../../github/pulls.ts';
import { inlineCode } from '../../github/text/format.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Work } from '../session/work.ts';
import type { Report } from '../task.ts';
import { recordOf } from '../thread/record.ts';
import { commitMessage, titleOf } from './commit.ts';
import { type Delivery, DRAFT_AGAIN, reportDelivery } from './outcome.ts';
import { FINISH_THE_DRAFT, isReady, type OwnPull, ownPullOf, pullContent, READY_FOR_REVIEW } from './pull-body.ts';
import { type PullWork, shouldPush } from './pull-work.ts';
import { noteCiWillWait, type PushOutcome, type PushPlan, pushChange } from './push.ts';
import { postAnswers, type ThreadAnswer } from './replies.ts';
import { suggest } from './suggest.ts';
import { readTemplate } from './template.ts';

/** Where work that needs a pull request of its own is to go. */
export interface Proposal {
  branch: string;
  baseBranch: string;
  /** The tip of a left-over branch that holds nothing but our own commits. */
  replaces?: string;
  /** The issue that it closes. */
  issue?: number;
  /** For work that has no title. */
  fallbackTitle: string;
}

/** The head of the pull request. It has a `message` where this run made it. */
interface Head {
  commit: string;
  message?: string;
}

/** Every write that a task makes to GitHub. Each is safe to repeat. A dry run's publisher makes none. */
export interface Publisher {
  /** Pushes the work and leaves one pull request for it. */
  propose(proposal: Proposal, work: Work): Promise<Delivery>;
  /** Commits the work to the pull request where it may, and otherwise offers it. Then it answers review threads. */
  commitTo(subject: PullSubject, work: PullWork, answers?: readonly ThreadAnswer[]): Promise<Delivery>;
  /** Pushes a commit that gets no pull request. Undefined where nothing is published. */
  push(plan: PushPlan): Promise<PushOutcome | undefined>;
  /** Any other write, such as a review or an issue. Undefined where nothing is published. */
  write<Result>(act: () => Promise<Result>): Promise<Result | undefined>;
}

const offerOnly = async (_where: unknown, { change }: Work): Promise<Delivery> =>
  change ? { kind: 'offered', because: 'dry-run' } : { kind: 'no-change' };

const skip = async () => undefined;

const DRY_RUN: Publisher = { propose: offerOnly, commitTo: offerOnly, push: skip, write: skip };

export function publisherOf(run: Run): Publisher {
  if (run.request.dryRun) return DRY_RUN;
  return {
    propose: (...args) => propose(run, ...args),
    push: (plan) => pushChange(run, plan),
    write: (act) => act(),
    async commitTo(subject, work, answers = []) {
      const delivery = await commitTo(run, subject, work);
      const pushed = delivery.kind === 'committed' ? delivery.commit : undefined;
      // A run that broke off says so once, not in every thread.
      const due = answers.filter(({ body }) => body !== undefined || work.status === 'succeeded');
      const replies = await postAnswers(run, subject.number, due, { changed: Boolean(work.change), pushed });
      return { ...delivery, replies };
    },
  };
}

/** `pushed` is the commit, when the change is now on the pull request. */
export async function deliverToPull(
  run: Run,
  subject: PullSubject,
  work: PullWork,
): Promise<{ report: Report; pushed?: string }> {
  const delivery = await publisherOf(run).commitTo(subject, work);
  const report = reportDelivery(delivery, work, hostedOf(run).github.links);
  return { report, pushed: delivery.kind === 'committed' ? delivery.commit : undefined };
}

async function propose(run: Run, proposal: Proposal, work: Work): Promise<Delivery> {
  const { change } = work;
  if (!change) return { kind: 'no-change' };
  const { baseBranch: base, replaces, fallbackTitle } = proposal;
  const message = commitMessage(run, work, fallbackTitle);
  const push = await pushChange(run, { change, message, branch: proposal.branch, replaces, mayMerge: base });
  if (push.kind === 'withheld') return push;
  const { branch, commit } = push;
  if (push.kind === 'side-branch') return { kind: 'side-branch', meant: proposal.branch, branch, commit };

  const withoutPull = (why: string): Delivery => ({ kind: 'without-pull', base, why, branch, commit });
  try {
    const opened = await openOwnPull(run, { ...proposal, branch }, work, commit);
    if (opened.kind === 'forbidden') return withoutPull(`To let Pullwright open it, switch on ${opened.setting}.`);
    await noteCiWillWait(run);
    if (opened.kind === 'created') return { kind: 'proposed', how: 'created', pull: opened.pull, branch, commit };
    const own = ownPullOf(opened.pull);
    if (!own) return { kind: 'proposed', how: 'foreign', pull: opened.pull, branch, commit };
    const pull = await renewOwnPull(
      run,
      opened.pull,
      own,
      { ...work, describesPull: work.title !== '' },
      { commit, message },
    );
    return { kind: 'proposed', how: own.openedBy === run.request.id ? 'created' : 'updated', pull, branch, commit };
  } catch (error) {
    if (isWorthRetrying(run, error)) throw error;
    return withoutPull(messageOf(error));
  }
}

/** Opens a pull request from a branch that has none. */
async function openOwnPull(
  run: Run,
  { branch, baseBranch, issue, fallbackTitle }: Proposal,
  work: Work,
  commit: string,
) {
  const { github } = hostedOf(run);
  const { id, actor } = run.request;
  const own = { requester: actor, issue, description: '', openedBy: id, readyBy: isReady(work) ? id : undefined };
  const rewrite = { title: titleOf(run, work.title || fallbackTitle), template: await readTemplate(run) };
  const content = pullContent({ own, work, at: { links: github.links, commit }, rewrite }, run.redact);
  const ensured = await ensurePull(github, { ...content, head: branch, base: baseBranch, draft: !isReady(work) });
  if (ensured.kind === 'created') await introduce(run, ensured.pull, own);
  return ensured;
}

async function commitTo(run: Run, subject: PullSubject, work: PullWork): Promise<Delivery> {
  const { github, defaultBranch } = hostedOf(run);
  const { change, merged } = work;
  if (!change) return renewUnchanged(run, subject, work);
  if (!shouldPush(run, work)) return { kind: 'offered', because: 'not-ready' };
  if (subject.fork) return { kind: 'offered', because: 'fork', suggestionsUrl: await suggest(run, subject, work) };
  if (subject.headRef === defaultBranch) return { kind: 'offered', because: 'default-branch' };

  let pull: Pull;
  try {
    pull = await getPull(github, subject.number);
  } catch (error) {
    if (isWorthRetrying(run, error)) throw error;
    return { kind: 'withheld', why: `The pull request could not be read: ${inlineCode(messageOf(error))}` };
  }
  // A push would bring a deleted branch back.
  if (pull.state === 'closed') {
    return { kind: 'withheld', why: `The pull request was ${pull.merged ? 'merged' : 'closed'} meanwhile.` };
  }

  const message = commitMessage(run, work, merged ? `Merge ${subject.baseRef} into ${subject.headRef}` : subject.title);
  const push = await pushChange(run, { change, merged, message, branch: subject.headRef });
  if (push.kind === 'withheld') return push;
  const { branch, commit } = push;
  if (push.kind === 'side-branch') return { kind: 'side-branch', meant: subject.headRef, branch, commit };

  await noteCiWillWait(run);
  const renewed = await renewReceipt(run, pull, work, { commit, message: merged ? undefined : message });
  return { kind: 'committed', pull: renewed, wasDraft: pull.draft, branch, commit };
}

/** A draft of ours that needs nothing more still gets its new receipt, if that is for the head as it stands. */
async function renewUnchanged(run: Run, { number }: PullSubject, work: PullWork): Promise<Delivery> {
  const { receipt } = work;
  if (!receipt) return { kind: 'no-change' };
  const { github, mirror } = hostedOf(run);
  const pull = await getPull(github, number);
  const isCurrent = pull.state === 'open' && (await mirror.treeOf(await mirror.fetch(pull.headSha))) === receipt.tree;
  if (!isCurrent) return { kind: 'no-change' };
  const finished = { ...work, outcome: 'changed' as const, describesPull: false };
  return { kind: 'proved-again', pull: await renewReceipt(run, pull, finished, { commit: pull.headSha }), receipt };
}

/** Someone else's pull request keeps their description, and is a draft for their own reasons. */
async function renewReceipt(run: Run, pull: Pull, work: PullWork, head: Head) {
  const own = ownPullOf(pull);
  if (!own) return pull;
  const stale = (why: string) => {
    run.emit('run.notice', { text: `The receipt in the description may be for an earlier commit. ${why}` });
    return pull;
  };
  if (!work.receipt) return stale('Comment `/agent verify` for a new one.');
  try {
    // Someone may have edited it during the push.
    const latest = await getPull(hostedOf(run).github, pull.number);
    return await renewOwnPull(run, latest, own, { ...work, proof: work.receipt }, head);
  } catch (error) {
    if (isWorthRetrying(run, error)) throw error;
    return stale(messageOf(error));
  }
}

/** Brings a pull request of ours up to date with its head, for which `work.proof` is the proof of all of it. */
async function renewOwnPull(run: Run, pull: Pull, stored: OwnPull, work: PullWork, head: Head): Promise<Pull> {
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
    if (isWorthRetrying(run, error) && !hasStatus(error, 404, 422)) throw error;
    run.emit('run.notice', { text: `${failure} ${messageOf(error)}` });
  }
}
