import { type Comment, listComments } from '../github/comments.ts';
import { looksMarked } from '../github/markers.ts';
import { visibleText } from '../github/text/visible.ts';
import { openQuestionIn } from '../tasks/thread/question.ts';
import { isBot, mayCommand } from './authority.ts';
import { parseCommand } from './command.ts';
import { type Decision, done, type Invocation, reply, runOf, type TriggerContext } from './decision.ts';

/** By then a comment is more likely about something else. */
const ANSWER_WITHIN_MS = 30 * 24 * 3600_000;

const FORK_MOVED =
  '**The work was not resumed:** the fork has been pushed to since the question. Read the new commits, then give the command again.';

type Reply = Pick<Comment, 'id' | 'author' | 'body' | 'createdAt'>;

/** A writer who starts with someone's name is passing the question on, and a quotation alone adds nothing. */
async function isAnswer(context: TriggerContext, { author, body }: Reply): Promise<boolean> {
  if (isBot(author) || looksMarked(body)) return false;
  const ownWords = visibleText(body)
    .replace(/^ {0,3}>.*/gm, '')
    .trim();
  const addressee = /^(?:cc:? +)?@([\w-]+)/i.exec(ownWords)?.[1]?.toLowerCase();
  const ours = (await context.github.login()).toLowerCase().replace('[bot]', '');
  if (ownWords === '' || (addressee !== undefined && addressee !== ours)) return false;
  return mayCommand(context, author);
}

/** A comment with no command resumes the run that asked a question, if it is the first answer of a writer. */
export async function resumeIfAnswered(
  context: TriggerContext,
  answer: Reply & { number: number },
  readSubject: () => Promise<Invocation['subject']>,
): Promise<Decision> {
  const since = new Date(Date.parse(answer.createdAt) - ANSWER_WITHIN_MS).toISOString();
  const comments = isBot(answer.author) ? [] : await listComments(context.github, answer.number, since);
  const question = openQuestionIn(comments);
  if (!question || question.comment.id > answer.id) return done('The comment has no line that starts with /agent.');
  if (!(await isAnswer(context, answer))) return done("The comment is neither a command nor a writer's answer.");
  // The run that an earlier comment started may not have announced itself yet.
  for (const earlier of comments.filter(({ id }) => question.comment.id < id && id < answer.id)) {
    const startsRun = parseCommand(earlier.body)?.name !== 'help' && (await isAnswer(context, earlier));
    if (startsRun) return done('An earlier comment has answered the question.');
  }

  const subject = await readSubject();
  if (subject.kind === 'pull' && subject.fork && subject.headSha !== question.forkHead) {
    return reply(context, subject, `reply:${context.runId}`, FORK_MOVED);
  }
  return runOf(context, {
    task: question.task,
    text: `${question.text}\n\nGo on with the work. In answer to your question:\n\n${answer.body}`.trim(),
    actor: answer.author,
    requestedAt: answer.createdAt,
    subject,
    comment: { kind: 'issue', id: answer.id },
  });
}
