import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../../contract/errors.ts';
import { oneAtATime } from '../../contract/turns.ts';
import type { Attempt } from '../../store/attempt.ts';
import { RunAbandoned } from '../../tasks/host.ts';

const GIVE_UP_MS = 60_000;
const RETRY_MS = 250;

/** One attempt's line to the store. It outlasts a short absence of the database, and keeps the order of writes. */
export class JournalWriter {
  /** Aborts once the run is no longer this attempt's. */
  readonly lost: AbortSignal;
  readonly #losing = new AbortController();
  readonly #attempt: Attempt;
  readonly #inOrder = oneAtATime();

  constructor(attempt: Attempt, claimLost: AbortSignal) {
    this.#attempt = attempt;
    this.lost = this.#losing.signal;
    if (claimLost.aborted) this.lose('Its claim lapsed.');
    claimLost.addEventListener('abort', () => this.lose('Its claim lapsed.'));
  }

  lose(why: string): void {
    this.#losing.abort(new RunAbandoned(why));
  }

  /** Rejects when the run is lost. */
  write<Result>(change: (attempt: Attempt) => Promise<Result | false>): Promise<Result> {
    return this.#inOrder(async () => {
      const result = await this.#persist(() => change(this.#attempt));
      if (result !== false) return result;
      this.lose('Another worker has it.');
      throw this.lost.reason;
    });
  }

  /** Sees every write so far. */
  read<Result>(query: () => Promise<Result>): Promise<Result> {
    return this.#inOrder(() => this.#persist(query));
  }

  async #persist<Result>(query: () => Promise<Result>): Promise<Result> {
    for (const giveUpAt = Date.now() + GIVE_UP_MS; ; await sleep(RETRY_MS)) {
      this.lost.throwIfAborted();
      try {
        return await query();
      } catch (error) {
        if (error instanceof UserError) throw error;
        if (Date.now() > giveUpAt) this.lose(`The database keeps failing: ${messageOf(error)}`);
      }
    }
  }
}
