import { z } from 'zod';
import type { ToolResult } from '../../agent/toolbox.ts';
import { messageOf } from '../../contract/errors.ts';
import { ensureReply, listReviewThreads, type ReviewThread, resolveThread } from '../../github/threads.ts';
import type { Reply } from '../../tools/context.ts';
import { modelText, paragraphs } from '../report/parts.ts';
import { hostedOf, isWorthRetrying, type Run } from '../run.ts';

/** What the model has to say to one thread. It is held back until the fate of the change is known. */
export const threadAnswerSchema = z.object({
  threadId: z.string(),
  /** The last comment that the model read there. */
  readUpTo: z.int(),
  /** Absent where the model owed an answer and gave none. */
  body: z.string().optional(),
  mended: z.boolean(),
});

export type ThreadAnswer = z.infer<typeof threadAnswerSchema>;

const UNANSWERED = 'The run ended without an answer to this thread. Ask again here to have it looked at.';

/** Collects the model's calls of `reply`. A later one to the same thread replaces the earlier. */
export class Replies {
  readonly #threads: readonly ReviewThread[];
  readonly #given = new Map<string, Reply>();

  constructor(threads: readonly ReviewThread[]) {
    this.#threads = threads;
  }

  readonly take = async (reply: Reply): Promise<ToolResult> => {
    const ids = this.#threads.map(({ id }) => id);
    if (!ids.includes(reply.thread_id)) {
      return { ok: false, text: `No open thread has that id. Open threads: ${ids.join(', ') || 'none'}.` };
    }
    this.#given.set(reply.thread_id, reply);
    return { ok: true, text: 'Kept. It is posted when the run ends.' };
  };

  /** The threads that wait for an answer: all but those where our own reply is the last word. */
  owed(): string[] {
    const waits = ({ comments }: ReviewThread) => comments.length === 1 || !comments.at(-1)?.marker;
    return this.#threads.filter((thread) => waits(thread) && !this.#given.has(thread.id)).map(({ id }) => id);
  }

  answers(): ThreadAnswer[] {
    const owed = new Set(this.owed());
    return this.#threads.flatMap(({ id, comments }) => {
      const reply = this.#given.get(id);
      if (!reply && !owed.has(id)) return [];
      return { threadId: id, readUpTo: comments.at(-1)?.id ?? 0, body: reply?.body, mended: reply?.resolve ?? false };
    });
  }
}

/** What became of the change that the answers speak of. */
interface ChangeState {
  changed: boolean;
  pushed: string | undefined;
}

export type RepliesOutcome =
  { kind: 'posted'; answered: number; resolved: number; unanswered: number } | { kind: 'failed'; why: string };

/** Posts the answers, and resolves the threads that a pushed commit mends. Safe to repeat. */
export async function postAnswers(
  run: Run,
  number: number,
  answers: readonly ThreadAnswer[],
  changeState: ChangeState,
): Promise<RepliesOutcome | undefined> {
  if (answers.length === 0) return undefined;
  try {
    return { kind: 'posted', ...(await postEach(run, number, answers, changeState)) };
  } catch (error) {
    if (isWorthRetrying(run, error)) throw error;
    return { kind: 'failed', why: messageOf(error) };
  }
}

async function postEach(run: Run, number: number, answers: readonly ThreadAnswer[], changeState: ChangeState) {
  const { github } = hostedOf(run);
  const threads = new Map((await listReviewThreads(github, number)).map((thread) => [thread.id, thread]));
  const tally = { answered: 0, resolved: 0, unanswered: 0 };
  for (const answer of answers) {
    const thread = threads.get(answer.threadId);
    if (!thread) continue;
    await ensureReply(github, number, thread, {
      key: `reply:${run.request.id}`,
      body: run.redact(wording(answer, changeState)),
    });
    tally[answer.body === undefined ? 'unanswered' : 'answered']++;
    const hasGoneOn = thread.comments.some(({ id, marker }) => id > answer.readUpTo && !marker);
    if (!answer.mended || !changeState.pushed || hasGoneOn) continue;
    if (!thread.resolved) await resolveThread(github, thread.id);
    tally.resolved++;
  }
  return tally;
}

/** The model wrote as if its change would be pushed, so the host says whether it did. */
function wording({ body, mended }: ThreadAnswer, { changed, pushed }: ChangeState): string {
  if (body === undefined) return UNANSWERED;
  if (pushed) return paragraphs(modelText(body), mended && `<sub>Mended in ${pushed}.</sub>`);
  const why = changed ? "The run's comment has the change, and says why." : 'The run changed no file.';
  return paragraphs((changed || mended) && `**Nothing was pushed here.** ${why}`, modelText(body));
}
