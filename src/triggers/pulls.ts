import type { PullSubject, TaskName } from '../contract/request.ts';
import { getPull } from '../github/pulls.ts';
import { acceptCommit } from '../tasks/verify/accept.ts';
import { type Decision, done, type Invocation, reply, runOf, type TriggerContext } from './decision.ts';

const FORK_MOVED =
  '**Nothing was run:** the fork was pushed to after you asked, so you may not have seen its code. Read the new commits, then ask again.';

/** A command on a pull request, from someone who may give it. */
export async function handleOnPull(
  context: TriggerContext,
  { command, ...asked }: Invocation & { subject: PullSubject },
  name: Exclude<TaskName, 'prompt'> | 'accept',
): Promise<Decision> {
  const { subject, actor, requestedAt } = asked;
  if (subject.fork && (await forkHasMoved(context, subject, requestedAt))) {
    return reply(context, subject, `reply:${context.runId}`, FORK_MOVED);
  }
  if (name !== 'accept') return runOf(context, { ...asked, task: name, text: command.text });
  return done(await acceptCommit(context.github, { subject, actor, reason: command.text, requestedAt }));
}

/**
 * A comment names no commit, so its head is looked up when the event arrives, which can be minutes later. A commit's
 * own dates are its author's to choose; the time of the fork's last push is GitHub's.
 */
async function forkHasMoved({ github }: TriggerContext, subject: PullSubject, requestedAt: string): Promise<boolean> {
  const { headSha, headPushedAt } = await getPull(github, subject.number);
  return headSha !== subject.headSha || Date.parse(headPushedAt ?? requestedAt) > Date.parse(requestedAt);
}
