import { EventEmitter, once } from 'node:events';
import type { ApprovalDecision, ApprovalRequest } from '../../contract/approval.ts';
import { UserError } from '../../contract/errors.ts';
import { stoppedBy } from '../../store/control.ts';
import type { Store } from '../../store/store.ts';
import { cancellerOf, type RunState } from '../../store/types.ts';
import type { JournalWriter } from './journal.ts';

/** Notices what people, and other workers, do to a run while an attempt at it is under way. */
export class RunWatcher implements Disposable {
  readonly cancelled: AbortSignal;
  readonly #cancelling = new AbortController();
  readonly #closing = new AbortController();
  readonly #changes = new EventEmitter();
  #state: RunState;

  constructor(store: Store, journal: JournalWriter, start: RunState) {
    this.cancelled = this.#cancelling.signal;
    this.#state = start;
    // It fails only once the run is lost, which the journal reports.
    this.#watch(store, journal, start).catch(() => {});
  }

  async decisionOn({ id }: ApprovalRequest, withinMs: number): Promise<ApprovalDecision> {
    const { signal } = this.#closing;
    const expired = AbortSignal.timeout(Math.ceil(withinMs));
    for (;;) {
      signal.throwIfAborted();
      const decision = this.#state.approvals.find(({ question }) => question.id === id)?.decision;
      if (decision || expired.aborted) return decision ?? 'expired';
      await once(this.#changes, 'change', { signal: AbortSignal.any([signal, expired]) }).catch(() => {});
    }
  }

  [Symbol.dispose](): void {
    this.#closing.abort();
  }

  async #watch(store: Store, journal: JournalWriter, { id, attempt }: RunState): Promise<void> {
    const { signal } = this.#closing;
    for (;;) {
      const canceller = cancellerOf(this.#state);
      if (canceller) this.#cancelling.abort(new UserError(stoppedBy(canceller)));
      await store.watch.changed(this.#state, signal);
      if (signal.aborted) return;
      const state = await journal.read(() => store.runs.state(id));
      if (state?.attempt !== attempt) return journal.lose('Another worker has it.');
      this.#state = state;
      this.#changes.emit('change');
    }
  }
}
