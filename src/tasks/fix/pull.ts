import { z } from 'zod';
import { gatherEvidence } from '../../ci/evidence.ts';
import { stepsToRepair } from '../../ci/reproduce.ts';
import { whyCiHasNotRun } from '../../ci/results.ts';
import type { PullSubject } from '../../contract/request.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { getPull, type Pull } from '../../github/pulls.ts';
import { inlineCode } from '../../github/text/format.ts';
import type { CiLog } from '../../tools/context.ts';
import type { Workspace } from '../../workspace/types.ts';
import { reportDelivery } from '../delivery/outcome.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { ownPullOf } from '../delivery/pull-body.ts';
import { changePull, pullWorkSchema } from '../delivery/pull-work.ts';
import { Replies, threadAnswerSchema } from '../delivery/replies.ts';
import { findRequiredTests } from '../reproduce/required.ts';
import { pullRange } from '../review/pull-range.ts';
import { ciContextOf, hostedOf, type Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { withCheckout } from '../session/checkout.ts';
import type { Say } from '../session/session.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import { describeChange } from '../thread/pull-overview.ts';
import { backport } from './backport.ts';
import { describeConflict, findConflict, flawInMerge, judgeMerge } from './conflicts.ts';
import { readFeedback } from './feedback.ts';
import instructions from './pull.md';
import { askedBase, startingPointSchema } from './starting-point.ts';
import aboutThreads from './threads.md';

const conclusion = z.object({
  work: pullWorkSchema,
  answers: z.array(threadAnswerSchema),
  /** For a backport, which gets a pull request of its own. */
  start: startingPointSchema.optional(),
});

type Conclusion = z.infer<typeof conclusion>;

/** One commit on a pull request, for its open threads, its failing checks and its conflicts. Or its backport. */
export const fixPull = (subject: PullSubject): Task<Conclusion> => ({
  conclusion,

  async work(run) {
    const { github, mirror } = hostedOf(run);
    const [pull, branches] = await Promise.all([getPull(github, subject.number), mirror.branches(run.signal)]);
    const { base = pull.baseRef, text } = askedBase(run.request.text, branches);
    if (pull.merged && base !== pull.baseRef) {
      return { ...(await backport(run, subject, { base, text, branches })), answers: [] };
    }
    if (pull.state === 'open' && base === pull.baseRef) return workOn(run, subject, pull, text);
    const error = whyNot(pull, branches);
    return {
      work: { status: 'succeeded', outcome: 'blocked', error, title: '', summary: '', nextActions: [] },
      answers: [],
    };
  },

  async publish(run, { work, answers, start }) {
    const publisher = publisherOf(run);
    const delivery = start
      ? await publisher.propose({ ...start, fallbackTitle: subject.title }, work)
      : await publisher.commitTo(subject, work, answers);
    return reportDelivery(delivery, work, hostedOf(run).github.links);
  },
});

function whyNot(pull: Pull, branches: ReadonlyMap<string, string>): string {
  if (pull.state === 'open') {
    return `This pull request targets ${inlineCode(pull.baseRef)} and is still open. \`--base\` backports it once it is merged.`;
  }
  const skipped = 'so its threads, checks and conflicts were skipped.';
  if (pull.merged) {
    return `This pull request is merged, ${skipped} Open an issue for what remains, and ask there. To backport it, comment \`/agent fix --base BRANCH\`.`;
  }
  const isGone = pull.fork ? !pull.headRepository : !branches.has(pull.headRef);
  return isGone
    ? `This pull request is closed and its branch is deleted, ${skipped} Restore the branch, reopen it, and ask again.`
    : `This pull request is closed, ${skipped} Reopen it and ask again.`;
}

async function workOn(run: Run, subject: PullSubject, pull: Pull, text: string): Promise<Conclusion> {
  const { mirror } = hostedOf(run);
  const { code, head, base } = await pullRange(run, subject);
  const target = await mirror.fetch(`refs/heads/${pull.baseRef}`, { signal: run.signal });
  const [background, overview, feedback, checks, conflict] = await Promise.all([
    readBackground(run, subject),
    describeChange(run, { base, head }),
    readFeedback(run, subject),
    readChecks(run, pull, { base, head }),
    findConflict(mirror, head, target),
  ]);
  const task = [
    instructions.trim(),
    overview,
    conflict ? describeConflict(conflict) : '',
    ...checks.blocks,
    ...feedback.threads.map(({ text }) => text),
    feedback.threads.length > 0 ? aboutThreads.trim() : '',
    askedBy(run, text) || `${run.request.actor} asks you to get the pull request ready to merge.`,
  ];
  const replies = new Replies(feedback.threads);

  const checkout = { ...code, underReview: true, merge: conflict?.theirs, recipeCommit: target };
  const work = await withCheckout(run, checkout, async (workingCopy) => {
    // On a person's own pull request, a failing test may be the very thing to mend.
    const testbed = ownPullOf(pull) && !conflict ? await workingCopy.workspace.testbed() : undefined;
    const required = await findRequiredTests(run, testbed, { mergeBase: base, passingToo: false });
    const options = {
      redescribes: ownPullOf(pull) && !conflict ? pull : undefined,
      merge: conflict && { ...conflict, inherited: { base, head } },
      objection: conflict ? (tree: string) => flawInMerge(mirror, conflict, tree) : required.objection,
      proving: { extraChecks: await checks.stepsToRepair(workingCopy.workspace) },
      tools: { reply: replies.take, ciLogs: checks.ciLogs },
    };
    const made = await changePull(run, subject, workingCopy, options, async (say) => {
      const answer = await say([required.instruction, ...task], {
        ...background,
        blocks: [...background.blocks, ...feedback.summaries],
      });
      await remind(say, answer, replies.owed());
      return answer;
    });
    return { ...made, proof: await required.judge(made.proof), receipt: await required.judge(made.receipt) };
  });
  return { work: conflict ? await judgeMerge(run, conflict, work) : work, answers: replies.answers() };
}

/** Asks once for the replies that the model forgot. However that ends, its first answer stands. */
async function remind(say: Say, { status, error }: Answer, owed: readonly string[]): Promise<void> {
  if (owed.length === 0 || status !== 'succeeded' || error) return;
  await say([
    `These threads have no answer: ${owed.join(', ')}. Call reply for each, change nothing, and end your turn.`,
  ]);
}

/** What CI says of a pull request's head. */
interface Checks {
  /** For the model's task. */
  blocks: readonly string[];
  ciLogs: readonly CiLog[];
  /** The failed steps that the change must make pass. */
  stepsToRepair(workspace: Workspace): Promise<string[]>;
}

async function readChecks(run: Run, pull: Pull, { base, head }: { base: string; head: string }): Promise<Checks> {
  const nothingBut = (text: string | undefined): Checks => {
    if (text) run.emit('run.notice', { text });
    return { blocks: text ? [text] : [], ciLogs: [], stepsToRepair: async () => [] };
  };
  try {
    const evidence = await gatherEvidence(ciContextOf(run), head);
    const { state, blocks, ciLogs } = evidence;
    // On a person's pull request, no checks most likely means no CI.
    const isHeldUp = state === 'awaiting-approval' || (state === 'none' && ownPullOf(pull) !== undefined);
    if (state !== 'failing') return nothingBut(isHeldUp ? whyCiHasNotRun(state, head) : undefined);
    return {
      blocks: ['Checks fail on this commit; ci_log has their whole logs.', ...blocks],
      ciLogs,
      async stepsToRepair(workspace) {
        const testbed = await workspace.testbed();
        return testbed ? stepsToRepair(ciContextOf(run), evidence, { testbed, base }) : [];
      },
    };
  } catch (error) {
    // Feedback and conflicts can be dealt with all the same.
    if (error instanceof GitHubRefusal) return nothingBut(`The checks were skipped. ${error.message}`);
    throw error;
  }
}
