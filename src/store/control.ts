// What people do to a run, from any process. Its worker finds it in the run's state.
import { hasEnded } from '../contract/api.ts';
import type { RunResult } from '../contract/result.ts';
import { changeRun } from './change.ts';
import type { Runs } from './runs.ts';
import type { Database } from './tables.ts';
import { cancellerOf, type Progress } from './types.ts';

export const stoppedBy = (actor: string): string => `${actor} stopped the run.`;

/** The result of a run that ends without its task. */
export function bareResult({ usage }: Progress, status: 'failed' | 'cancelled', error: string): RunResult {
  return { status, error, summary: '', nextActions: [], usage, durationMs: 0, report: '' };
}

export class Control {
  readonly #db: Database;
  readonly #runs: Runs;

  constructor(db: Database, runs: Runs) {
    this.#db = db;
    this.#runs = runs;
  }

  /** False when the run has ended. One that never started ends here; any other is left to save its work. */
  async cancel(id: string, actor: string): Promise<boolean> {
    const reached = await changeRun(this.#db, id, async (run) => {
      const { state } = run;
      if (!cancellerOf(state)) state.audit.push({ action: 'cancelled', actor, at: new Date().toISOString() });
      if (state.attempt === 0) await run.finish(bareResult(state, 'cancelled', stoppedBy(actor)));
      return true;
    });
    return reached ?? false;
  }

  /** Answers the named question, or else the oldest. False when it is not open. */
  async answer(id: string, decision: 'approved' | 'denied', actor: string, questionId?: string): Promise<boolean> {
    const reached = await changeRun(this.#db, id, ({ state }) => {
      const open = state.approvals.filter((approval) => !approval.decision);
      const approval = questionId ? open.find(({ question }) => question.id === questionId) : open[0];
      if (!approval) return false;
      approval.decision = decision;
      state.audit.push({ action: decision, actor, at: new Date().toISOString() });
      return true;
    });
    return reached ?? false;
  }

  /** Says how many of the thread's runs it reached. */
  async ofThread(order: { threadId: string; action: 'stop' | 'approve' | 'deny'; actor: string }): Promise<number> {
    const { threadId, action, actor } = order;
    const unfinished = (await this.#runs.ofThread(threadId)).filter(({ status }) => !hasEnded(status));
    let reached = 0;
    // Newest first, or stopping one run would let the next begin.
    for (const { id } of unfinished.toReversed()) {
      const decision = action === 'approve' ? 'approved' : 'denied';
      if (await (action === 'stop' ? this.cancel(id, actor) : this.answer(id, decision, actor))) reached++;
    }
    return reached;
  }
}
