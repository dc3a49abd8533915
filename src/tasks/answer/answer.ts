import { messageOf } from '../../contract/errors.ts';
import type { Subject } from '../../contract/request.ts';
import { details } from '../../github/text/format.ts';
import { ensureReply, listReviewThreads } from '../../github/threads.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { describeAskingThread } from '../fix/feedback.ts';
import { answerReport, paragraphs } from '../report/parts.ts';
import { pullRange } from '../review/pull-range.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import { type Answer, answerSchema } from '../session/answer.ts';
import { type CheckoutChoice, withCheckout } from '../session/checkout.ts';
import { withSession } from '../session/session.ts';
import type { Report, Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import { describeChange } from '../thread/pull-overview.ts';
import ask from './ask.md';
import plan from './plan.md';

const PLAN_LEAD = '**A plan.** Nothing was changed. To have it carried out, comment `/agent fix`.';

async function codeOf(run: Run, subject: Subject): Promise<CheckoutChoice & { overview?: string }> {
  const { mirror, defaultBranch, defaultHead } = hostedOf(run);
  if (subject.kind === 'pull') {
    const range = await pullRange(run, subject);
    return { ...range.code, overview: await describeChange(run, range) };
  }
  const branch = (subject.kind === 'repository' && subject.branch) || run.settings.pullRequests.base;
  const tip = branch && (await mirror.lookup(`refs/heads/${branch}`, run.signal));
  if (branch && tip) return { mirror, ref: branch, commit: await mirror.fetch(tip, { signal: run.signal }) };
  return { mirror, ref: defaultBranch, commit: defaultHead };
}

/** `ask` and `plan`: the model reads and runs the code, and its words are the result. */
export const answer = (subject: Subject): Task<Answer> => ({
  conclusion: answerSchema,

  async work(run) {
    const [{ overview = '', ...code }, background, thread] = await Promise.all([
      codeOf(run, subject),
      readBackground(run, subject),
      readAskingThread(run),
    ]);
    const isQuestion = run.request.task === 'ask' || run.request.task === 'prompt';
    const task = [(isQuestion ? ask : plan).trim(), overview, thread, askedBy(run)];
    const answered = await withCheckout(run, { ...code, readOnly: true }, (workingCopy) =>
      withSession(run, workingCopy, {}, (say) => say(task, background)),
    );
    return answered.outcome === 'changed' ? { ...answered, outcome: 'answered' } : answered;
  },

  publish(run, answered) {
    const report = answerReport(answered);
    const isPlan = run.request.task === 'plan' && report.outcome === 'answered' && answered.summary !== '';
    return answerInThread(run, isPlan ? { ...report, report: paragraphs(PLAN_LEAD, report.report) } : report);
  },
});

async function findAskingThread(run: Run) {
  const { origin } = run.request;
  if (origin.kind !== 'github' || origin.subject.kind !== 'pull' || origin.comment?.kind !== 'inline') return undefined;
  const [pull, comment] = [origin.subject.number, origin.comment.id];
  const threads = await listReviewThreads(hostedOf(run).github, pull);
  const thread = threads.find(({ comments }) => comments.some(({ id }) => id === comment));
  return thread && { pull, comment, thread };
}

/** For the model: the review thread that holds the request. Empty for one that was made elsewhere. */
async function readAskingThread(run: Run): Promise<string> {
  const asked = await findAskingThread(run);
  if (!asked) return '';
  const text = await describeAskingThread(run, asked.thread, asked.comment);
  return `${text}\nThe request was made in that thread, and the host posts your answer there.`;
}

/** Answers where the person asked. The status comment keeps a copy, since later runs read only that. */
async function answerInThread(run: Run, report: Report): Promise<Report> {
  if (report.status !== 'succeeded') return report;
  return (await publisherOf(run).write(() => postAnswer(run, report))) ?? report;
}

async function postAnswer(run: Run, report: Report): Promise<Report> {
  try {
    const asked = await findAskingThread(run);
    if (!asked) return report;
    const content = { key: `reply:${run.request.id}`, body: run.redact(report.report) };
    const { url } = await ensureReply(hostedOf(run).github, asked.pull, asked.thread, content);
    return {
      ...report,
      comment: paragraphs(`Answered [in the thread](${url}).`, details('The answer', report.report)),
    };
  } catch (error) {
    if (isWorthRetrying(run, error)) throw error;
    run.emit('run.notice', { text: `The answer could not be posted in its thread. ${messageOf(error)}` });
    return report;
  }
}
