// A later review looks at our open findings again, and closes those that the new commits mend.
import { z } from 'zod';
import type { ToolResult } from '../../agent/toolbox.ts';
import { asData } from '../../agent/untrusted.ts';
import { GitHubRefusal } from '../../github/errors.ts';
import { visibleText } from '../../github/text/visible.ts';
import { ensureReply, listReviewThreads, type ReviewThread, resolveThread } from '../../github/threads.ts';
import { clip } from '../../logs/clean.ts';
import { placeOf } from '../../proof/wording.ts';
import type { Reply } from '../../tools/context.ts';
import { modelText, paragraphs } from '../report/parts.ts';
import { hostedOf, type Run } from '../run.ts';
import { markOf } from './findings.ts';

/** The key of the reply that closes a finding. */
export const MENDED_KEY = 'mended';

const MAX_FINDING_LENGTH = 1200;

export const mendedSchema = z.object({
  threadId: z.string(),
  /** The last comment that the model read there. */
  readUpTo: z.int(),
  evidence: z.string(),
});

export type Mended = z.infer<typeof mendedSchema>;

/** A thread of ours that nobody has closed. */
export interface OpenFinding extends ReviewThread {
  /** The commit that it was made on. */
  commit: string | undefined;
  marks: readonly string[];
}

/** Collects the model's rulings on open findings, which it gives with `reply`. Silence closes nothing. */
export class Rulings {
  readonly #threads: readonly OpenFinding[];
  readonly #given = new Map<string, Reply>();

  constructor(threads: readonly OpenFinding[]) {
    this.#threads = threads;
  }

  /** For the model's task. Empty when nothing is open. */
  describe(): string {
    const blocks = this.#threads.map((thread) => {
      const finding = clip(visibleText(thread.comments[0]?.body ?? ''), MAX_FINDING_LENGTH);
      const where = thread.outdated ? `${thread.path}, on lines that have changed since` : placeOf(thread);
      return asData(`your open finding ${thread.id}`, `${where}\n${finding}`);
    });
    const instruction =
      'Check each open finding against the code as it is now. Where its fault can no longer happen, call reply with its id, a sentence on what mends it, and resolve: true. A fault that has only moved or been reworded is not mended.';
    return blocks.length > 0 ? paragraphs(...blocks, instruction) : '';
  }

  readonly take = async (reply: Reply): Promise<ToolResult> => {
    const ids = this.#threads.map(({ id }) => id);
    if (!ids.includes(reply.thread_id)) {
      return { ok: false, text: `A review rules only on its own open findings: ${ids.join(', ') || 'there is none'}.` };
    }
    this.#given.set(reply.thread_id, reply);
    return { ok: true, text: reply.resolve ? 'It is closed when the review ends.' : 'It stays open.' };
  };

  /** The findings with no ruling whose lines this diff removes. */
  owed(diff: string): string[] {
    const removed = new Set(diff.match(/(?<=^-).*/gm)?.map(markOf));
    const rewritten = this.#threads.filter(({ marks }) => marks.some((mark) => removed.has(mark)));
    return rewritten.map(({ id }) => id).filter((id) => !this.#given.has(id));
  }

  mended(): Mended[] {
    return this.#threads.flatMap(({ id, comments }) => {
      const reply = this.#given.get(id);
      return reply?.resolve ? { threadId: id, readUpTo: comments.at(-1)?.id ?? 0, evidence: reply.body } : [];
    });
  }
}

/** Answers and resolves each thread, unless someone has written there meanwhile, and gives those. Safe to repeat. */
export async function closeMended(run: Run, at: { pull: number; head: string }, mended: readonly Mended[]) {
  const { github } = hostedOf(run);
  const threads = mended.length > 0 ? await listReviewThreads(github, at.pull) : [];
  const closed: Mended[] = [];
  for (const each of mended) {
    const thread = threads.find(({ id }) => id === each.threadId);
    if (!thread || thread.comments.some(({ id, marker }) => id > each.readUpTo && !marker)) continue;
    const body = run.redact(paragraphs(`✅ **Mended** as of ${at.head}.`, modelText(each.evidence)));
    await ensureReply(github, at.pull, thread, { key: MENDED_KEY, body });
    closed.push(each);
    if (thread.resolved) continue;
    await resolveThread(github, thread.id).catch((error: unknown) => {
      if (!(error instanceof GitHubRefusal && error.reason === 'permission')) throw error;
      run.emit('run.notice', { text: 'Mended findings were not resolved: the token lacks `contents: write`.' });
    });
  }
  return closed;
}
