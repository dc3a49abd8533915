// What people do to a run, from any process. Its worker finds it in the run's state.
import { hasEnded } from '../contract/api.ts';
import type { RunResult } from '../contract/result.ts';
import { changeRun } from './change.ts';
import type { Runs } from './runs.ts';
import type { Database } from './tables.ts';
import { cancellerOf, type Progress, type RunState } from './types.ts';

/** GitHub's times are whole seconds, on another clock. */
const CLOCK_SLACK_MS = 2000;

export interface ControlCommand {
  threadId: string;
  action: 'stop' | 'approve' | 'deny';
  actor: string;
  /** A command that arrives late does not reach a run or a question that came after it was given. */
  givenAt?: string;
}

export const stoppedBy = (actor: string): string => `${actor} stopped the run.`;

/** The result of a run that ends without its task. */
export function emptyResult({ usage }: Progress, status: 'failed' | 'cancelled', error: string): RunResult {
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
      if (state.attempt === 0) await run.finish(emptyResult(state, 'cancelled', stoppedBy(actor)));
      return true;
    });
    return reached ?? false;
  }

  /** False when the question is not open. */
  async answer(id: string, questionId: string, decision: 'approved' | 'denied', actor: string): Promise<boolean> {
    const reached = await changeRun(this.#db, id, ({ state }) => {
      const approval = state.approvals.find(({ question }) => question.id === questionId);
      if (!approval || approval.decision) return false;
      approval.decision = decision;
      state.audit.push({ action: decision, actor, at: new Date().toISOString() });
      return true;
    });
    return reached ?? false;
  }

  /** Says how many of the thread's runs it reached. */
  async applyToThread({ threadId, action, actor, givenAt }: ControlCommand): Promise<number> {
    const wasKnown = (since: string) => !givenAt || Date.parse(since) < Date.parse(givenAt) + CLOCK_SLACK_MS;
    const apply = async ({ id, approvals }: RunState) => {
      if (action === 'stop') {
        const run = await this.#runs.get(id);
        return run && wasKnown(run.request.requestedAt) && this.cancel(id, actor);
      }
      const open = approvals.find(({ decision }) => !decision);
      const decision = action === 'approve' ? 'approved' : 'denied';
      return open && wasKnown(open.askedAt) && this.answer(id, open.question.id, decision, actor);
    };
    let reached = 0;
    // Newest first, or stopping one run would let the next begin.
    for (const run of (await this.#runs.ofThread(threadId)).toReversed()) {
      if (!hasEnded(run.status) && (await apply(run))) reached++;
    }
    return reached;
  }
}
