import type { Subject } from '../../contract/request.ts';
import { answerReport, paragraphs } from '../report/parts.ts';
import { pullRange } from '../review/pull-range.ts';
import { hostedOf, type Run } from '../run.ts';
import { type Answer, answerSchema } from '../session/answer.ts';
import { type CheckoutChoice, withCheckout } from '../session/checkout.ts';
import { withSession } from '../session/session.ts';
import type { Task } from '../task.ts';
import { askedBy, readBackground } from '../thread/discussion.ts';
import { describeChange } from '../thread/pull-overview.ts';
import ask from './ask.md';
import { answerInThread, readAskingThread } from './in-thread.ts';
import plan from './plan.md';

const PLAN_LEAD = '**A plan.** Nothing was changed. To have it carried out, comment `/agent fix`.';

async function codeOf(run: Run, subject: Subject): Promise<CheckoutChoice & { overview?: string }> {
  const { mirror, defaultBranch, defaultHead } = hostedOf(run);
  if (subject.kind === 'pull') {
    const range = await pullRange(run, subject);
    return { ...range.code, overview: await describeChange(run, range) };
  }
  const branch = subject.kind === 'repository' ? subject.branch : undefined;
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
