import { z } from 'zod';
import { looksMarked } from '../github/markers.ts';
import type { Pull } from '../github/pulls.ts';
import { listReviews } from '../github/reviews.ts';
import { inlineCode } from '../github/text/format.ts';
import { listReviewThreads } from '../github/threads.ts';
import { ownPullOf } from '../tasks/delivery/pull-body.ts';
import { mayCommand } from './authority.ts';
import { type Command, combined, parseCommand, withText } from './command.ts';
import { type Decision, done, type GitHubEvent, type Invocation, reply, type TriggerContext } from './decision.ts';
import { commentSchema, loginSchema, pullSubjectOf, textSchema, timeSchema } from './payloads.ts';

const reviewEventSchema = z.object({
  action: z.string(),
  review: z.object({
    id: z.int(),
    body: textSchema,
    state: z.string(),
    user: loginSchema,
    commit_id: z.string().nullish(),
    submitted_at: timeSchema.nullish(),
  }),
});

const inlineEventSchema = z.object({
  action: z.string(),
  comment: commentSchema.extend({
    pull_request_review_id: z.int().nullish(),
    path: z.string(),
    line: z.int().nullish(),
  }),
});

const CONTROLS: readonly Command['name'][] = ['approve', 'deny', 'stop'];

const commandIn = (body: string) => (looksMarked(body) ? undefined : parseCommand(body));

const requestsOurChanges = (pull: Pull, state: string) =>
  state.toUpperCase() === 'CHANGES_REQUESTED' && ownPullOf(pull) !== undefined;

/**
 * GitHub sends one event for a review and one for each of its comments. Each works out for itself which of them speaks
 * for the whole review: the review's own, if its summary holds a command or it requests changes of us, and otherwise
 * that of its first comment with a command. So one run starts, with nothing shared between the handlers.
 */
export async function commandInReview(
  { name, payload }: GitHubEvent,
  pull: Pull,
  context: TriggerContext,
): Promise<Invocation | Decision> {
  const found =
    name === 'pull_request_review'
      ? await fromReview(reviewEventSchema.parse(payload), pull, context)
      : await fromInlineComment(inlineEventSchema.parse(payload), pull, context);
  if (!('command' in found) || !CONTROLS.includes(combined(found.command, found.alongside).name)) return found;
  // A run of the Action listens to the conversation alone.
  if (context.workflowRunId === undefined || pull.fork || !(await mayCommand(context, found.actor))) return found;
  const advice = `A run does not hear \`/agent ${found.command.name}\` in a review. Say it in a plain comment.`;
  return reply(context, found.subject, `reply:${context.runId}`, advice);
}

async function fromReview({ action, review }: z.infer<typeof reviewEventSchema>, pull: Pull, context: TriggerContext) {
  if (action !== 'submitted') return done('Only a new review gives a command.');
  let command = commandIn(review.body);
  if (!command) {
    if (!requestsOurChanges(pull, review.state)) return done("The review's summary gives no command.");
    // Anyone may request changes, and has asked nothing of us by it.
    if (!(await mayCommand(context, review.user))) return done(`${review.user} may not give commands.`);
    command = { name: 'fix', text: review.body.trim() };
  }
  return {
    command,
    alongside: await inlineCommands(context, pull, review.id),
    actor: review.user,
    requestedAt: review.submitted_at ?? new Date().toISOString(),
    subject: asReviewed(pull, review.commit_id),
    comment: { kind: 'review' as const, id: review.id },
  };
}

async function fromInlineComment(event: z.infer<typeof inlineEventSchema>, pull: Pull, context: TriggerContext) {
  const { action, comment } = event;
  if (action !== 'created') return done('Only a new comment gives a command.');
  const command = commandIn(comment.body);
  if (!command) return done('The comment has no line that starts with /agent.');

  const review = (await listReviews(context.github, pull.number)).find(
    ({ id }) => id === comment.pull_request_review_id,
  );
  const siblings = review ? await inlineCommands(context, pull, review.id) : [];
  const reviewSpeaks = review && !review.marker && (commandIn(review.body) || requestsOurChanges(pull, review.state));
  if (reviewSpeaks || siblings.some(({ id }) => id < comment.id)) {
    return done('Another event of the same review starts its one run.');
  }
  const later = siblings.filter(({ id }) => id !== comment.id);
  return {
    command: placed(command, comment),
    alongside: later,
    actor: comment.user,
    // A comment is dated from when it was drafted.
    requestedAt: review ? new Date(review.submittedAt).toISOString() : comment.created_at,
    subject: asReviewed(pull, review?.commit),
    comment: { kind: 'inline' as const, id: comment.id },
  };
}

/** A fork can be pushed to while its reviewer is still writing. */
const asReviewed = (pull: Pull, commit: string | null | undefined) =>
  pullSubjectOf(pull.fork && commit ? { ...pull, headSha: commit } : pull);

async function inlineCommands({ github }: TriggerContext, { number }: Pull, reviewId: number) {
  const threads = await listReviewThreads(github, number);
  const commands = threads.flatMap((thread) =>
    thread.comments.flatMap((comment) => {
      const command = comment.reviewId === reviewId && !comment.marker ? commandIn(comment.body) : undefined;
      return command ? [{ id: comment.id, ...placed(command, thread) }] : [];
    }),
  );
  return commands.sort((one, other) => one.id - other.id);
}

/** "This" and "here" mean nothing without the line that they were written on. */
function placed(command: Command, { path, line }: { path: string; line?: number | null }): Command {
  if (command.text === '' || command.name === 'accept') return command;
  return withText(command, (text) => `On ${inlineCode(line ? `${path}:${line}` : path)}${text && `: ${text}`}`);
}
