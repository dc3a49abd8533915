import type { PullSubject, TaskName } from '../contract/request.ts';
import { type Decision, done, type GitHubEvent, runOf, type Summons, type TriggerContext } from './decision.ts';

/** A command on a pull request, from someone who may give it. */
export async function obeyOnPull(
  context: TriggerContext,
  { command, ...asked }: Summons & { subject: PullSubject },
  name: Exclude<TaskName, 'prompt'> | 'accept',
): Promise<Decision> {
  return name === 'accept' ? done('Nothing to accept.') : runOf(context, { ...asked, task: name, text: command.text });
}

export async function onPullEvent(_event: GitHubEvent, _context: TriggerContext): Promise<Decision> {
  return done('Not built yet.');
}
