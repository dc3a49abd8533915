import { listRuns } from '../../github/actions.ts';
import { listCheckRuns } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';
import { hostedOf, type Run } from '../run.ts';

const REMEDY = "Approve its runs on the pull request, or give Pullwright an App's token.";

/** For after a push, when it is too early to look. */
export async function noteCiWillWait(run: Run): Promise<void> {
  if ((await hostedOf(run).github.login()) !== 'github-actions[bot]') return;
  run.emit('run.notice', { text: `CI does not start by itself on a commit pushed with a workflow's token. ${REMEDY}` });
}

/** Says why a commit's checks have neither passed nor failed, with the remedy. Undefined once they have started. */
export async function whyCiHasNotRun(github: GitHub, commit: string): Promise<string | undefined> {
  const [runs, checks] = await Promise.all([listRuns(github, { headSha: commit }), listCheckRuns(github, commit)]);
  const short = commit.slice(0, 7);
  if (runs.some(({ conclusion }) => conclusion === 'action_required')) {
    return `CI awaits approval on ${short}, so it has neither passed nor failed. Someone with write access can approve its runs on the pull request.`;
  }
  if (runs.length > 0 || checks.length > 0) return undefined;
  return `No check has started on ${short}, so CI has neither passed nor failed. If it should have, close and reopen the pull request, or give Pullwright an App's token.`;
}
