import { z } from 'zod';
import { removeLabel } from '../github/issues.ts';
import { looksMarked } from '../github/markers.ts';
import { getPull } from '../github/pulls.ts';
import { QUESTION_LABEL } from '../tasks/thread/question.ts';
import { resumeIfAnswered } from './answers.ts';
import { WRITERS_EVENTS } from './authority.ts';
import { onCiEvent } from './ci.ts';
import { LABEL, parseCommand, parseCommandText } from './command.ts';
import { type Decision, done, type GitHubEvent, type TriggerContext } from './decision.ts';
import { carryOut, handleCommand } from './handle.ts';
import {
  commentSchema,
  issueSubjectOf,
  loginSchema,
  pullSubjectOf,
  type TopicPayload,
  topicSchema,
} from './payloads.ts';
import { onPullEvent } from './pull-events.ts';

const issueCommentSchema = z.object({ action: z.string(), issue: topicSchema, comment: commentSchema });
const issuesSchema = z.object({
  action: z.string(),
  issue: topicSchema,
  sender: loginSchema,
  label: z.object({ name: z.string() }).optional(),
});

/** Turns an event into an authorised request, with its text pinned, or deals with it on the spot. Safe to repeat. */
export function decide({ name, payload }: GitHubEvent, context: TriggerContext): Promise<Decision> {
  switch (name) {
    case 'issue_comment':
      return onComment(issueCommentSchema.parse(payload), context);
    case 'issues':
      return onIssue(issuesSchema.parse(payload), context);
    case 'pull_request':
    case 'pull_request_target':
    case 'pull_request_review':
    case 'pull_request_review_comment':
    case 'merge_group':
      return onPullEvent({ name, payload }, context);
    case 'workflow_run':
    case 'check_run':
    case 'status':
      return onCiEvent({ name, payload }, context);
    default:
      return onAnyEvent({ name, payload }, context);
  }
}

async function onComment({ action, issue, comment }: z.infer<typeof issueCommentSchema>, context: TriggerContext) {
  if (action !== 'created') return done('Only a new comment gives a command.');
  if (looksMarked(comment.body)) return done("The comment is Pullwright's own.");
  const command = context.command ? parseCommandText(context.command) : parseCommand(comment.body);
  const readSubject = async () =>
    issue.pull_request
      ? { ...pullSubjectOf(await getPull(context.github, issue.number)), title: issue.title, body: issue.body }
      : issueSubjectOf(issue);
  const { id, user: author, body, created_at: createdAt } = comment;
  if (!command) {
    // A backport asks its question on a pull request that is merged.
    const isAsked = issue.pull_request && issue.labels.some(({ name }) => name === QUESTION_LABEL);
    if (issue.state === 'closed' && !isAsked) return done('The comment has no line that starts with /agent.');
    const answer = { number: issue.number, id, author, body, createdAt };
    return clearQuestion(context, issue, await resumeIfAnswered(context, answer, readSubject));
  }
  const asked = { actor: author, requestedAt: createdAt, comment: { kind: 'issue' as const, id } };
  const decision = await handleCommand(context, { ...asked, command, subject: await readSubject() });
  return clearQuestion(context, issue, decision);
}

/** Once a run starts, nothing waits for an answer any more. */
async function clearQuestion({ github }: TriggerContext, { number, labels }: TopicPayload, decision: Decision) {
  if (decision.kind === 'run' && labels.some(({ name }) => name === QUESTION_LABEL)) {
    await removeLabel(github, number, QUESTION_LABEL);
  }
  return decision;
}

async function onIssue({ action, issue, sender, label }: z.infer<typeof issuesSchema>, context: TriggerContext) {
  const labelled = action === 'labeled' && label?.name.toLowerCase() === LABEL;
  if (!labelled && !context.command) return done(`The issue did not get the label "${LABEL}".`);
  const command = parseCommandText(context.command ?? 'fix');
  const asked = { actor: sender, requestedAt: issue.updated_at, subject: issueSubjectOf(issue) };
  return clearQuestion(context, issue, await handleCommand(context, { ...asked, command }));
}

async function onAnyEvent({ name, payload }: GitHubEvent, context: TriggerContext) {
  if (!context.command) return done(`There is nothing to do on "${name}" without the input "command" or "prompt".`);
  const sender = z.object({ sender: loginSchema.optional() }).parse(payload).sender;
  return (WRITERS_EVENTS.includes(name) ? carryOut : handleCommand)(context, {
    command: parseCommandText(context.command),
    actor: sender ?? context.actor ?? 'ghost',
    requestedAt: new Date().toISOString(),
    subject: { kind: 'repository' },
  });
}
