import type { RunEvent } from '../contract/events.ts';
import type { RunResult } from '../contract/result.ts';
import { changeRun, type RunChange } from './change.ts';
import type { Database } from './tables.ts';
import type { Documents, RunState } from './types.ts';

/** A worker's right to write to a run. Each write is safe to repeat, and gives false once that right has passed. */
export class Attempt {
  /** As it was when the attempt began. */
  readonly start: RunState;
  readonly followsDeath: boolean;
  readonly #db: Database;
  readonly #beganAt = performance.now();

  private constructor(db: Database, start: RunState, followsDeath: boolean) {
    this.followsDeath = followsDeath;
    this.#db = db;
    this.start = start;
  }

  /** Takes the run from whoever had it. Undefined when it has ended. */
  static begin(db: Database, id: string): Promise<Attempt | undefined> {
    return changeRun(db, id, ({ state }) => {
      // A worker that lives to give a run back marks it as queued.
      const followsDeath = state.status !== 'queued';
      if (followsDeath) state.restarts++;
      state.attempt++;
      state.startedAt ??= new Date().toISOString();
      state.status = 'running';
      state.approvals = [];
      return new Attempt(db, state, followsDeath);
    });
  }

  addEvents(events: readonly RunEvent[]): Promise<boolean> {
    return this.#write((run) => run.addEvents(events));
  }

  addDocuments(documents: Documents): Promise<boolean> {
    return this.#write((run) => run.addDocuments(documents));
  }

  addConclusionPart(index: number, text: string): Promise<boolean> {
    return this.#write((run) => run.putDocument(`conclusion.${index}`, text));
  }

  giveBack({ fault }: { fault: boolean }): Promise<boolean> {
    return this.#write(({ state }) => {
      Object.assign(state, { status: 'queued', approvals: [], faults: this.start.faults + Number(fault) });
    });
  }

  finish(result: RunResult, documents: Documents = {}): Promise<boolean> {
    return this.#write(async (run) => {
      await run.addDocuments(documents);
      await run.finish(result);
    });
  }

  async #write(change: (run: RunChange) => void | Promise<void>): Promise<boolean> {
    const written = await changeRun(this.#db, this.start.id, async (run) => {
      if (run.state.attempt !== this.start.attempt) return false;
      run.state.workedMs = this.start.workedMs + Math.ceil(performance.now() - this.#beganAt);
      await change(run);
      return true;
    });
    return written ?? false;
  }
}
