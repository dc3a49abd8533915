import { messageOf } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { getPull, type Pull } from '../../github/pulls.ts';
import { inlineCode } from '../../github/text/format.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Work } from '../session/work.ts';
import type { Report } from '../task.ts';
import { commitMessage } from './commit.ts';
import { land } from './land.ts';
import { noteCiWillWait } from './notices.ts';
import { type Delivery, reportDelivery } from './outcome.ts';
import { openOwnPull, renewOwnPull } from './own-pull.ts';
import { ownPullOf } from './pull-body.ts';
import { deservesPush, type PullWork } from './pull-work.ts';
import { type Fate, postAnswers, type ThreadAnswer } from './replies.ts';
import { suggest } from './suggest.ts';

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

/** Every write to GitHub that a change leads to. Each is safe to repeat. */
export interface Publisher {
  /** Pushes the work and leaves one pull request for it. */
  propose(proposal: Proposal, work: Work): Promise<Delivery>;
  /** Commits the work to the pull request where it may, and otherwise offers it. */
  commitTo(subject: PullSubject, work: PullWork): Promise<Delivery>;
  /** Says how many review threads it answered and resolved. */
  answerThreads(pull: number, answers: readonly ThreadAnswer[], fate: Fate): Promise<string | undefined>;
}

const offerOnly = async (_where: unknown, { change }: Work): Promise<Delivery> =>
  change ? { kind: 'offered', because: 'dry-run' } : { kind: 'no-change' };

const DRY_RUN: Publisher = { propose: offerOnly, commitTo: offerOnly, answerThreads: async () => undefined };

export function publisherOf(run: Run): Publisher {
  if (run.request.dryRun) return DRY_RUN;
  return {
    propose: (...args) => propose(run, ...args),
    commitTo: (...args) => commitTo(run, ...args),
    answerThreads: (...args) => postAnswers(run, ...args),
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
  const landing = await land(run, { change, message, branch: proposal.branch, replaces, mayMerge: base });
  if (landing.kind === 'withheld') return landing;
  const { branch, commit } = landing;
  if (landing.kind === 'side-branch') return { kind: 'side-branch', meant: proposal.branch, branch, commit };

  const withoutPull = (why: string): Delivery => ({ kind: 'without-pull', base, why, branch, commit });
  try {
    const pushed = { commit, message };
    const opened = await openOwnPull(run, { ...proposal, branch }, work, pushed);
    if (opened.kind === 'forbidden') return withoutPull(`To let Pullwright open it, switch on ${opened.setting}.`);
    await noteCiWillWait(run);
    if (opened.kind === 'created') return { kind: 'proposed', how: 'created', pull: opened.pull, branch, commit };
    const own = ownPullOf(opened.pull);
    if (!own) return { kind: 'proposed', how: 'foreign', pull: opened.pull, branch, commit };
    const pull = await renewOwnPull(run, opened.pull, own, { ...work, describesPull: work.title !== '' }, pushed);
    return { kind: 'proposed', how: own.openedBy === run.request.id ? 'created' : 'updated', pull, branch, commit };
  } catch (error) {
    if (isWorthRetrying(run.host, error)) throw error;
    return withoutPull(messageOf(error));
  }
}

async function commitTo(run: Run, subject: PullSubject, work: PullWork): Promise<Delivery> {
  const { github, defaultBranch } = hostedOf(run);
  const { change, merged } = work;
  if (!change) return renewUnchanged(run, subject, work);
  if (!deservesPush(run, work)) return { kind: 'offered', because: 'not-ready' };
  if (subject.fork) return { kind: 'offered', because: 'fork', suggestionsUrl: await suggest(run, subject, work) };
  if (subject.headRef === defaultBranch) return { kind: 'offered', because: 'default-branch' };

  let pull: Pull;
  try {
    pull = await getPull(github, subject.number);
  } catch (error) {
    if (isWorthRetrying(run.host, error)) throw error;
    return { kind: 'withheld', why: `The pull request could not be read: ${inlineCode(messageOf(error))}` };
  }
  // A push would bring a deleted branch back.
  if (pull.state === 'closed') {
    return { kind: 'withheld', why: `The pull request was ${pull.merged ? 'merged' : 'closed'} meanwhile.` };
  }

  const message = commitMessage(run, work, merged ? `Merge ${subject.baseRef} into ${subject.headRef}` : subject.title);
  const landing = await land(run, { change, merged, message, branch: subject.headRef });
  if (landing.kind === 'withheld') return landing;
  const { branch, commit } = landing;
  if (landing.kind === 'side-branch') return { kind: 'side-branch', meant: subject.headRef, branch, commit };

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
async function renewReceipt(run: Run, pull: Pull, work: PullWork, head: { commit: string; message?: string }) {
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
    if (isWorthRetrying(run.host, error)) throw error;
    return stale(messageOf(error));
  }
}
