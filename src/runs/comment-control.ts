import { setTimeout as sleep } from 'node:timers/promises';
import type { ApprovalDecision } from '../contract/approval.ts';
import { UserError } from '../contract/errors.ts';
import type { RunRequest } from '../contract/request.ts';
import type { GitHub } from '../github/client.ts';
import { type Comment, deleteComment, editComment } from '../github/comments.ts';
import { looksMarked } from '../github/markers.ts';
import { hasDied, recordOf, standingKey } from '../tasks/thread/record.ts';
import type { Thread, ThreadComment } from '../tasks/thread/thread.ts';
import { parseCommand } from '../triggers/command.ts';
import type { StatusComment } from './status-comment.ts';

/** Ten minutes, at the usual 15 seconds a poll. */
const APPROVAL_POLLS = 40;
const POLLS_FOR_A_CLAIM_TO_SETTLE = 0.2;

const DIED = '**This run ended without a result.** Its job was killed or its runner was lost. Ask again to retry.';

export interface ControlOptions {
  github: GitHub;
  thread: Thread;
  request: RunRequest;
  pollMs: number;
  signal: AbortSignal;
  mayControl(author: string): Promise<boolean>;
  stop(reason: Error): void;
}

interface Claims {
  claim(previous: Comment | undefined): Promise<StatusComment>;
  giveUp(): void;
}

function isShared(comment: Comment): boolean {
  const record = recordOf(comment);
  return record !== undefined && comment.marker?.key === standingKey(record.task);
}

/** Runs that share no process take turns and hear from people through the thread's comments. */
export class CommentControl {
  readonly #options: ControlOptions;
  readonly #heard = new Set<number>();
  #decision: ApprovalDecision | undefined;
  #listening: Promise<unknown> = Promise.resolve();

  constructor(options: ControlOptions) {
    this.#options = options;
  }

  /** Listens for `stop`, `approve` and `deny` until the signal aborts. */
  async watch(): Promise<void> {
    const { pollMs, signal } = this.#options;
    while (await sleep(pollMs, true, { signal }).catch(() => false)) await this.#listen();
  }

  /** Returns once no earlier run on the thread is live. */
  async waitForTurn(status: StatusComment): Promise<void> {
    await this.#waitWhile(status, (other) => recordOf(other)?.state === 'running' || other.id < (status.id ?? 0));
  }

  /**
   * For a comment that runs share, where waiting cannot be shown: once the thread is quiet, `claim` writes this run's
   * record into it. GitHub has no conditional write, so of runs that claim at once, the one whose record stays has won.
   */
  async claimTurn({ number, key }: { number: number; key: string }, claims: Claims): Promise<void> {
    const { github, request, pollMs, signal } = this.#options;
    const find = (comments: ThreadComment[]) =>
      comments.find((comment) => comment.number === number && comment.marker?.key === key);
    for (;;) {
      const { comments, live } = await this.#survey();
      if (live.length > 0) {
        await sleep(pollMs, undefined, { signal });
        continue;
      }
      const status = await claims.claim(find(comments));
      await sleep(pollMs * POLLS_FOR_A_CLAIM_TO_SETTLE, undefined, { signal });
      const standing = find((await this.#survey()).comments);
      if (recordOf(standing)?.runId === request.id) {
        // A command may have begun meanwhile. Of two shared comments, the older goes first.
        const goesFirst = (other: Comment) => !isShared(other) || other.id < (status.id ?? 0);
        return this.#waitWhile(status, (other) => recordOf(other)?.state === 'running' && goesFirst(other));
      }
      claims.giveUp();
      if (status.id !== undefined && status.id !== standing?.id) await deleteComment(github, status.id);
    }
  }

  async #waitWhile(status: StatusComment, isAhead: (other: Comment) => boolean): Promise<void> {
    const { pollMs, signal } = this.#options;
    let awaited: number | undefined;
    for (;;) {
      const earlier = (await this.#survey()).live.find(isAhead);
      if (!earlier) return status.showRunning();
      if (earlier.id !== awaited) await status.showWaiting(earlier);
      awaited = earlier.id;
      await sleep(pollMs, undefined, { signal });
    }
  }

  /** The thread's comments, and those of other runs that are live. Corrects the comments of runs that died. */
  async #survey(): Promise<{ comments: ThreadComment[]; live: ThreadComment[] }> {
    const { thread, request, pollMs } = this.#options;
    const comments = await thread.comments();
    const live: ThreadComment[] = [];
    for (const comment of comments) {
      const record = recordOf(comment);
      if (!record || record.state === 'done' || record.runId === request.id) continue;
      if (hasDied(comment, pollMs)) Object.assign(comment, await this.#correct(comment));
      else live.push(comment);
    }
    return { comments, live };
  }

  /** Only an answer given after `ask` has shown the question counts. */
  async decide(ask: () => Promise<void>, signal: AbortSignal): Promise<ApprovalDecision> {
    await this.#listen();
    this.#decision = undefined;
    await ask();
    const deadline = Date.now() + APPROVAL_POLLS * this.#options.pollMs;
    while (!this.#decision && Date.now() < deadline) await sleep(100, undefined, { signal });
    return this.#decision ?? 'expired';
  }

  #listen(): Promise<unknown> {
    // A poll that fails is made good by the next.
    this.#listening = this.#listening.then(() => this.#readNewComments()).catch(() => {});
    return this.#listening;
  }

  async #readNewComments(): Promise<void> {
    const { thread, request, mayControl, stop } = this.#options;
    const asking = request.origin.kind === 'github' ? request.origin.comment : undefined;
    for (const comment of await thread.comments(request.requestedAt)) {
      const isLater =
        asking?.kind === 'issue'
          ? comment.id > asking.id
          : Date.parse(comment.createdAt) >= Date.parse(request.requestedAt);
      if (!isLater || this.#heard.has(comment.id) || comment.marker || looksMarked(comment.body)) continue;
      const name = parseCommand(comment.body)?.name;
      if ((name === 'stop' || name === 'approve' || name === 'deny') && (await mayControl(comment.author))) {
        if (name === 'stop') stop(new UserError(`${comment.author} stopped the run.`));
        else this.#decision ??= name === 'approve' ? 'approved' : 'denied';
      }
      this.#heard.add(comment.id);
    }
  }

  async #correct(comment: Comment): Promise<Comment | undefined> {
    const data = { ...recordOf(comment), state: 'done' };
    return comment.marker && editComment(this.#options.github, comment.id, { ...comment.marker, data, body: DIED });
  }
}
