import { safeMarkdown } from '../../github/text/safe.ts';
import { hostedOf, type Run } from '../run.ts';
import { recordOf } from '../thread/record.ts';

const WILL_WAIT =
  "CI does not start by itself on a commit pushed with a workflow's token. Approve its runs on the pull request, or give Pullwright an App's token.";

/** For what is true of every run here: it is left out where an earlier run's comment in the thread says it. */
export async function noteOnce(run: Run, text: string): Promise<void> {
  const comments = await hostedOf(run)
    .thread.comments()
    .catch(() => []);
  const posted = safeMarkdown(text);
  const wasGiven = comments.some((comment) => {
    const record = recordOf(comment);
    return record && record.runId !== run.request.id && comment.body.includes(posted);
  });
  if (!wasGiven) run.emit('run.notice', { text });
}

/** For after a push, when it is too early to look. */
export async function noteCiWillWait(run: Run): Promise<void> {
  if ((await hostedOf(run).github.login()) === 'github-actions[bot]') await noteOnce(run, WILL_WAIT);
}
