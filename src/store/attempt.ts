import type { RunEvent } from '../contract/events.ts';
import type { RunResult } from '../contract/result.ts';
import { changeRun, type RunChange } from './change.ts';
import { lockUntilCommit } from './locks.ts';
import type { Engine } from './migrations.ts';
import { type Cap, reservedUnder, spentUnder } from './spend.ts';
import type { Database } from './tables.ts';
import type { DocumentKey, Documents, RunState } from './types.ts';

/** Longer than nearly any model call. */
const RESERVATION_MS = 10 * 60_000;

/** `busy` says that the calls under way could use up a cap, so that only their end can tell. */
export type Reservation<Own extends Cap> = 'granted' | 'busy' | { reached: Own };

/** A worker's right to write to a run. Each write is safe to repeat, and gives false once that right has passed. */
export class Attempt {
  /** As it was when the attempt began. */
  readonly start: RunState;
  readonly followsDeath: boolean;
  readonly #db: Database;
  readonly #engine: Engine;
  readonly #beganAt = performance.now();

  private constructor(db: Database, engine: Engine, start: RunState, followsDeath: boolean) {
    this.#engine = engine;
    this.followsDeath = followsDeath;
    this.#db = db;
    this.start = start;
  }

  /** Takes the run from whoever had it. Undefined when it has ended. */
  static begin(db: Database, engine: Engine, id: string): Promise<Attempt | undefined> {
    return changeRun(db, id, ({ state }) => {
      // A worker that lives to give a run back marks it as queued.
      const followsDeath = state.status !== 'queued';
      if (followsDeath) state.restarts++;
      state.attempt++;
      state.startedAt ??= new Date().toISOString();
      state.status = 'running';
      state.approvals = [];
      state.reserved = undefined;
      return new Attempt(db, engine, state, followsDeath);
    });
  }

  addEvents(events: readonly RunEvent[]): Promise<boolean> {
    return this.#write((run) => run.addEvents(events));
  }

  addDocuments(documents: Documents): Promise<boolean> {
    return this.#write((run) => run.addDocuments(documents));
  }

  addDocumentPart(key: DocumentKey, text: string): Promise<boolean> {
    return this.#write((run) => run.putDocument(key, text));
  }

  /** Sets dollars aside until the run's next response is stored. */
  async reserve<Own extends Cap>(caps: readonly Own[], usd: number): Promise<Reservation<Own> | false> {
    let answer: Reservation<Own> = 'granted';
    const isOurs = await this.#write(async ({ state, db }) => {
      await lockUntilCommit(db, this.#engine, 'funds');
      state.reserved = undefined;
      for (const cap of caps) {
        // In this order, a call that ends in between is counted twice, and not missed.
        const [reserved, spent] = [await reservedUnder(db, cap, state.id), await spentUnder(db, cap)];
        if (spent + reserved >= cap.usd) answer = spent >= cap.usd ? { reached: cap } : 'busy';
        if (spent >= cap.usd) return;
      }
      if (answer === 'granted') state.reserved = { usd, until: new Date(Date.now() + RESERVATION_MS).toISOString() };
    });
    return isOurs && answer;
  }

  release({ fault }: { fault: boolean }): Promise<boolean> {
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
