import { z } from 'zod';
import { messageOf } from '../../contract/errors.ts';
import type { PullSubject } from '../../contract/request.ts';
import { getPull, type Pull } from '../../github/pulls.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { changePull, pullWorkSchema } from '../delivery/pull-work.ts';
import { deliverToPull } from '../delivery/to-pull.ts';
import { paragraphs } from '../report/parts.ts';
import { pullRange } from '../review/pull-range.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Answer } from '../session/answer.ts';
import { withCheckout } from '../session/checkout.ts';
import type { Say } from '../session/session.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import { describeChange } from '../thread/pull-overview.ts';
import { readChecks } from './pull/checks.ts';
import { describeConflict, findConflict, flawInMerge, judgeMerge } from './pull/conflicts.ts';
import { readFeedback } from './pull/feedback.ts';
import instructions from './pull/instructions.md';
import { postAnswers, Replies, threadAnswerSchema } from './pull/replies.ts';
import aboutThreads from './pull/threads.md';

const conclusion = z.object({ work: pullWorkSchema, answers: z.array(threadAnswerSchema) });

type Conclusion = z.infer<typeof conclusion>;

/** One commit on a pull request, for its open threads, its failing checks and its conflicts. */
export const fixPull = (subject: PullSubject): Task<Conclusion> => ({
  conclusion,

  async work(run) {
    const pull = await getPull(hostedOf(run).github, subject.number);
    if (pull.state === 'open') return workOn(run, subject, pull);
    const error = await whyTooLate(run, pull);
    return {
      work: { status: 'succeeded', outcome: 'blocked', error, title: '', summary: '', nextActions: [] },
      answers: [],
    };
  },

  async publish(run, { work, answers }) {
    const { report, pushed } = await deliverToPull(run, subject, work);
    if (run.request.dryRun) return report;
    // A run that broke off says so once, not in every thread.
    const due = answers.filter(({ body }) => body !== undefined || work.status === 'succeeded');
    try {
      const tally = await postAnswers(run, subject.number, due, { changed: Boolean(work.change), pushed });
      // It joins the first line only where that is good news.
      const text = pushed && tally ? report.report.replace('\n', ` ${tally}\n`) : paragraphs(report.report, tally);
      return { ...report, report: text };
    } catch (error) {
      if (isWorthRetrying(run.host, error)) throw error;
      const why = `Not every review thread got its answer. ${messageOf(error)}`;
      return { ...report, status: 'failed', error: why, report: paragraphs(`❌ ${safeMarkdown(why)}`, report.report) };
    }
  },
});

async function whyTooLate(run: Run, pull: Pull): Promise<string> {
  const skipped = 'so its threads, checks and conflicts were skipped.';
  if (pull.merged) return `This pull request is merged, ${skipped} Open an issue for what remains, and ask there.`;
  const { mirror } = hostedOf(run);
  const isGone = pull.fork ? !pull.headRepository : !(await mirror.lookup(`refs/heads/${pull.headRef}`, run.signal));
  return isGone
    ? `This pull request is closed and its branch is deleted, ${skipped} Restore the branch, reopen it, and ask again.`
    : `This pull request is closed, ${skipped} Reopen it and ask again.`;
}

async function workOn(run: Run, subject: PullSubject, pull: Pull): Promise<Conclusion> {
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
    askedBy(run) || `${run.request.actor} asks you to get the pull request ready to merge.`,
  ];
  const replies = new Replies(feedback.threads);

  const work = await withCheckout(run, { ...code, underReview: true, merge: conflict?.theirs }, async (place) => {
    const options = {
      merge: conflict && { ...conflict, inherited: { base, head } },
      objection: conflict && ((tree: string) => flawInMerge(mirror, conflict, tree)),
      proving: { extraChecks: await checks.stepsToRepair(place.workspace) },
      tools: { reply: replies.take, ciLogs: checks.ciLogs },
    };
    return changePull(run, subject, place, options, async (say) => {
      const answer = await say(task, { ...background, blocks: [...background.blocks, ...feedback.summaries] });
      await remind(say, answer, replies.owed());
      return answer;
    });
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
