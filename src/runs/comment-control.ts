import { setTimeout as sleep } from 'node:timers/promises';
import type { ApprovalDecision } from '../contract/approval.ts';
import { UserError } from '../contract/errors.ts';
import type { RunRequest } from '../contract/request.ts';
import { oneAtATime } from '../contract/turns.ts';
import type { GitHub } from '../github/client.ts';
import { type Comment, deleteComment, editComment } from '../github/comments.ts';
import { looksMarked } from '../github/markers.ts';
import { LONGEST_RATE_LIMIT_MS } from '../github/transport.ts';
import { hasDied, recordOf, SILENT_POLLS_OF_A_DEAD_RUN, standingKey } from '../tasks/thread/record.ts';
import type { Thread, ThreadComment } from '../tasks/thread/thread.ts';
import { parseCommand } from '../triggers/command.ts';
import type { StatusComment } from './status-comment.ts';

/** Ten minutes, at the usual 15 seconds a poll. */
const APPROVAL_POLLS = 40;
const POLLS_FOR_A_CLAIM_TO_SETTLE = 0.2;
const POLLS_TO_COME_BACK = 2;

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

/** Runs that share no process take turns and receive commands through the thread's comments. */
export class CommentControl {
  readonly #options: ControlOptions;
  readonly #seen = new Set<number>();
  readonly #inTurn = oneAtATime();
  /** Every later command, and the comment of every live run, has been written or edited since. */
  readonly #since: string;
  /** When each silence, named by its comment and its start, was first noticed. */
  readonly #silences = new Map<string, number>();
  #decision: ApprovalDecision | undefined;
  #listening: Promise<unknown> = Promise.resolve();

  constructor(options: ControlOptions) {
    this.#options = options;
    const aliveSince = Date.now() - SILENT_POLLS_OF_A_DEAD_RUN * options.pollMs;
    this.#since = new Date(Math.min(aliveSince, Date.parse(options.request.requestedAt))).toISOString();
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
    const { github, thread, request, pollMs, signal } = this.#options;
    const find = (comments: ThreadComment[]) =>
      comments.find((comment) => comment.number === number && comment.marker?.key === key);
    for (;;) {
      const comments = await thread.comments();
      if ((await this.#liveAmong(comments)).length > 0) {
        await sleep(pollMs, undefined, { signal });
        continue;
      }
      const status = await claims.claim(find(comments));
      await sleep(pollMs * POLLS_FOR_A_CLAIM_TO_SETTLE, undefined, { signal });
      const standing = find(await thread.comments());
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
    const { thread, pollMs, signal } = this.#options;
    let awaited: number | undefined;
    for (let comments = await thread.comments(); ; ) {
      const live = await this.#liveAmong(comments);
      const earlier = live.find(isAhead);
      if (!earlier) return status.showRunning();
      if (earlier.id !== awaited) await status.showWaiting(earlier);
      awaited = earlier.id;
      await sleep(pollMs, undefined, { signal });
      const isSilent = live.some((comment) => hasDied(comment, pollMs));
      comments = await (isSilent ? thread.comments() : this.#recentComments());
    }
  }

  /** Waiting and listening make the same request, one at a time, so that only the first to see a change pays for it. */
  #recentComments(): Promise<ThreadComment[]> {
    return this.#inTurn(() => this.#options.thread.comments(this.#since));
  }

  /** The comments of other runs that are live. Corrects, in place too, the comments of runs that died. */
  async #liveAmong(comments: ThreadComment[]): Promise<ThreadComment[]> {
    const live: ThreadComment[] = [];
    for (const comment of comments) {
      const record = recordOf(comment);
      if (!record || record.state === 'done' || record.runId === this.#options.request.id) continue;
      if (this.#isDead(comment, record.aliveAt)) Object.assign(comment, await this.#correct(comment));
      else live.push(comment);
    }
    return live;
  }

  /** A rate limit silences every run at once. GitHub is answering again, so a live one will soon say so. */
  #isDead(comment: Comment, aliveAt: string): boolean {
    const { pollMs } = this.#options;
    if (!hasDied(comment, pollMs)) return false;
    if (Date.now() - Date.parse(aliveAt) > LONGEST_RATE_LIMIT_MS) return true;
    const silence = `${comment.id} ${aliveAt}`;
    const noticedAt = this.#silences.get(silence) ?? Date.now();
    this.#silences.set(silence, noticedAt);
    return Date.now() - noticedAt > POLLS_TO_COME_BACK * pollMs;
  }

  /** Only an answer given after `ask` has shown the question counts. */
  async decide(ask: () => Promise<void>, signal: AbortSignal): Promise<ApprovalDecision> {
    await this.#listen();
    this.#decision = undefined;
    await ask();
    const deadline = Date.now() + APPROVAL_POLLS * this.#options.pollMs;
    while (!this.#decision && Date.now() < deadline) await sleep(100, undefined, { signal });
    // An answer may have come since the last poll, or while a rate limit held it up.
    if (!this.#decision) await this.#listen();
    return this.#decision ?? 'expired';
  }

  #listen(): Promise<unknown> {
    // A poll that fails is made good by the next.
    this.#listening = this.#listening.then(() => this.#readNewComments()).catch(() => {});
    return this.#listening;
  }

  async #readNewComments(): Promise<void> {
    const { request, mayControl, stop } = this.#options;
    const asking = request.origin.kind === 'github' ? request.origin.comment : undefined;
    for (const comment of await this.#recentComments()) {
      const isLater =
        asking?.kind === 'issue'
          ? comment.id > asking.id
          : Date.parse(comment.createdAt) >= Date.parse(request.requestedAt);
      if (!isLater || this.#seen.has(comment.id) || comment.marker || looksMarked(comment.body)) continue;
      const name = parseCommand(comment.body)?.name;
      if ((name === 'stop' || name === 'approve' || name === 'deny') && (await mayControl(comment.author))) {
        if (name === 'stop') stop(new UserError(`${comment.author} stopped the run.`));
        else this.#decision ??= name === 'approve' ? 'approved' : 'denied';
      }
      this.#seen.add(comment.id);
    }
  }

  async #correct(comment: Comment): Promise<Comment | undefined> {
    const data = { ...recordOf(comment), state: 'done' };
    return comment.marker && editComment(this.#options.github, comment.id, { ...comment.marker, data, body: DIED });
  }
}
