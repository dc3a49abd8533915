import { messageOf } from '../../contract/errors.ts';
import { details } from '../../github/text/format.ts';
import { ensureReply, listReviewThreads } from '../../github/threads.ts';
import { publisherOf } from '../delivery/publisher.ts';
import { describeAskingThread } from '../fix/feedback.ts';
import { paragraphs } from '../report/parts.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';
import type { Report } from '../task.ts';

async function findAskingThread(run: Run) {
  const { origin } = run.request;
  if (origin.kind !== 'github' || origin.subject.kind !== 'pull' || origin.comment?.kind !== 'inline') return undefined;
  const [pull, comment] = [origin.subject.number, origin.comment.id];
  const threads = await listReviewThreads(hostedOf(run).github, pull);
  const thread = threads.find(({ comments }) => comments.some(({ id }) => id === comment));
  return thread && { pull, comment, thread };
}

/** For the model: the review thread that holds the request. Empty for one that was made elsewhere. */
export async function readAskingThread(run: Run): Promise<string> {
  const asked = await findAskingThread(run);
  if (!asked) return '';
  const text = await describeAskingThread(run, asked.thread, asked.comment);
  return `${text}\nThe request was made in that thread, and the host posts your answer there.`;
}

/** Answers where the person asked. The status comment keeps a copy, since later runs read only that. */
export async function answerInThread(run: Run, report: Report): Promise<Report> {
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
