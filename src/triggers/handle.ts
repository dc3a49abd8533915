import { UserError } from '../contract/errors.ts';
import type { PullSubject, TaskName } from '../contract/request.ts';
import { react } from '../github/comments.ts';
import { getPull } from '../github/pulls.ts';
import { inlineCode } from '../github/text/format.ts';
import { threadIdOf } from '../tasks/thread/names.ts';
import { acceptCommit } from '../tasks/verify/accept.ts';
import { isBot, mayCommand } from './authority.ts';
import { type Decision, done, type Invocation, reply, runOf, type TriggerContext } from './decision.ts';
import { helpFor, resolveCommands } from './team-commands.ts';

const FORK_MOVED =
  '**Nothing was run:** the fork was pushed to after you asked, so you may not have seen its code. Read the new commits, then ask again.';

/** Checks that the person may give the command, then turns it into a run or answers it. */
export async function handleCommand(context: TriggerContext, invocation: Invocation): Promise<Decision> {
  const { actor, subject } = invocation;
  if (await mayCommand(context, actor)) return carryOut(context, invocation);
  // Answering a bot could start a loop.
  if (isBot(actor)) return done(`${actor} is a bot that is not listed in allow-bots.`);
  const refusal = `Only people with write access can give Pullwright commands, and ${inlineCode(actor)} has none here. Ask a maintainer.`;
  return reply(context, subject, 'refusal', refusal);
}

export async function carryOut(context: TriggerContext, invocation: Invocation): Promise<Decision> {
  const { command: typed, alongside = [], ...asked } = invocation;
  const { actor, subject, comment } = asked;
  const key = `reply:${context.runId}`;
  const command = await resolveCommands(context.github, typed, alongside);
  if ('refusal' in command) {
    // A workflow's own command is wrong on every run, so its job must not stay green.
    if (context.command) throw new UserError(command.refusal);
    return reply(context, subject, key, command.refusal);
  }
  const { name, text } = command;
  if (name === 'help') return reply(context, subject, key, await helpFor(context.github));
  if (name === 'approve' || name === 'deny' || name === 'stop') {
    if (comment) await react(context.github, comment, '+1');
    return { kind: 'control', action: name, actor, threadId: threadIdOf(context.github.repository, subject) };
  }
  if (name === 'ask' && !text && subject.kind !== 'issue') {
    return reply(context, subject, key, 'Put your question after `/agent ask`.');
  }
  if (name === 'reproduce' || name === 'setup') {
    if (subject.kind === 'pull') return reply(context, subject, key, `\`/agent ${name}\` works on an issue.`);
    return runOf(context, { ...asked, task: name, text });
  }
  if (subject.kind === 'pull') return handleOnPull(context, { ...asked, command, subject }, name);
  if (name !== 'fix' && name !== 'ask' && name !== 'plan') {
    return reply(
      context,
      subject,
      key,
      `\`/agent ${name}\` works on a pull request. Here, try \`/agent fix\`, \`ask\` or \`plan\`.`,
    );
  }
  if (subject.kind === 'repository' && !text)
    throw new UserError(`With no issue to read, say what to do: "${name} WHAT".`);
  return runOf(context, { ...asked, task: name, text });
}

/** A command on a pull request, from someone who may give it. */
async function handleOnPull(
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
