import { z } from 'zod';
import type { RunRequest } from '../../contract/request.ts';
import type { RunResult } from '../../contract/result.ts';
import type { Comment } from '../../github/comments.ts';
import { markerData } from '../../github/markers.ts';
import { clip } from '../../logs/clean.ts';
import { recordOf, standingKey } from './record.ts';

/** A workflow's `if` cannot read comments, so this tells it when a plain one is worth a job. */
export const QUESTION_LABEL = 'agent:question';

/** The marker must hold it. The model still reads the whole of a longer request, in the discussion. */
const MAX_TEXT_LENGTH = 3000;

/** What a run that ends in a question adds to its record. It is stored data: add only optional fields. */
const questionSchema = z.object({
  text: z.string(),
  /** A fork's head, which is all of its code that a writer has vouched for. */
  forkHead: z.string().optional(),
});

export type Question = z.infer<typeof questionSchema>;

/** Undefined unless the run ends by asking a person something. */
export function questionOf(
  { text, origin, automatic }: RunRequest,
  { status, outcome }: Pick<RunResult, 'status' | 'outcome'>,
): Question | undefined {
  const asks = status === 'succeeded' && (outcome === 'needs_information' || outcome === 'cannot_reproduce');
  if (!asks || automatic || origin.kind !== 'github') return undefined;
  const { subject } = origin;
  const forkHead = subject.kind === 'pull' && subject.fork ? subject.headSha : undefined;
  return { text: clip(text, MAX_TEXT_LENGTH), forkHead };
}

/** Calls on the author, who knows the facts, and on whoever asked for the run, and says how to go on. */
export function askForAnswer({ actor, origin, task }: RunRequest): string {
  const author = origin.kind === 'github' && 'author' in origin.subject ? [origin.subject.author] : [];
  const people = [...new Set([...author, actor])].filter((login) => /^[\w-]+$/.test(login) && login !== 'ghost');
  const request =
    people.length > 0 ? `${people.map((login) => `@${login}`).join(', ')}: please answer` : 'Please answer';
  return `${request} in a comment. An answer from someone with write access resumes the work. After anyone else's, or if nothing starts, a writer can comment \`/agent ${task === 'prompt' ? 'fix' : task}\`.`;
}

/** The question that the latest command among these comments ended in, if it did. */
export function openQuestionIn(comments: readonly Comment[]) {
  const comment = comments.findLast((each) => {
    const record = recordOf(each);
    return record && each.marker?.key !== standingKey(record.task);
  });
  const question = markerData(comment, z.object({ question: questionSchema }))?.question;
  const task = recordOf(comment)?.task;
  return comment && question && task && { ...question, task, comment };
}
